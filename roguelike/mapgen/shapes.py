"""Whole-map arithmetic, all in whole numbers, so that it comes out the same on every machine."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Mask
from roguelike.base.rng import Stream

IntMap: TypeAlias = NDArray[np.int32]
Weights: TypeAlias = NDArray[np.float64]


@cache
def coordinates(shape: tuple[int, int]) -> tuple[IntMap, IntMap]:
    """Each cell's y and x, as a column and a row that broadcast."""
    return np.arange(shape[0], dtype=np.int32)[:, None], np.arange(shape[1], dtype=np.int32)[None]


def box(x: int, y: int, width: int, height: int) -> Box:
    """The slices that index this rectangle."""
    return slice(y, y + height), slice(x, x + width)


def centre(area: Box) -> tuple[int, int]:
    """The middle of a box, as `y, x`."""
    return (area[0].start + area[0].stop) // 2, (area[1].start + area[1].stop) // 2


def oval(shape: tuple[int, int], x: int, y: int, across: int, down: int) -> IntMap:
    """0 at `x, y`, rising as a square to 100 on the oval with those radii."""
    ys, xs = coordinates(shape)
    return (xs - x) ** 2 * 100 // across**2 + (ys - y) ** 2 * 100 // down**2


def oval_mask(width: int, height: int) -> Mask:
    """The oval that fills an array of this size."""
    ys, xs = coordinates((height, width))
    across, down = 2 * xs.astype(np.int64) - width + 1, 2 * ys.astype(np.int64) - height + 1
    return np.asarray((across * height) ** 2 + (down * width) ** 2 <= (width * height) ** 2)


def margin(shape: tuple[int, int]) -> IntMap:
    """Steps from the map's edge."""
    ys, xs = coordinates(shape)
    return np.minimum(np.minimum(ys, shape[0] - 1 - ys), np.minimum(xs, shape[1] - 1 - xs))


def squared_distances(shape: tuple[int, int], x: int, y: int) -> IntMap:
    """Each cell's squared distance from a point on the map. The array is read-only."""
    height, width = shape
    return _distance_table(shape)[height - y : 2 * height - y, width - x : 2 * width - x]


@cache
def _distance_table(shape: tuple[int, int]) -> IntMap:
    """Squared distances from the middle of a map that is twice as large each way."""
    height, width = shape
    ys, xs = coordinates((2 * height, 2 * width))
    table = (xs - width) ** 2 + (ys - height) ** 2
    table.flags.writeable = False
    return table


def weighted_sums(down: Weights, values: Mask | IntMap, across: Weights) -> IntMap:
    """A sum of the values for each row of weights `down` and each row `across`.

    numpy multiplies matrices of floats far faster, and whole numbers of this size stay exact.
    """
    return (down @ values.astype(np.float64) @ across.T).astype(np.int32)


def smooth_noise(rng: Stream, shape: tuple[int, int], scale: int) -> IntMap:
    """Random values from 0 to 99 at every `scale` cells, blended between them."""
    down, across = _blend(shape[0], scale), _blend(shape[1], scale)
    lattice = rng.percents((down.shape[1], across.shape[1]))
    return weighted_sums(down, lattice, across) // (scale * scale)


@cache
def _blend(length: int, scale: int) -> Weights:
    """How much each point of a coarse lattice weighs at each cell."""
    gaps = np.abs(np.arange(length)[:, None] - np.arange(0, length + scale, scale))
    return np.asarray(np.maximum(scale - gaps, 0), np.float64)


def neighbour_counts(mask: Mask) -> NDArray[np.uint8]:
    """For each cell, how many of the nine cells around and including it are set.

    The count is good only inside the map's border, since each row runs on into the next.
    """
    cells = mask.view(np.uint8)
    tall = cells.copy()
    tall[1:] += cells[:-1]
    tall[:-1] += cells[1:]
    tall = tall.ravel()
    counts = tall.copy()
    counts[1:] += tall[:-1]
    counts[:-1] += tall[1:]
    return counts.reshape(mask.shape)


def smoothed(mask: Mask, rounds: int = 1) -> Mask:
    """The mask after some rounds of the cellular automaton in which the majority wins."""
    for _ in range(rounds):
        mask = neighbour_counts(mask) >= 5
    return mask


def shrunk(mask: Mask) -> Mask:
    """The cells of the mask that have it all round them."""
    return np.equal(neighbour_counts(mask), 9)


def beside(mask: Mask) -> Mask:
    """The cells that share a side with one of the mask's."""
    near = np.zeros(mask.shape, np.bool_)
    near[1:] |= mask[:-1]
    near[:-1] |= mask[1:]
    near[:, 1:] |= mask[:, :-1]
    near[:, :-1] |= mask[:, 1:]
    return near
