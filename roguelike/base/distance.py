"""Walking distances, computed over no more of the map than is needed."""

import numpy as np
import tcod.path
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Grid, Mask

UNREACHED = int(np.iinfo(np.int32).max)


def steps_from(sources: Mask, passable: NDArray[np.bool_ | np.int8]) -> NDArray[np.int32]:
    """Steps from the nearest source to each cell, or `UNREACHED`. A number is a cell's cost."""
    steps = np.where(sources, np.int32(0), np.int32(UNREACHED))
    tcod.path.dijkstra2d(steps, passable, 1, 1, out=steps)
    return steps


class DistanceMap:
    """Steps from one cell, kept until the cell or the terrain changes."""

    def __init__(self, grid: Grid, radius: int | None = None) -> None:
        self._grid = grid
        self._radius = max(grid.shape) if radius is None else radius
        self._array = np.full(grid.shape, UNREACHED, np.int32)
        self._flat = self._array.reshape(-1).data
        self._box: Box = (slice(0, 0), slice(0, 0))
        self._key = (-1, -1)

    def measure(self, origin: Cell, passable: Mask, version: int) -> memoryview:
        """Steps by cell. `version` must change whenever `passable` does."""
        if self._key != (origin, version):
            self._key = (origin, version)
            self._array[self._box] = UNREACHED
            self._box = self._grid.around(origin, self._radius)
            self._flat[origin] = 0
            window = self._array[self._box]
            tcod.path.dijkstra2d(window, passable[self._box], 1, 1, out=window)
        return self._flat
