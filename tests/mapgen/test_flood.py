"""Floods agree with the search that the rest of the game uses."""

import numpy as np
import pytest

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Grid
from roguelike.mapgen.flood import areas

GRID = Grid(61, 35)


def cave(percent):
    inside = np.random.default_rng(percent).integers(100, size=(33, 59)) < percent
    return np.pad(inside, 1)


@pytest.mark.parametrize("ground", [cave(0), cave(30), cave(45)])
def test_areas_divide_the_ground_and_the_largest_is_first(ground):
    found = areas(ground)
    assert (sum(found) == ground).all()
    for area in found:
        first = GRID.mask_of([area.argmax()])
        assert (area == (steps_from(first, ground) != UNREACHED)).all()
    sizes = [area.sum() for area in found]
    assert sizes == sorted(sizes, reverse=True)
