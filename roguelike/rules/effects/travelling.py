"""Effects that cross the map over several yields, and carry other effects with them."""

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.content import effects
from roguelike.model.events import Flew, Spread
from roguelike.rules.effects.dispatch import Hit, handler, sweep
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import Events
from roguelike.rules.trajectory import blast_rings, bolt_reach, flight, is_in_line, trace

SPARK = (170, 210, 255)
CHAIN_JUMP = 4


@handler
def _bolt(effect: effects.Bolt, hit: Hit) -> Events:
    level, start = hit.world.level, hit.by.cell if hit.by else hit.cell
    reach = bolt_reach(effect, level.grid, start, hit.cell)
    if effect.pierces:
        path = trace(level.grid, level.is_open, start, hit.cell, reach)
        yield from _fly(effect, hit, path)
        return
    path = flight(level, start, hit.cell, reach)
    mirror = level.occupants.get(path[-1]) if path else None
    if mirror and mirror.traits.reflects:  # Only once: it cannot be turned a second time.
        yield from _fly(effect, hit, path, lands=False)
        narrate(hit.world, mirror, "turn the bolt back", "good", cue="magic")
        hit, path = hit._replace(source=mirror), flight(level, mirror.cell, start, effect.range)
    yield from _fly(effect, hit, path)


def _fly(effect: effects.Bolt, hit: Hit, path: list[Cell], lands: bool = True) -> Events:
    struck = [cell for cell in path[:-1] if cell in hit.world.level.occupants] + path[-1:]
    for length, cell in enumerate(path, start=1):
        yield Flew(tuple(path[:length]), "•", effect.colour, glows=True)
        yield from hit.pass_on(effect.trail, cell)
        if lands and cell in struck:
            yield from hit.pass_on(effect.effects, cell)


@handler
def _blast(effect: effects.Blast, hit: Hit) -> Events:
    level = hit.world.level
    rings = blast_rings(level.grid, level.terrain.where("passes_blasts"), hit.cell, effect.radius)
    before = {cell: level.occupants.get(cell) for ring in rings for cell in ring}
    for count, ring in enumerate(rings, start=1):
        yield Spread(tuple(rings[:count]), effect.colour)
        # Whoever an inner ring has thrown into this one has had their share.
        cells = [cell for cell in ring if level.occupants.get(cell) in (None, before[cell])]
        yield from sweep(hit.world, effect.effects, hit.source, cells, hit.potency)


@handler
def _chain(effect: effects.Chain, hit: Hit) -> Events:
    level, cell = hit.world.level, hit.cell
    touched = [hit.by, hit.actor]
    yield from hit.pass_on(effect.effects, cell)
    for _ in range(effect.jumps if touched[-1] else 0):
        near = [
            (level.grid.distance(cell, actor.cell), actor.id, actor)
            for actor in (hit.world.hero, *level.monsters)
            if actor not in touched and is_in_line(level, cell, actor.cell, CHAIN_JUMP)
        ]
        if not near:
            return
        actor = min(near)[-1]
        touched.append(actor)
        path, cell = trace(level.grid, level.is_open, cell, actor.cell, min(near)[0]), actor.cell
        yield Flew(tuple(path), "•", effect.colour, glows=True)
        yield from hit.pass_on(effect.effects, cell)


@handler
def _shock(effect: effects.Shock, hit: Hit) -> Events:
    world, level = hit.world, hit.world.level
    harm = (effects.Harm(effect.amount),)
    yield from hit.pass_on(harm, hit.cell)
    if not level.terrain.at(hit.cell).conducts:
        return
    box = level.grid.around(hit.cell, effect.radius)
    steps = steps_from(level.grid.mask_of([hit.cell])[box], level.terrain.where("conducts", box))
    rings = [tuple(level.grid.cells_where(steps == n, box)) for n in range(1, effect.radius + 1)]
    for count, ring in enumerate(filter(None, rings), start=1):
        yield Spread(tuple(rings[:count]), SPARK)
        wading = [c for c in ring if c in level.occupants and not level.occupants[c].traits.flies]
        yield from sweep(world, harm, hit.source, wading, hit.potency)
