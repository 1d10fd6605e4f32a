"""The eight ways to turn and mirror a map."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import DELTAS, DIRECTION_OF, Cell, Direction, Grid

T = TypeVar("T", bound=np.generic)


class Orientation(NamedTuple):
    """Flips first, and then swaps the axes."""

    name: str
    flip_x: bool
    flip_y: bool
    swap: bool

    def point(self, x: int, y: int, width: int, height: int) -> tuple[int, int]:
        """Where a point of an unturned map of this size ends up."""
        x, y = width - 1 - x if self.flip_x else x, height - 1 - y if self.flip_y else y
        return (y, x) if self.swap else (x, y)

    def direction(self, direction: Direction) -> Direction:
        return DIRECTION_OF[self.point(*DELTAS[direction], 1, 1)]

    def array(self, array: NDArray[T]) -> NDArray[T]:
        array = array[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1]
        return array.T if self.swap else array

    def restore(self, array: NDArray[T]) -> NDArray[T]:
        array = array.T if self.swap else array
        return array[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1]


UPRIGHT = Orientation("upright", False, False, False)
ORIENTATIONS = (
    UPRIGHT,
    Orientation("rot90", False, True, True),
    Orientation("rot180", True, True, False),
    Orientation("rot270", True, False, True),
    Orientation("mirror", True, False, False),
    Orientation("mirror90", True, True, True),
    Orientation("mirror180", False, True, False),
    Orientation("mirror270", False, False, True),
)


class OffMapError(ValueError):
    pass


class MapTransform(NamedTuple):
    """How a file's `X,Y` map onto a level, which may be turned and always has a border."""

    grid: Grid
    orientation: Orientation = UPRIGHT

    @property
    def size(self) -> tuple[int, int]:
        """As the file sees it."""
        width, height = self.grid.width - 2, self.grid.height - 2
        return (height, width) if self.orientation.swap else (width, height)

    def cell(self, x: int, y: int) -> Cell:
        width, height = self.size
        if not (0 <= x < width and 0 <= y < height):
            raise OffMapError(f"{x},{y} is outside the map, which is {width}x{height}")
        x, y = self.orientation.point(x, y, width, height)
        return self.grid.cell(x + 1, y + 1)

    def point(self, cell: Cell) -> tuple[int, int]:
        x, y = self.grid.xy(cell)
        x, y = (y - 1, x - 1) if self.orientation.swap else (x - 1, y - 1)
        return self.orientation._replace(swap=False).point(x, y, *self.size)
