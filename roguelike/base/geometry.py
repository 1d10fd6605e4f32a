"""Cells, directions and lines.

A cell is one integer, `y * width + x`: cheap to hash, and an index into any flattened map array.
Every level has a solid border, so a walkable cell's neighbours never need a bounds check.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = int
Mask: TypeAlias = NDArray[np.bool_]
Box: TypeAlias = tuple[slice, slice]
Bits = TypeVar("Bits", np.bool_, np.uint8)
Direction: TypeAlias = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]

DELTAS: dict[Direction, tuple[int, int]] = {
    "n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1),
    "s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1),
}  # fmt: skip
COMPASS: dict[Direction, str] = {
    "n": "north", "ne": "northeast", "e": "east", "se": "southeast",
    "s": "south", "sw": "southwest", "w": "west", "nw": "northwest",
}  # fmt: skip
DIRECTIONS = tuple(DELTAS)
DIRECTION_OF = {delta: direction for direction, delta in DELTAS.items()}


class Grid:
    """The shape of a map, which turns cells into coordinates and back."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.shape = (height, width)
        self.whole: Box = (slice(0, height), slice(0, width))
        self.offsets = {direction: dy * width + dx for direction, (dx, dy) in DELTAS.items()}

    def cell(self, x: int, y: int) -> Cell:
        """The cell at these coordinates."""
        return y * self.width + x

    def xy(self, cell: Cell) -> tuple[int, int]:
        """A cell's coordinates."""
        return cell % self.width, cell // self.width

    def contains(self, x: int, y: int) -> bool:
        """Whether the coordinates are on the grid."""
        return 0 <= x < self.width and 0 <= y < self.height

    def delta(self, start: Cell, end: Cell) -> tuple[int, int]:
        """How far across and down one cell is from another."""
        width = self.width
        return end % width - start % width, end // width - start // width

    def distance(self, start: Cell, end: Cell) -> int:
        """Steps between two cells on open floor."""
        width = self.width
        across, down = abs(end % width - start % width), abs(end // width - start // width)
        return across if across > down else down

    def squared_distance(self, start: Cell, end: Cell) -> int:
        """The square of the straight line between two cells. It ranks those as many steps away."""
        dx, dy = self.delta(start, end)
        return dx * dx + dy * dy

    def direction(self, start: Cell, end: Cell) -> Direction:
        """The way from a cell to its neighbour."""
        return DIRECTION_OF[self.delta(start, end)]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The eight cells around one, clockwise from the north."""
        return [cell + offset for offset in self.offsets.values()]

    def around(self, cell: Cell, radius: int) -> Box:
        """The box within `radius` of a cell, cropped to the grid."""
        height, width = self.shape
        y, x = divmod(cell, width)
        bottom, right = y + radius + 1, x + radius + 1
        return (
            slice(y - radius if y > radius else 0, bottom if bottom < height else height),
            slice(x - radius if x > radius else 0, right if right < width else width),
        )

    def within(self, box: Box, cell: Cell) -> tuple[int, int]:
        """The index of `cell` in an array cropped to `box`."""
        return cell // self.width - box[0].start, cell % self.width - box[1].start

    def cells_where(self, mask: NDArray[np.generic], box: Box | None = None) -> list[Cell]:
        """The cells at which `mask` is set. It covers `box`, or else the whole grid."""
        cells: list[Cell] = self.cell_array(mask, box).tolist()
        return cells

    def cell_array(self, mask: NDArray[np.generic], box: Box | None = None) -> NDArray[np.intp]:
        """As `cells_where`, but as an array."""
        found = mask.ravel().nonzero()[0]
        if box is None or not len(found):
            return found
        if skipped := self.width - mask.shape[1]:
            found += found // mask.shape[1] * skipped
        found += self.cell(box[1].start, box[0].start)
        return found

    def mask_of(self, cells: Sequence[Cell]) -> Mask:
        """A mask of the grid, with these cells set."""
        mask = np.zeros(self.shape, np.bool_)
        mask.put(np.asarray(cells, np.intp), True)
        return mask

    def mask_within(self, box: Box, cell: Cell) -> Mask:
        """A mask of just the box, with one cell set."""
        rows, columns = box
        mask = np.zeros((rows.stop - rows.start, columns.stop - columns.start), np.bool_)
        mask[self.within(box, cell)] = True
        return mask

    def bounds(self, cells: Sequence[Cell] | NDArray[np.intp]) -> Box:
        """The smallest box that holds the cells."""
        places = np.array(np.divmod(cells, self.width))
        (top, left), (bottom, right) = places.min(axis=1).tolist(), places.max(axis=1).tolist()
        return slice(top, bottom + 1), slice(left, right + 1)

    def extent(self, mask: NDArray[np.generic], box: Box | None = None) -> Box | None:
        """The smallest box that holds all of `cells_where`, if there are any."""
        rows = np.nonzero(mask.any(axis=1))[0].tolist()
        if not rows:
            return None
        columns = np.nonzero(mask[rows[0] : rows[-1] + 1].any(axis=0))[0].tolist()
        top, left = (box[0].start, box[1].start) if box else (0, 0)
        down = slice(top + rows[0], top + rows[-1] + 1)
        return down, slice(left + columns[0], left + columns[-1] + 1)

    def widened(self, box: Box, margin: int) -> Box:
        """The box with a margin, cropped to the grid."""
        rows, columns = box
        return (
            slice(max(rows.start - margin, 0), min(rows.stop + margin, self.height)),
            slice(max(columns.start - margin, 0), min(columns.stop + margin, self.width)),
        )

    def ray(self, start: Cell, through: Cell, lean: int = 0) -> Iterator[Cell]:
        """The cells from beside `start`, through `through`, to the edge of the grid."""
        x, y = self.xy(start)
        for dx, dy in line_through(*self.delta(start, through), lean):
            if not self.contains(x + dx, y + dy):
                return
            yield self.cell(x + dx, y + dy)

    def beyond(self, start: Cell, through: Cell, count: int) -> list[Cell]:
        """The next so many cells of the ray after `through`, which is where a push leads."""
        skipped = self.distance(start, through)
        return list(islice(self.ray(start, through), skipped, skipped + count))

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """The cells from beside `start`, as far as `end`."""
        return [start + offset for offset in _line_offsets(self.width, *self.delta(start, end))]


@lru_cache(maxsize=4096)
def _line_offsets(width: int, dx: int, dy: int) -> list[int]:
    return [y * width + x for x, y in islice(line_through(dx, dy, 0), max(abs(dx), abs(dy)))]


def line_through(dx: int, dy: int, lean: int) -> Iterator[tuple[int, int]]:
    """The points from beside the origin, through `dx, dy`, and on for ever.

    A `lean` from -15 to 15 picks among the lines that join the two. The arithmetic is on
    magnitudes, so a mirrored or rotated shot takes the mirrored or rotated path.
    """
    wide, tall, east, south = abs(dx), abs(dy), sign(dx), sign(dy)
    length = max(wide, tall)
    for step in count(1) if length else ():
        across = (32 * step * wide + (16 + lean) * length) // (32 * length)
        down = (32 * step * tall + (16 + lean) * length) // (32 * length)
        yield across * east, down * south


def union(first: Box | None, second: Box) -> Box:
    """The smallest box that holds both."""
    if first is None:
        return second
    (rows, columns), (more_rows, more_columns) = first, second
    return (
        slice(min(rows.start, more_rows.start), max(rows.stop, more_rows.stop)),
        slice(min(columns.start, more_columns.start), max(columns.stop, more_columns.stop)),
    )


def overlap(first: Box, second: Box) -> bool:
    """Whether two boxes share a cell."""
    (rows, columns), (other_rows, other_columns) = first, second
    return bool(
        rows.start < other_rows.stop
        and other_rows.start < rows.stop
        and columns.start < other_columns.stop
        and other_columns.start < columns.stop
    )


def inside(inner: Box, outer: Box) -> Box:
    """The `inner` box, as an index into an array cropped to the `outer` one."""
    (rows, columns), top, left = inner, outer[0].start, outer[1].start
    down = slice(rows.start - top, rows.stop - top)
    return down, slice(columns.start - left, columns.stop - left)


def sign(number: int) -> int:
    """-1, 0 or 1."""
    return (number > 0) - (number < 0)


def grown(mask: NDArray[Bits], clear_sides: bool = False) -> NDArray[Bits]:
    """The mask, and every cell that touches it. An array of bits is so many masks at once.

    If its first and last columns are known to be clear it is shifted flat, which is quicker.
    """
    tall = mask.copy()
    _smear(tall, mask)
    wide = tall.copy()
    _smear(*((wide.ravel(), tall.ravel()) if clear_sides else (wide.T, tall.T)))
    return wide


def _smear(target: NDArray[Bits], source: NDArray[Bits]) -> None:
    """Add the source to the target, shifted by one each way along the first axis."""
    later, earlier = target[1:], target[:-1]
    later |= source[:-1]
    earlier |= source[1:]
