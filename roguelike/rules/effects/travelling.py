"""Effects that reach beyond their cell. Each handler keeps to the area that is given beside it."""

from collections.abc import Iterator
from itertools import islice

from roguelike.base.appearance import Colour
from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.content import effects
from roguelike.content.visuals import shown_colour
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.events import Flew, Spread
from roguelike.rules.actions import Events
from roguelike.rules.beams import bolt_line
from roguelike.rules.effects.dispatch import EffectContext, handler, sweep
from roguelike.rules.effects.footprint import Aim, Area, area
from roguelike.rules.trajectory import Surroundings

SPARK = (170, 210, 255)
CHAIN_JUMP = 4


def _flew(path: list[Cell], ctx: EffectContext, colour: Colour | None = None) -> Flew:
    look, by_hero = ctx.look, ctx.by is ctx.world.hero
    glyph = look.glyph if look else "•"
    return Flew(tuple(path), glyph, shown_colour(colour, look), True, look, by_hero=by_hero)


def _bolt_path(effect: effects.Bolt, aim: Aim) -> tuple[list[Cell], Actor | None]:
    """Its path outwards, and whoever turns it back at the end of that."""
    around, reach = aim.around, effect.range
    if effect.stops:
        reach = min(around.grid.distance(aim.origin, aim.cell), reach)
    line = bolt_line(around, aim.origin, aim.cell, reach)
    if effect.pierces:
        return line, None
    path = around.until_stopped(line)
    last = around.actor_at(path[-1]) if path else None
    return path, last if last and last.traits.reflects else None


def _struck(around: Surroundings, path: list[Cell]) -> list[Cell]:
    return [cell for cell in path[:-1] if around.actor_at(cell)] + path[-1:]


@area
def _bolt_area(effect: effects.Bolt, aim: Aim) -> Area:
    path, mirror = _bolt_path(effect, aim)
    last_leg = aim.around.flight(mirror.cell, aim.origin, effect.range) if mirror else path
    return Area(_struck(aim.around, last_leg), path, effect.trail, mirror)


@handler
def _bolt(effect: effects.Bolt, ctx: EffectContext) -> Events:
    aim = ctx.aim
    start, (path, mirror) = aim.origin, _bolt_path(effect, aim)
    if mirror:  # Only once: it cannot be turned a second time.
        yield from _fly(effect, ctx, path, lands=False)
        ctx.emit(events.BoltReflected(ctx.ref(mirror)))
        ctx, path = ctx._replace(source=mirror), aim.around.flight(mirror.cell, start, effect.range)
    yield from _fly(effect, ctx, path)


def _fly(effect: effects.Bolt, ctx: EffectContext, path: list[Cell], lands: bool = True) -> Events:
    struck = _struck(ctx.aim.around, path)
    for length, cell in enumerate(path, start=1):
        yield _flew(path[:length], ctx, effect.colour)
        yield from ctx.pass_on(effect.trail, cell)
        if lands and cell in struck:
            yield from ctx.pass_on(effect.effects, cell)


@area
def _dig_area(effect: effects.Dig, aim: Aim) -> Area:
    return Area(path=list(islice(aim.around.grid.ray(aim.origin, aim.cell), effect.range)))


@handler
def _dig(effect: effects.Dig, ctx: EffectContext) -> Events:
    level, terrain = ctx.world.level, ctx.world.level.terrain
    path = list(_dig_area(effect, ctx.aim).path) if ctx.by else []
    for length, cell in enumerate(path, start=1):
        if ctx.look:
            yield _flew(path[:length], ctx)
        ground = terrain.at(cell)
        if ground.breaks_to and not ground.walkable:
            terrain.set(cell, ground.breaks_to)
        elif ground is terrain.wall:
            terrain.set(cell, terrain.floor)
        if not level.is_open(cell):
            return


@area
def _blast_area(effect: effects.Blast, aim: Aim) -> Area:
    return Area(aim.around.burst_cells(aim.cell, effect.radius))


@handler
def _blast(effect: effects.Blast, ctx: EffectContext) -> Events:
    level = ctx.world.level
    rings = ctx.aim.around.burst(ctx.cell, effect.radius)
    before = {cell: level.occupants.get(cell) for ring in rings for cell in ring}
    for count, ring in enumerate(rings, start=1):
        yield Spread(tuple(rings[:count]), shown_colour(effect.colour, ctx.look), ctx.look)
        # Whoever an inner ring has thrown into this one has had their share.
        cells = [cell for cell in ring if level.occupants.get(cell) in (None, before[cell])]
        yield from sweep(ctx.world, effect.effects, ctx.source, cells, ctx.potency, ctx.look)


def _jumps(effect: effects.Chain, aim: Aim) -> Iterator[list[Cell]]:
    """The path of each jump. Each is found only when asked for, as the last may move somebody."""
    around, cell = aim.around, aim.cell
    touched = [aim.source, around.actor_at(cell)]
    yield [cell]
    for _ in range(effect.jumps if touched[-1] else 0):
        near = [
            (around.grid.distance(cell, actor.cell), actor.id, actor)
            for actor in around.actors()
            if actor not in touched and actor.cell in around.line_to(cell, actor.cell, CHAIN_JUMP)
        ]
        if not near:
            return
        actor = min(near)[-1]
        touched.append(actor)
        path, cell = around.line_to(cell, actor.cell, CHAIN_JUMP), actor.cell
        yield path


@area
def _chain_area(effect: effects.Chain, aim: Aim) -> Area:
    return Area([path[-1] for path in _jumps(effect, aim)])


@handler
def _chain(effect: effects.Chain, ctx: EffectContext) -> Events:
    starts_alive = ctx.actor is not None
    jumps = _jumps(effect, ctx.aim)
    yield from ctx.pass_on(effect.effects, next(jumps)[-1])
    for path in jumps if starts_alive else ():
        yield _flew(path, ctx, effect.colour)
        yield from ctx.pass_on(effect.effects, path[-1])


def _joined_water(effect: effects.Shock, aim: Aim) -> list[tuple[Cell, ...]]:
    """The conducting cells that are joined to the target, in rings by distance."""
    grid, terrain = aim.around.grid, aim.around.terrain
    if not terrain.at(aim.cell).conducts:
        return []
    box = grid.around(aim.cell, effect.radius)
    steps = steps_from(grid.mask_within(box, aim.cell), terrain.where("conducts", box))
    rings = (tuple(grid.cells_where(steps == n, box)) for n in range(1, effect.radius + 1))
    return [ring for ring in rings if ring]


def _has_flier(around: Surroundings, cell: Cell) -> bool:
    actor = around.actor_at(cell)
    return actor is not None and actor.traits.flies


@area
def _shock_area(effect: effects.Shock, aim: Aim) -> Area:
    water = [cell for ring in _joined_water(effect, aim) for cell in ring]
    return Area([aim.cell, *(cell for cell in water if not _has_flier(aim.around, cell))])


@handler
def _shock(effect: effects.Shock, ctx: EffectContext) -> Events:
    aim, harm = ctx.aim, (effects.Harm(effect.amount),)
    yield from ctx.pass_on(harm, ctx.cell)
    rings = _joined_water(effect, aim)
    for count, ring in enumerate(rings, start=1):
        yield Spread(tuple(rings[:count]), ctx.look.colour if ctx.look else SPARK, ctx.look)
        wading = [cell for cell in ring if not _has_flier(aim.around, cell)]
        yield from sweep(ctx.world, harm, ctx.source, wading, ctx.potency)
