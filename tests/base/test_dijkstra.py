"""The search gives what tcod's own does, and keeps no memory."""

import sys
from pathlib import Path

import numpy as np
import pytest
import tcod.path

from roguelike.base.dijkstra import spread, steps_from_one
from roguelike.base.distance import UNREACHED, steps_from


@pytest.mark.parametrize("dtype", [np.bool_, np.int8, np.uint8, np.int32, np.int64])
@pytest.mark.parametrize("diagonals", [True, False])
def test_it_agrees_with_tcod_within_a_window(dtype, diagonals):
    rng, window = np.random.default_rng(1), (slice(2, 20), slice(5, 31))
    for _ in range(10):
        cost = rng.integers(0, 4, (24, 40)).astype(dtype)
        ours = np.where(rng.random(cost.shape) < 0.01, 0, UNREACHED).astype(np.int32)
        theirs = ours.copy()
        spread(ours[window], cost[window], diagonals)
        tcod.path.dijkstra2d(theirs[window], cost[window], 1, int(diagonals), out=theirs[window])
        assert (ours == theirs).all()


@pytest.mark.parametrize("shape", [(1, 1), (3, 9), (24, 40), (90, 120)])
def test_a_search_from_one_cell_agrees_with_tcod(shape):
    rng = np.random.default_rng(2)
    for walls in (0, 0.3, 0.6, 1):
        passable, start = rng.random(shape) >= walls, tuple(rng.integers(shape).tolist())
        theirs = tcod.path.maxarray(shape)
        theirs[start] = 0
        tcod.path.dijkstra2d(theirs, passable, 1, 1, out=theirs)
        assert (steps_from_one(start, passable) == theirs).all()


def test_arrays_that_do_not_fit_never_reach_c():
    with pytest.raises(ValueError, match="do not fit"):
        spread(np.zeros((3, 3), np.int32), np.ones((2, 2), np.bool_))


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_it_gives_its_memory_back():
    def pages():
        return int(Path("/proc/self/statm").read_text().split()[0])

    sources, walls = np.ones((100, 100), np.bool_), np.zeros((100, 100), np.bool_)
    steps_from(sources, walls)
    before = pages()
    for _ in range(100):  # tcod's would keep 40 MB.
        steps_from(sources, walls)
        steps_from_one((0, 0), walls)
    assert pages() - before < 1000
