"""The level as a grid in the scenario's own glyphs, to show and to compare."""

import numpy as np

from roguelike.base.geometry import Cell
from roguelike.maps.legend import OUTSIDE, Contents
from roguelike.maps.reading import Glyphs
from roguelike.scenario.driver import Driver


def render(driver: Driver) -> Glyphs:
    """The level's glyphs, upright. What the legend has no glyph for shows the game's own."""
    level, legend = driver.world.level, driver.map_file.legend
    plain = {
        choices[0][0].terrain: glyph
        for glyph, choices in reversed(legend.items())
        if len(choices) == 1 and not choices[0][0].actor and not choices[0][0].items
    }
    kinds = driver.world.content.terrain_kinds
    upright = {driver.transform.orientation.terrain(kind): kind for kind in kinds}
    shown = [upright.get(kind, kind) for kind in kinds]
    table = np.array([plain.get(kind, kind.glyph) for kind in shown])
    glyphs = table.take(level.terrain.indexes)
    for cell in (*level.items, *level.occupants):
        actor = level.occupants.get(cell)
        own = (actor.kind if actor else level.items[cell][-1].kind).glyph
        glyphs.flat[cell] = (actor and driver.cast.glyph_of.get(actor.id)) or next(
            (g for g in legend if len(legend[g]) == 1 and _stands_for(driver, g, cell)), own
        )
    return driver.transform.orientation.restore(glyphs[1:-1, 1:-1])


def rows_of(glyphs: Glyphs) -> list[str]:
    """A grid as lines of text."""
    return ["".join(row) for row in glyphs.tolist()]


def compare(driver: Driver, expected: Glyphs) -> tuple[Glyphs, tuple[tuple[int, int], ...]]:
    """The expected grid lined up with the level, and the places at which they differ."""
    actual = render(driver)
    height, width = actual.shape
    # A row of solid rock is a blank line, which reading the grid skipped.
    blanks = [glyph for glyph, choices in driver.map_file.legend.items() if choices[0][0].outside]
    drawn = ~np.isin(actual, [OUTSIDE, *blanks]).all(axis=1)
    if len(expected) == drawn.sum() < height:
        rows, expected = expected, np.full((height, expected.shape[1]), OUTSIDE)
        expected[drawn] = rows
    shape = np.maximum(actual.shape, expected.shape)
    wanted, got = (
        np.pad(grid, [(0, n) for n in shape - grid.shape], constant_values=OUTSIDE)
        for grid in (expected, actual)
    )
    return expected, tuple(
        (x, y)
        for y, x in np.argwhere(wanted != got).tolist()
        if x >= width or y >= height or not _stands_for(driver, wanted[y, x], driver.cell((x, y)))
    )


def _stands_for(driver: Driver, glyph: str, cell: Cell) -> bool:
    actor = driver.world.level.occupants.get(cell)
    if actor and actor.id in driver.cast.glyph_of and driver.has_placed(glyph):
        return driver.cast.glyph_of[actor.id] == glyph  # Two goblins are not each other.
    choices = driver.map_file.legend.get(glyph, ())
    return any(_holds(driver, cell, contents) for contents, _ in choices)


def _holds(driver: Driver, cell: Cell, contents: Contents) -> bool:
    """Whether a cell has these contents. What is under its top thing counts only if named."""
    level = driver.world.level
    actor, lying = level.occupants.get(cell), [item.kind for item in level.items.get(cell, ())]
    terrain = contents.terrain and driver.transform.orientation.terrain(contents.terrain)
    return (
        (actor and actor.kind) is (contents.actor and contents.actor.kind)
        and all(item.kind in lying for item in contents.items)
        and bool(actor or contents.items or not lying)
        and terrain in (None, level.terrain.at(cell))
    )
