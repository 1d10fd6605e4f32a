"""Effects that decide whether, or where, others land."""

from roguelike.content import effects
from roguelike.model.actor import Actor
from roguelike.rules.actions import Events
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.perception import is_lit


@handler
def _inward(effect: effects.Inward, ctx: EffectContext) -> Events:
    for each in effect.effects:  # One at a time, since any of them may move the source.
        if sender := ctx.sender:
            yield from ctx.pass_on((each,), sender.cell)


@handler
def _chance(effect: effects.Chance, ctx: EffectContext) -> Events:
    if ctx.world.rng.chance(effect.percent):
        yield from ctx.pass_on(effect.effects, ctx.cell)


@handler
def _when(effect: effects.When, ctx: EffectContext) -> Events:
    actor = ctx.actor
    if actor and _is(actor, effect.target, ctx) and effect.status in (None, *actor.statuses):
        yield from ctx.pass_on(effect.effects, ctx.cell)


def _is(actor: Actor, what: str, ctx: EffectContext) -> bool:
    match what:
        case "foe":
            return ctx.by is None or ctx.by.opposes(actor)
        case "friend":
            return ctx.by is not None and ctx.by.side == actor.side
        case "other":
            return actor is not ctx.source
        case "lit" | "dark":
            return is_lit(ctx.world, ctx.cell) == (what == "lit")
        case "wet":
            return ctx.world.level.terrain.at(ctx.cell).wet and not actor.traits.flies
        case "wounded":
            return actor.hp * 2 <= actor.max_hp
    return True
