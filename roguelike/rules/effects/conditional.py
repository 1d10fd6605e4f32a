"""Effects that decide whether, or where, others land."""

from roguelike.content import effects
from roguelike.model.actor import HUNTING, Actor
from roguelike.rules.actions import Events
from roguelike.rules.effects.dispatch import EffectContext, handler, sweep
from roguelike.rules.effects.footprint import Aim, Area, area
from roguelike.rules.footing import is_walled
from roguelike.rules.perception import is_lit
from roguelike.rules.wax import is_warm


@area
def _inward_area(effect: effects.Inward, aim: Aim) -> Area:
    return Area([aim.origin])


@handler
def _inward(effect: effects.Inward, ctx: EffectContext) -> Events:
    for each in effect.effects:  # One at a time, since any of them may move the source.
        if sender := ctx.sender:
            yield from ctx.pass_on((each,), sender.cell)


@area
def _around_area(effect: effects.Around, aim: Aim) -> Area:
    cells = aim.around.burst_cells(aim.cell, effect.radius)
    return Area([cell for cell in cells if cell != aim.cell])


@handler
def _around(effect: effects.Around, ctx: EffectContext) -> Events:
    cells = _around_area(effect, ctx.aim).cells
    yield from sweep(ctx.world, effect.effects, ctx.source, cells, ctx.potency, ctx.look)


@handler
def _chance(effect: effects.Chance, ctx: EffectContext) -> Events:
    if ctx.world.rng.chance(effect.percent):
        yield from ctx.pass_on(effect.effects, ctx.cell)


@area
def _when_area(effect: effects.When, aim: Aim) -> Area:
    """Only sides are tested: the rest may have changed by the time that the effects land."""
    if effect.me:
        return Area([aim.cell])
    actor = aim.around.actor_at(aim.cell)
    return Area([aim.cell] if actor and _is_on_side(actor, effect.target, aim.source) else [])


@handler
def _when(effect: effects.When, ctx: EffectContext) -> Events:
    actor = ctx.sender if effect.me else ctx.actor
    if not actor or effect.terrain not in (None, ctx.world.level.terrain.at(actor.cell)):
        return
    if _is(actor, effect.target, ctx) and effect.status in (None, *actor.statuses):
        yield from ctx.pass_on(effect.effects, ctx.cell)


def _is_on_side(actor: Actor, what: str, source: Actor | None) -> bool:
    match what:
        case "foe":
            return source is None or source.opposes(actor)
        case "friend":
            return source is not None and source.side == actor.side
        case "other":
            return actor is not source
    return True


def _is(actor: Actor, what: str, ctx: EffectContext) -> bool:
    match what:
        case "lit" | "dark":
            return is_lit(ctx.world, actor.cell) == (what == "lit")
        case "wet":
            return ctx.world.level.terrain.at(actor.cell).wet and not actor.traits.flies
        case "flame":
            return actor.flame is not None
        case "open" | "walled":
            level = ctx.world.level
            return is_walled(level.grid, level.terrain, actor.cell) == (what == "walled")
        case "warm":
            return is_warm(ctx.world, actor.cell)
        case "wounded":
            return actor.is_down_to(50)
        case "unhurt":
            return actor.hp == actor.max_hp
        case "winding":
            return actor.windup is not None
        case "unaware":
            return not actor.ally and actor.mind is not HUNTING
    return _is_on_side(actor, what, ctx.by)
