"""Numbers that each cell keeps for ever, so that variety in the ground never shifts."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.engine.tiles.edges import PERIOD

GRAIN_SIZE = 64


def grains_at(x: int, y: int, width: int, height: int) -> NDArray[np.intp]:
    """Return a number from 0 to 255 for each cell of an area, which is the same every time."""
    rows, columns = np.arange(y, y + height) % GRAIN_SIZE, np.arange(x, x + width) % GRAIN_SIZE
    return _grains().take(rows, 0).take(columns, 1)


def places_at(x: int, y: int, width: int, height: int) -> NDArray[np.intp]:
    """Return each cell's place in the noise of `edges.patch_parts`."""
    rows, columns = np.arange(y, y + height) % PERIOD, np.arange(x, x + width) % PERIOD
    return rows[:, None] * PERIOD + columns


@cache
def _grains() -> NDArray[np.intp]:
    """It only decorates, so it is no part of the game's random streams."""
    hashed = np.sin(np.arange(GRAIN_SIZE**2) * 78.233) * 43758.5453
    return np.asarray(hashed % 1 * 256, np.intp).reshape(GRAIN_SIZE, GRAIN_SIZE)
