"""Floods agree with the search that the rest of the game uses."""

import numpy as np
import pytest

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Grid
from roguelike.mapgen.flood import areas, walk_lengths

GRID = Grid(61, 35)


def cave(percent):
    inside = np.random.default_rng(percent).integers(100, size=(33, 59)) < percent
    return np.pad(inside, 1)


def winding_passage():
    passage = np.zeros(GRID.shape, np.bool_)
    passage[1:-1:2, 1:-1] = passage[2:-1:4, -2] = passage[4:-1:4, 1] = True
    return passage


@pytest.mark.parametrize("ground", [cave(0), cave(30), cave(45), cave(100), winding_passage()])
def test_walks_are_as_long_as_the_search_finds(ground):
    for start in (GRID.cell(1, 1), GRID.cell(30, 16), GRID.cell(59, 33)):
        steps = steps_from(GRID.mask_of([start]), ground)
        assert (walk_lengths(start, ground) == np.where(steps == UNREACHED, 0, steps)).all()


@pytest.mark.parametrize("ground", [cave(0), cave(30), cave(45)])
def test_areas_divide_the_ground_and_the_largest_is_first(ground):
    found = areas(ground)
    assert (sum(found) == ground).all()
    for area in found:
        first = GRID.mask_of([area.argmax()])
        assert (area == (steps_from(first, ground) != UNREACHED)).all()
    sizes = [area.sum() for area in found]
    assert sizes == sorted(sizes, reverse=True)
