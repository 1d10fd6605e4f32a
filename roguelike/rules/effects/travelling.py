"""Effects that cross the map over several yields, and carry other effects with them."""

from roguelike.base.distance import steps_from
from roguelike.content import effects
from roguelike.model.actor import Actor
from roguelike.model.events import Flew, Spread
from roguelike.rules.effects.dispatch import Hit, apply, handler, sweep
from roguelike.rules.outcomes import Events
from roguelike.rules.trajectory import blast_rings, flight

SPARK = (170, 210, 255)


@handler
def _bolt(effect: effects.Bolt, hit: Hit) -> Events:
    world, source = hit.world, hit.source
    start = source.cell if isinstance(source, Actor) else hit.cell
    path = flight(world.level, start, hit.cell, effect.range)
    for length, cell in enumerate(path, start=1):
        yield Flew(tuple(path[:length]), "•", effect.colour, glows=True)
        yield from apply(world, effect.trail, source, cell)
    if path:
        yield from apply(world, effect.effects, source, path[-1])


@handler
def _blast(effect: effects.Blast, hit: Hit) -> Events:
    level = hit.world.level
    rings = blast_rings(level.grid, level.terrain.where("passes_blasts"), hit.cell, effect.radius)
    for count, ring in enumerate(rings, start=1):
        yield Spread(tuple(rings[:count]), effect.colour)
        yield from sweep(hit.world, effect.effects, hit.source, ring)


@handler
def _shock(effect: effects.Shock, hit: Hit) -> Events:
    world, level = hit.world, hit.world.level
    harm = (effects.Harm(effect.amount),)
    yield from apply(world, harm, hit.source, hit.cell)
    if not level.terrain.at(hit.cell).conducts:
        return
    box = level.grid.around(hit.cell, effect.radius)
    steps = steps_from(level.grid.mask_of([hit.cell])[box], level.terrain.where("conducts", box))
    rings = [tuple(level.grid.cells_where(steps == n, box)) for n in range(1, effect.radius + 1)]
    for count, ring in enumerate(filter(None, rings), start=1):
        yield Spread(tuple(rings[:count]), SPARK)
        wading = [c for c in ring if c in level.occupants and not level.occupants[c].kind.flies]
        yield from sweep(world, harm, hit.source, wading)
