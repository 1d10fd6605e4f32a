"""Effects that cross the map over several yields, and carry other effects with them."""

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.content import effects
from roguelike.model import events
from roguelike.model.events import Flew, Spread
from roguelike.rules.actions import Events
from roguelike.rules.effects.dispatch import EffectContext, handler, sweep
from roguelike.rules.trajectory import blast_rings, bolt_reach, flight, is_in_line, trace

SPARK = (170, 210, 255)
CHAIN_JUMP = 4


@handler
def _bolt(effect: effects.Bolt, ctx: EffectContext) -> Events:
    level, start = ctx.world.level, ctx.by.cell if ctx.by else ctx.cell
    reach = bolt_reach(effect, level.grid, start, ctx.cell)
    if effect.pierces:
        path = trace(level.grid, level.is_open, start, ctx.cell, reach)
        yield from _fly(effect, ctx, path)
        return
    path = flight(level, start, ctx.cell, reach)
    mirror = level.occupants.get(path[-1]) if path else None
    if mirror and mirror.traits.reflects:  # Only once: it cannot be turned a second time.
        yield from _fly(effect, ctx, path, lands=False)
        ctx.emit(events.BoltReflected(ctx.ref(mirror)))
        ctx, path = (ctx._replace(source=mirror), flight(level, mirror.cell, start, effect.range))
    yield from _fly(effect, ctx, path)


def _fly(effect: effects.Bolt, ctx: EffectContext, path: list[Cell], lands: bool = True) -> Events:
    struck = [cell for cell in path[:-1] if cell in ctx.world.level.occupants] + path[-1:]
    for length, cell in enumerate(path, start=1):
        yield Flew(tuple(path[:length]), "•", effect.colour, glows=True)
        yield from ctx.pass_on(effect.trail, cell)
        if lands and cell in struck:
            yield from ctx.pass_on(effect.effects, cell)


@handler
def _blast(effect: effects.Blast, ctx: EffectContext) -> Events:
    level = ctx.world.level
    rings = blast_rings(level.grid, level.terrain.where("passes_blasts"), ctx.cell, effect.radius)
    before = {cell: level.occupants.get(cell) for ring in rings for cell in ring}
    for count, ring in enumerate(rings, start=1):
        yield Spread(tuple(rings[:count]), effect.colour)
        # Whoever an inner ring has thrown into this one has had their share.
        cells = [cell for cell in ring if level.occupants.get(cell) in (None, before[cell])]
        yield from sweep(ctx.world, effect.effects, ctx.source, cells, ctx.potency)


@handler
def _chain(effect: effects.Chain, ctx: EffectContext) -> Events:
    level, cell = ctx.world.level, ctx.cell
    touched = [ctx.by, ctx.actor]
    yield from ctx.pass_on(effect.effects, cell)
    for _ in range(effect.jumps if touched[-1] else 0):
        near = [
            (level.grid.distance(cell, actor.cell), actor.id, actor)
            for actor in (ctx.world.hero, *level.monsters)
            if actor not in touched and is_in_line(level, cell, actor.cell, CHAIN_JUMP)
        ]
        if not near:
            return
        actor = min(near)[-1]
        touched.append(actor)
        path, cell = trace(level.grid, level.is_open, cell, actor.cell, min(near)[0]), actor.cell
        yield Flew(tuple(path), "•", effect.colour, glows=True)
        yield from ctx.pass_on(effect.effects, cell)


@handler
def _shock(effect: effects.Shock, ctx: EffectContext) -> Events:
    world, level = ctx.world, ctx.world.level
    harm = (effects.Harm(effect.amount),)
    yield from ctx.pass_on(harm, ctx.cell)
    if not level.terrain.at(ctx.cell).conducts:
        return
    box = level.grid.around(ctx.cell, effect.radius)
    steps = steps_from(level.grid.mask_of([ctx.cell])[box], level.terrain.where("conducts", box))
    rings = [tuple(level.grid.cells_where(steps == n, box)) for n in range(1, effect.radius + 1)]
    for count, ring in enumerate(filter(None, rings), start=1):
        yield Spread(tuple(rings[:count]), SPARK)
        wading = [c for c in ring if c in level.occupants and not level.occupants[c].traits.flies]
        yield from sweep(world, harm, ctx.source, wading, ctx.potency)
