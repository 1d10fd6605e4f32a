"""Effects on the health and the time of whoever stands at the target."""

from roguelike.base.grammar import capitalised
from roguelike.content import effects
from roguelike.content.synergy import TRIGGERS
from roguelike.content.terrain import TerrainKind
from roguelike.model import events
from roguelike.model.actor import HUNTING, WANDERING, Actor
from roguelike.model.events import Struck
from roguelike.model.heroes import FULL_BELLY
from roguelike.model.world import TICKS_PER_TURN
from roguelike.rules import health, odds, statuses, terrain_effects
from roguelike.rules.actions import Events
from roguelike.rules.awareness import provoke
from roguelike.rules.effects.dispatch import EffectContext, handler


def _wound(ctx: EffectContext, actor: Actor, amount: int, cause: str = "") -> Events:
    yield Struck(ctx.cell, ctx.look)
    health.hurt(ctx.world, actor, amount, "effect", cause or ctx.cause, ctx.by)


def _rolled(effect: effects.Harm | effects.Drain, ctx: EffectContext, actor: Actor) -> int:
    return odds.effect_damage(effect.amount.roll(ctx.world.rng), ctx.by, actor, ctx.potency)


@handler
def _harm(effect: effects.Harm, ctx: EffectContext) -> Events:
    if actor := ctx.actor:
        yield from _wound(ctx, actor, _rolled(effect, ctx, actor), effect.cause)


@handler
def _smite(effect: effects.Smite, ctx: EffectContext) -> Events:
    if (actor := ctx.actor) and ctx.by and actor is not ctx.by:
        roll = odds.blow(ctx.by).roll(ctx.world.rng) * effect.percent // 100
        yield from _wound(ctx, actor, odds.wound(roll, ctx.by, actor))


@handler
def _drain(effect: effects.Drain, ctx: EffectContext) -> Events:
    if actor := ctx.actor:
        amount, before = _rolled(effect, ctx, actor), actor.hp
        yield from _wound(ctx, actor, amount)
        if sender := ctx.sender:
            health.heal(ctx.world, sender, min(amount, before))


@handler
def _kill(effect: effects.Kill, ctx: EffectContext) -> None:
    actor, by_terrain = ctx.actor, isinstance(ctx.source, TerrainKind)
    if actor and (by_terrain or not actor.kind.boss):
        injury: events.Injury = "engulfing" if by_terrain else "slaying"
        health.hurt(ctx.world, actor, actor.hp, injury, ctx.cause, ctx.by)
        terrain_effects.swallow_items(ctx.world, ctx.cell)


@handler
def _heal(effect: effects.Heal, ctx: EffectContext) -> None:
    if actor := ctx.actor:
        percent = odds.boosted(effect.percent, ctx.potency)
        health.heal(ctx.world, actor, max(actor.max_hp * percent // 100, 1), sudden=True)
        for status in effect.cures:
            statuses.cure(ctx.world, actor, ctx.world.content.statuses[status.id])


@handler
def _toughen(effect: effects.Toughen, ctx: EffectContext) -> None:
    if actor := ctx.actor:
        actor.max_hp += effect.amount
        health.heal(ctx.world, actor, effect.amount)
        ctx.emit(events.Toughened(ctx.ref(actor), effect.amount))


@handler
def _feed(effect: effects.Feed, ctx: EffectContext) -> None:
    if (actor := ctx.actor) and actor.food is not None:
        actor.food = min(actor.food + effect.turns, FULL_BELLY)
        statuses.cure(ctx.world, actor, ctx.world.content.statuses["famished"])


@handler
def _inflict(effect: effects.Inflict, ctx: EffectContext) -> None:
    if actor := ctx.actor:
        status = ctx.world.content.statuses[effect.status.id]
        if status.harmful:
            provoke(ctx.world, actor, ctx.by)
        statuses.inflict(ctx.world, actor, status, odds.boosted(effect.turns, ctx.potency))


@handler
def _cure(effect: effects.Cure, ctx: EffectContext) -> None:
    if actor := ctx.actor:
        for status in list(actor.statuses):
            if status in effect.statuses if effect.statuses else status.harmful:
                statuses.cure(ctx.world, actor, status)


@handler
def _delay(effect: effects.Delay, ctx: EffectContext) -> None:
    if (actor := ctx.actor) and statuses.rob_of_turn(actor):
        actor.energy -= effect.time * TICKS_PER_TURN
        ctx.emit(events.Delayed(ctx.ref(actor), _cause_of(effect, ctx)))


def _cause_of(effect: effects.Delay, ctx: EffectContext) -> str:
    """A relic, a talent or a challenge acts with no sentence of its own, so it must be named."""
    hero = ctx.world.hero
    for each in (*hero.build, *hero.challenges) if ctx.by is hero else ():
        triggered = tuple(found for key in TRIGGERS for found in getattr(each, key))
        if any(found is effect for found in effects.unfolded(triggered)):
            return f"the {each.name}" if each in hero.relics else capitalised(each.name)
    return ctx.cause


@handler
def _quicken(effect: effects.Quicken, ctx: EffectContext) -> None:
    # Once a tick, or a blow that paid for itself would stop the clock.
    if (actor := ctx.actor) and actor.quickened_at != ctx.world.tick:
        actor.energy += effect.time * TICKS_PER_TURN
        actor.quickened_at = ctx.world.tick
        ctx.emit(events.Quickened(ctx.ref(actor)))


@handler
def _rouse(effect: effects.Rouse, ctx: EffectContext) -> None:
    """Shorten cooldowns, but not those counted in new ground, which no fight should farm."""
    if actor := ctx.actor:
        for ability in (each for each in actor.ready_at if not each.by_ground):
            actor.ready_at[ability] = max(
                actor.ready_at[ability] - effect.turns * TICKS_PER_TURN, 0
            )


@handler
def _prolong(effect: effects.Prolong, ctx: EffectContext) -> None:
    """Lengthen harmful statuses, but not a boss's or helplessness, which could then never end."""
    if (actor := ctx.actor) and not actor.kind.boss:
        for status in actor.statuses:
            if status.harmful and not (status.helpless or status.on_end):
                actor.statuses[status] += effect.turns


@handler
def _lull(effect: effects.Lull, ctx: EffectContext) -> None:
    actor = ctx.actor
    if actor and actor.mind is HUNTING and not (actor.kind.boss or actor.ally):
        statuses.interrupt(ctx.world, actor)
        actor.mind, actor.goal, actor.relentless = WANDERING, None, False
