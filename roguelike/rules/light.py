"""Where light falls.

A lamp or a torch casts shadows, which takes a field of view. Fire, lava and fungus come by the
hundred, so they only glow: their light seeps two cells, in a few whole-array steps.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.appearance import Colour
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Box, Cell, Grid, inside, overlap
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kind import MAX_LIGHT_RADIUS, Light
from roguelike.model.level import Level
from roguelike.model.world import World

GLOW_RADIUS = 2
POOLS_KEPT = 256
LANES = np.uint64(0x00FF_00FF_00FF)


def moving_lights(world: World) -> list[tuple[Cell, Light]]:
    """The light of every item and actor on the level."""
    found = []
    for cell, pile in world.level.items.items():
        for item in pile:
            if item.kind.light and (glow := item.light):
                found.append((cell, glow))
    for actor in (world.hero, *world.level.monsters):
        if actor.traits.lights:
            found += [(actor.cell, light) for light in actor.traits.lights]
        if actor.pack:
            for item in actor.pack:
                if item.kind.light and (glow := item.light):
                    found.append((actor.cell, widened(glow, actor.traits.radiance)))
    return found


@cache
def widened(light: Light, radiance: int) -> Light:
    """A carried light, in the hands of one who has so much radiance."""
    return Light(min(max(light.radius + radiance, 1), MAX_LIGHT_RADIUS), light.colour)


def is_lit_by_terrain(level: Level, cell: Cell) -> bool:
    """Whether a cell would be lit even if nobody carried a light."""
    view = level.view
    return bool(view.lamp_light.item(cell) or view.glow.item(cell) or cell in view.beams.cells)


def is_lit_by_flame(level: Level, cell: Cell) -> bool:
    """Whether a burning item lights a cell, from the floor or from a monster's hand."""
    grid = level.grid
    for place, pile in (*level.items.items(), *((m.cell, m.pack) for m in level.monsters)):
        for item in pile:
            if item.lit and (light := item.light) and grid.distance(place, cell) <= light.radius:
                box, pool = _pool(level, place, light)
                if pool[grid.within(box, cell)]:
                    return True
    return False


def shine(level: Level, onto: NDArray[np.uint64], cell: Cell, light: Light) -> None:
    """Add a light, with its shadows, to an array."""
    box, pool = _pool(level, cell, light)
    lit = onto[box]
    lit += pool


def _pool(level: Level, cell: Cell, light: Light) -> tuple[Box, NDArray[np.uint64]]:
    """Where a light falls. Most stay put, so their pools are kept."""
    pools = level.view.pools
    if (pool := pools.get((cell, light))) is None:
        if len(pools) >= POOLS_KEPT:
            pools.clear()
        box, reached = field_of_view(level.grid, level.terrain.transparent, cell, light.radius)
        pool = pools[cell, light] = box, _unshadowed(level.grid, box, cell, light) * reached
    return pool


def shine_from_eye(level: Level, onto: NDArray[np.uint64], cell: Cell, light: Light) -> None:
    """Add a light on the hero's own cell. Its shadows fall where the hero cannot see."""
    box = level.grid.around(cell, light.radius)
    lit = onto[box]
    lit += _unshadowed(level.grid, box, cell, light)


def shine_beams(level: Level) -> None:
    """Add the light of the beams that are in the hero's line. It keeps to their own cells."""
    view = level.view
    light, in_line = view.light.reshape(-1).data, view.in_line_at
    for cell, status in view.beams.cells.items():
        if in_line[cell]:
            light[cell] += _lanes(status.colour)


def _unshadowed(grid: Grid, box: Box, cell: Cell, light: Light) -> NDArray[np.uint64]:
    (rows, columns), (y, x) = box, divmod(cell, grid.width)
    top, left = y - light.radius, x - light.radius
    return _falloff(light)[
        rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
    ]


def relight_terrain(level: Level) -> None:
    """Work out the terrain's own light again, wherever the terrain has changed."""
    terrain, view, grid = level.terrain, level.view, level.grid
    if terrain.stale_lamps:
        view.pools = {
            key: pool
            for key, pool in view.pools.items()
            if not overlap(pool[0], terrain.stale_lamps)
        }
        stale = grid.widened(terrain.stale_lamps, MAX_LIGHT_RADIUS)
        nearby = grid.widened(stale, MAX_LIGHT_RADIUS)
        fresh = np.zeros(grid.shape, np.uint64)
        for cell in grid.cells_where(terrain.where("light", nearby), nearby):
            if light := terrain.at(cell).light:
                shine(level, fresh, cell, light)
        view.lamp_light[stale] = fresh[stale] + np.uint64(_lanes(level.ambient))
    if terrain.stale_glow:
        stale = grid.widened(terrain.stale_glow, GLOW_RADIUS)
        nearby = grid.widened(stale, GLOW_RADIUS)
        view.glow[stale] = _seep(level, nearby)[inside(stale, nearby)]
    terrain.stale_lamps = terrain.stale_glow = None


def _seep(level: Level, box: Box) -> NDArray[np.uint64]:
    terrain = level.terrain
    total = carried = _glows(terrain.content).take(terrain.indexes[box])
    for _ in range(GLOW_RADIUS if np.count_nonzero(total) else 0):
        halved = _brightest_near(carried) >> np.uint64(1) & LANES
        total = np.maximum(total.view(np.uint16), halved.view(np.uint16)).view(np.uint64)
        carried = halved * terrain.transparent[box]
    return total


def _brightest_near(light: NDArray[np.uint64]) -> NDArray[np.uint64]:
    lanes = light.view(np.uint16)  # Four to a cell.
    tall = lanes.copy()
    np.maximum(tall[1:], lanes[:-1], out=tall[1:])
    np.maximum(tall[:-1], lanes[1:], out=tall[:-1])
    wide = tall.copy()
    np.maximum(wide[:, 4:], tall[:, :-4], out=wide[:, 4:])
    np.maximum(wide[:, :-4], tall[:, 4:], out=wide[:, :-4])
    return wide.view(np.uint64)


def _lanes(colour: Colour) -> int:
    return colour[0] | colour[1] << 16 | colour[2] << 32


@content_cache()
def _glows(content: Content) -> NDArray[np.uint64]:
    return np.array([_lanes(kind.glow or (0, 0, 0)) for kind in content.terrain_kinds], np.uint64)


@cache
def _falloff(light: Light) -> NDArray[np.uint64]:
    """The light on open ground, brightest in the middle. Integers keep it the same everywhere."""
    span = np.arange(-light.radius, light.radius + 1) ** 2
    edge = (light.radius + 1) ** 2
    closeness = np.maximum(edge - span[:, None] - span[None, :], 0) * 256 // edge
    strength = 24 + closeness * (closeness + 128) * 232 // (256 * 384)
    plain = Grid(len(span), len(span))
    middle = plain.cell(light.radius, light.radius)
    strength *= field_of_view(plain, ~plain.mask_of([]), middle, light.radius)[1]
    red, green, blue = (strength * channel // 256 for channel in light.colour)
    return np.asarray(red | green << 16 | blue << 32, np.uint64)
