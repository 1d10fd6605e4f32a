"""Walking distances, computed over no more of the map than is needed."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.dijkstra import UNREACHED as UNREACHED
from roguelike.base.dijkstra import spread, steps_from_one
from roguelike.base.geometry import Cell, Grid, Mask

NEAR_RADIUS = 10
SEARCH_RADIUS = 60
GOALS_KEPT = 12


def steps_from(
    sources: Mask, passable: NDArray[np.bool_ | np.integer], diagonals: bool = True
) -> NDArray[np.int32]:
    """Steps from the nearest source to each cell, or `UNREACHED`. A number is a cell's cost."""
    if diagonals and passable.dtype == np.bool_ and np.count_nonzero(sources) == 1:
        return steps_from_one(divmod(int(sources.argmax()), sources.shape[1]), passable)
    steps = np.where(sources, np.int32(0), np.int32(UNREACHED))
    spread(steps, passable, diagonals)
    return steps


class Routes:
    """Where one sort of traveller may go, with its distance maps kept until that changes."""

    def __init__(self, grid: Grid, passable: Mask) -> None:
        self.passable = passable
        self.near = DistanceMap(grid, passable, NEAR_RADIUS)
        self.far = DistanceMap(grid, passable, max(grid.shape))
        self._grid = grid
        self._kept: dict[tuple[Cell, int], memoryview] = {}

    def towards(self, goal: Cell, start: Cell) -> memoryview:
        """Steps to a goal that stays put, measured far enough out to take in `start`."""
        is_near = self._grid.distance(goal, start) <= NEAR_RADIUS
        if is_near and (steps := self._map(goal, NEAR_RADIUS))[start] != UNREACHED:
            return steps
        return self._map(goal, SEARCH_RADIUS)

    def _map(self, goal: Cell, radius: int) -> memoryview:
        if (goal, radius) not in self._kept:
            if len(self._kept) >= GOALS_KEPT:
                del self._kept[next(iter(self._kept))]
            kept = DistanceMap(self._grid, self.passable, radius)
            self._kept[goal, radius] = kept.measure(goal)
        return self._kept[goal, radius]

    def update(self, cells: NDArray[np.intp], passable: bool) -> None:
        """Open or close these cells, and drop the distance maps."""
        self.passable.put(cells, passable)
        self.near.origin = self.far.origin = None
        self._kept.clear()


class DistanceMap:
    """Steps from one cell to those within a radius."""

    def __init__(self, grid: Grid, passable: Mask, radius: int) -> None:
        self.origin: Cell | None = None
        self._grid, self._passable, self._radius = grid, passable, radius
        self._box = grid.whole
        self._array = np.empty(grid.shape, np.int32)
        self.steps = self._array.reshape(-1).data

    def measure(self, origin: Cell) -> memoryview:
        """Steps by cell, or `UNREACHED`."""
        if origin != self.origin:
            self._array[self._box] = UNREACHED
            self.origin, self._box = origin, self._grid.around(origin, self._radius)
            start = self._grid.within(self._box, origin)
            self._array[self._box] = steps_from_one(start, self._passable[self._box])
        return self.steps
