"""What seems to move in the dark when the Gloom is high.

It is chosen from the clock and from what the hero knows, and never from what is really there.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Mask, grown
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import gloom

DEPTH = 4  # Cells beyond the edge of sight.
FEWEST, MOST = 25, 80  # Of every thousand dark cells: at `gloom.SEEN`, and when it is full.
WATCH = 4  # Seconds for which a pair stays,
WATCH_TURNS = 12  # or turns, if nothing may move by itself.
OPENING = (0, 1, 2, 2, 2, 2, 2, 0, 2, 2, 2, 2, 3, 0)  # The frames of a watch, with a blink.
WIDE = 2


class Eyes(NamedTuple):
    cell: Cell
    frame: int


def restless_dark(world: World, box: Box) -> Mask | None:
    """Return the plain dark just beyond sight, within a box, if the Gloom is high enough."""
    level = world.level
    if not world.gloom_acts or gloom.gloom(world) < gloom.SEEN or not level.known[box].size:
        return None
    near = edge = grown(level.view.visible[box])
    for _ in range(DEPTH):
        near = grown(near)
    dark: Mask = near & ~edge & (~level.known[box] | level.memory.where("bare")[box])
    return dark


def eyes_in(world: World, box: Box, dark: Mask, clock: float | None) -> list[Eyes]:
    """Return the pairs that are open. Each cell keeps its own time. With no clock, none blinks."""
    cells = world.level.grid.cell_array(dark, box).astype(np.int64)
    time = world.tick / TICKS_PER_TURN / WATCH_TURNS if clock is None else clock / WATCH
    watches, progress = np.divmod(time + _scattered(cells) / 1000, 1)
    height = (gloom.gloom(world) - gloom.SEEN) / max(gloom.FULL - gloom.SEEN, 1)
    chosen = _scattered(cells + 7919 * (watches.astype(np.int64) + 1))
    shown = chosen < FEWEST + (MOST - FEWEST) * height
    return [
        Eyes(cell, WIDE if clock is None else OPENING[int(share * len(OPENING))])
        for cell, share in zip(cells[shown].tolist(), progress[shown].tolist(), strict=True)
    ]


def swell(box: Box, clock: float | None) -> NDArray[np.float64]:
    """Return the height of slow waves, which run from -2 to 2."""
    (ys, xs), time = np.ogrid[box], clock or 0
    waves = np.sin(0.5 * xs + 0.3 * ys + 0.7 * time) + np.sin(0.6 * ys - 0.2 * xs - 0.5 * time)
    return np.asarray(waves)


def _scattered(numbers: np.ndarray) -> np.ndarray:
    """From 0 to 999, with no pattern to the eye."""
    mixed = numbers % 2**20 * 2654435761 % 2**31
    return np.asarray((mixed ^ mixed >> 13) * 40503 // 64 % 1000)
