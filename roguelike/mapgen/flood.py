"""Flooding a level's ground, to find its separate areas and the lengths of walks.

A set of cells is held as one long integer, with a bit for each, so a flood's whole front advances
in four shifts. On a generated level that takes half the time of a search from cell to cell. It is
no use for maps in general, as it slows with the square of their size, and it needs a solid border.
"""

from functools import reduce
from itertools import starmap, zip_longest
from operator import or_

import numpy as np

from roguelike.base.geometry import Cell, Mask
from roguelike.mapgen.shapes import IntMap


def areas(mask: Mask) -> list[Mask]:
    """The mask's connected parts, largest first."""
    left, found = _as_bits(mask), []
    while left:
        first = left & -left  # The lowest bit.
        found.append(reduce(or_, _rings(first, left, mask.shape[1])))
        left ^= found[-1]
    found.sort(key=int.bit_count, reverse=True)
    return list(_as_masks(found, mask.shape))


def walk_lengths(start: Cell, passable: Mask) -> IntMap:
    """Steps from a cell to each other, or 0 where there is no way.

    The rings are too many to turn each into an array, so the steps are found by binary digits.
    The odd rings have a 1 as their last, and merging the rings in pairs drops that digit.
    """
    rings, digits = _rings(1 << start, _as_bits(passable), passable.shape[1]), []
    while len(rings) > 1:
        odd = rings[1::2]
        digits.append(reduce(or_, odd))
        rings = [*starmap(or_, zip_longest(rings[::2], odd, fillvalue=0))]
    values = 2 ** np.arange(len(digits), dtype=np.int32)
    return np.asarray(np.einsum("d,dyx->yx", values, _as_masks(digits, passable.shape)))


def _rings(start: int, passable: int, width: int) -> list[int]:
    """The cells that are no steps from the start, those that are one step, and so on."""
    rings, ring, left = [], start, passable & ~start
    while ring:
        rings.append(ring)
        wide = ring | ring << 1 | ring >> 1
        ring = (wide | wide << width | wide >> width) & left
        left ^= ring
    return rings


def _as_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _as_masks(sets: list[int], shape: tuple[int, ...]) -> Mask:
    size = shape[0] * shape[1]
    length = size // 8 + 1
    packed = np.frombuffer(b"".join(each.to_bytes(length, "little") for each in sets), np.uint8)
    cells = np.unpackbits(packed.reshape(-1, length), axis=1, count=size, bitorder="little")
    return cells.view(np.bool_).reshape(-1, *shape)
