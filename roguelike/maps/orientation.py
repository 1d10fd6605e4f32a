"""The eight ways to turn and mirror a map."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import DELTAS, DIRECTION_OF, DIRECTIONS, Cell, Direction, Grid
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.terrain import TerrainKind
from roguelike.model.terrain import Kinds
from roguelike.model.wiring import Frame

T = TypeVar("T", bound=np.generic)


class Orientation(NamedTuple):
    """A way to turn a map: it flips first, and then swaps the axes."""

    name: str
    flip_x: bool
    flip_y: bool
    swap: bool

    def point(self, x: int, y: int, width: int, height: int) -> tuple[int, int]:
        """Where a point of an unturned map of this size ends up."""
        x, y = width - 1 - x if self.flip_x else x, height - 1 - y if self.flip_y else y
        return (y, x) if self.swap else (x, y)

    def direction(self, direction: Direction) -> Direction:
        """Where a direction on the unturned map ends up pointing."""
        return DIRECTION_OF[self.point(*DELTAS[direction], 1, 1)]

    def frame(self, grid: Grid, left: int, top: int, width: int, height: int) -> Frame:
        """Where an unturned map of this size lies, once it is turned and put at `left, top`."""
        origin, across, down = (
            grid.cell(left + x, top + y)
            for x, y in (self.point(*each, width, height) for each in ((0, 0), (1, 0), (0, 1)))
        )
        return Frame(origin, across - origin, down - origin, width, height)

    def array(self, array: NDArray[T]) -> NDArray[T]:
        """The array, turned."""
        array = array[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1]
        return array.T if self.swap else array

    def terrain(self, kind: TerrainKind) -> TerrainKind:
        """What terrain that faces some way becomes. Each orientation is a mirroring and turns."""
        if self.flip_x ^ self.flip_y ^ self.swap:
            kind = kind.mirrored or kind
        for _ in range(DIRECTIONS.index(self.direction("n")) // 2):  # A mirror leaves north alone.
            kind = kind.turned or kind
        return kind

    def layers(self, content: Content, layers: Kinds) -> Kinds:
        """A map's terrain, turned, with whatever faces some way turned too."""
        return _turned_kinds(content, self).take([self.array(layer) for layer in layers])

    def restore(self, array: NDArray[T]) -> NDArray[T]:
        """A turned array, turned back."""
        array = array.T if self.swap else array
        return array[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1]


@content_cache(maxsize=64)
def _turned_kinds(content: Content, orientation: Orientation) -> Kinds:
    turned = map(orientation.terrain, content.terrain_kinds)
    return np.array([content.terrain_index[kind] for kind in turned], np.uint8)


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
    """A point is outside the map."""


class MapTransform(NamedTuple):
    """How a file's `X,Y` map onto a level, which may be turned and always has a border."""

    grid: Grid
    orientation: Orientation = UPRIGHT

    @property
    def size(self) -> tuple[int, int]:
        """The width and height as the file has them."""
        width, height = self.grid.width - 2, self.grid.height - 2
        return (height, width) if self.orientation.swap else (width, height)

    def cell(self, x: int, y: int) -> Cell:
        """The level's cell for the file's point. Raises OffMapError."""
        width, height = self.size
        if not (0 <= x < width and 0 <= y < height):
            raise OffMapError(f"{x},{y} is outside the map, which is {width}x{height}")
        x, y = self.orientation.point(x, y, width, height)
        return self.grid.cell(x + 1, y + 1)

    def point(self, cell: Cell) -> tuple[int, int]:
        """The file's point for the level's cell."""
        x, y = self.grid.xy(cell)
        x, y = (y - 1, x - 1) if self.orientation.swap else (x - 1, y - 1)
        return self.orientation._replace(swap=False).point(x, y, *self.size)
