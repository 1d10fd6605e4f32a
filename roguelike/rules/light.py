"""Where light falls."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.appearance import Colour
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Box, Cell
from roguelike.content.kind import MAX_LIGHT_RADIUS, Light
from roguelike.model.level import Level
from roguelike.model.world import World


def moving_lights(world: World) -> list[tuple[Cell, Light]]:
    """The light of every item and actor on the level."""
    found = [
        (cell, light)
        for cell, pile in world.level.items.items()
        for item in pile
        if item.kind.light and (light := item.light)
    ]
    for actor in (world.hero, *world.level.monsters):
        if actor.kind.light:
            found.append((actor.cell, actor.kind.light))
        if actor.pack:
            found += [(actor.cell, glow) for i in actor.pack if i.kind.light and (glow := i.light)]
        if actor.statuses:
            found += [(actor.cell, status.light) for status in actor.statuses if status.light]
    return found


def shine(level: Level, onto: NDArray[np.uint64], cell: Cell, light: Light) -> None:
    box, reached = field_of_view(level.grid, level.terrain.transparent, cell, light.radius)
    y, x = level.grid.within(box, cell)
    height, width = reached.shape
    glow = _glow(light)[light.radius - y :, light.radius - x :][:height, :width]
    onto[box] += glow * reached


def relight_terrain(level: Level, changed: list[Cell] | None) -> None:
    """Work out the light of braziers and the like: near the changed cells, or everywhere."""
    grid = level.grid
    stale = nearby = grid.whole
    if changed:
        stale = _bounds([grid.around(cell, MAX_LIGHT_RADIUS) for cell in changed])
        nearby = _bounds([grid.around(cell, 2 * MAX_LIGHT_RADIUS) for cell in changed])
    fresh = np.zeros(grid.shape, np.uint64)
    for cell in grid.cells_where(level.terrain.where("light", nearby), nearby):
        if light := level.terrain.at(cell).light:
            shine(level, fresh, cell, light)
    level.view.terrain_light[stale] = fresh[stale] + np.uint64(_lanes(level.ambient))


def _bounds(boxes: list[Box]) -> Box:
    return (
        slice(min(rows.start for rows, _ in boxes), max(rows.stop for rows, _ in boxes)),
        slice(min(cols.start for _, cols in boxes), max(cols.stop for _, cols in boxes)),
    )


def _lanes(colour: Colour) -> int:
    return colour[0] | colour[1] << 16 | colour[2] << 32


@cache
def _glow(light: Light) -> NDArray[np.uint64]:
    """The light on open ground, brightest in the middle. Integers keep it the same everywhere."""
    span = np.arange(-light.radius, light.radius + 1) ** 2
    edge = (light.radius + 1) ** 2
    closeness = np.maximum(edge - span[:, None] - span[None, :], 0) * 256 // edge
    strength = 24 + closeness * (closeness + 128) * 232 // (256 * 384)
    red, green, blue = (strength * channel // 256 for channel in light.colour)
    return np.asarray(red | green << 16 | blue << 32, np.uint64)
