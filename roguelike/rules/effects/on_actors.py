"""Effects on the health and the time of whoever stands at the target."""

from roguelike.content import effects
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import Actor
from roguelike.model.events import Struck
from roguelike.model.heroes import FULL_BELLY
from roguelike.model.world import TICKS_PER_TURN
from roguelike.rules import footing, health, odds, statuses
from roguelike.rules.awareness import provoke
from roguelike.rules.effects.dispatch import Hit, handler
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import Events


def _wound(hit: Hit, actor: Actor, amount: int, cause: str = "") -> Events:
    yield Struck(hit.cell)
    origin = "" if hit.by and not cause else f" from {cause or hit.cause}"
    cue = actor is hit.world.hero
    narrate(hit.world, actor, f"take {amount} damage{origin}", "bad", cue="hurt" if cue else "hit")
    health.hurt(hit.world, actor, amount, cause or hit.cause, hit.by)


def _rolled(effect: effects.Harm | effects.Drain, hit: Hit, actor: Actor) -> int:
    potency = hit.potency + (hit.by.traits.potency if hit.by and hit.by is not actor else 0)
    amount = odds.boosted(effect.amount.roll(hit.world.rng), potency)
    return odds.boosted(amount, actor.traits.frailty)


@handler
def _harm(effect: effects.Harm, hit: Hit) -> Events:
    if actor := hit.actor:
        yield from _wound(hit, actor, _rolled(effect, hit, actor), effect.cause)


@handler
def _smite(effect: effects.Smite, hit: Hit) -> Events:
    if (actor := hit.actor) and hit.by and actor is not hit.by:
        roll = odds.blow(hit.by).roll(hit.world.rng) * effect.percent // 100
        yield from _wound(hit, actor, odds.wound(roll, hit.by, actor))


@handler
def _drain(effect: effects.Drain, hit: Hit) -> Events:
    if actor := hit.actor:
        amount, before = _rolled(effect, hit, actor), actor.hp
        yield from _wound(hit, actor, amount)
        if sender := hit.sender:
            health.heal(sender, min(amount, before))


@handler
def _kill(effect: effects.Kill, hit: Hit) -> None:
    actor, by_terrain = hit.actor, isinstance(hit.source, TerrainKind)
    if actor and (by_terrain or not actor.kind.boss):
        if by_terrain:
            narrate(hit.world, actor, f"are engulfed by {hit.cause}", "bad")
        health.hurt(hit.world, actor, actor.hp, hit.cause, hit.by)
        footing.swallow_items(hit.world, hit.cell)


@handler
def _heal(effect: effects.Heal, hit: Hit) -> None:
    if actor := hit.actor:
        if actor.hp < actor.max_hp:
            narrate(hit.world, actor, "recover", "good", cue="heal")
        percent = odds.boosted(effect.percent, hit.potency)
        health.heal(actor, max(actor.max_hp * percent // 100, 1))
        for status in effect.cures:
            statuses.cure(hit.world, actor, hit.world.content.statuses[status.id])


@handler
def _toughen(effect: effects.Toughen, hit: Hit) -> None:
    if actor := hit.actor:
        actor.max_hp += effect.amount
        health.heal(actor, effect.amount)
        narrate(hit.world, actor, "grow tougher", "good", cue="growth")


@handler
def _feed(effect: effects.Feed, hit: Hit) -> None:
    if (actor := hit.actor) and actor.food is not None:
        actor.food = min(actor.food + effect.turns, FULL_BELLY)
        statuses.cure(hit.world, actor, hit.world.content.statuses["famished"])


@handler
def _inflict(effect: effects.Inflict, hit: Hit) -> None:
    if actor := hit.actor:
        status = hit.world.content.statuses[effect.status.id]
        if status.harmful:
            provoke(hit.world, actor, hit.by)
        statuses.inflict(hit.world, actor, status, odds.boosted(effect.turns, hit.potency))


@handler
def _cure(effect: effects.Cure, hit: Hit) -> None:
    if actor := hit.actor:
        for status in list(actor.statuses):
            if status in effect.statuses if effect.statuses else status.harmful:
                statuses.cure(hit.world, actor, status)


@handler
def _delay(effect: effects.Delay, hit: Hit) -> None:
    if (actor := hit.actor) and statuses.rob_of_turn(actor):
        actor.energy -= effect.time * TICKS_PER_TURN
        narrate(hit.world, actor, "lose time", "bad", cue="status")


@handler
def _quicken(effect: effects.Quicken, hit: Hit) -> None:
    # Once a tick, or a blow that paid for itself would stop the clock.
    if (actor := hit.actor) and actor.quickened_at != hit.world.tick:
        actor.energy += effect.time * TICKS_PER_TURN
        actor.quickened_at = hit.world.tick
        narrate(hit.world, actor, "surge ahead", "good", cue="status")
