from itertools import pairwise, product

import numpy as np
import pytest

from roguelike.base.distance import UNREACHED, DistanceMap, Routes, steps_from
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Grid, grown

GRID = Grid(15, 11)
MIDDLE = GRID.cell(7, 5)


def picture(text):
    marks = np.array([list(row) for row in text.split()])
    return Grid(marks.shape[1], marks.shape[0]), marks


def test_cells_and_coordinates():
    assert GRID.xy(GRID.cell(14, 3)) == (14, 3)
    assert GRID.delta(GRID.cell(14, 3), GRID.cell(0, 4)) == (-14, 1)
    assert GRID.distance(MIDDLE, GRID.cell(4, 7)) == 3
    assert [GRID.distance(MIDDLE, cell) for cell in GRID.neighbours(MIDDLE)] == [1] * 8


def test_a_box_stops_at_the_edges_and_maps_back_to_cells():
    cell = GRID.cell(13, 1)
    box = GRID.around(cell, 3)
    assert box == (slice(0, 5), slice(10, 15))
    mask = np.zeros((5, 5), bool)
    mask[GRID.within(box, cell)] = True
    assert GRID.cells_where(mask, box) == [cell]


@pytest.mark.parametrize("lean", range(-3, 4))
def test_rays_are_unbroken_and_pass_through_their_target(lean):
    for target in set(range(GRID.width * GRID.height)) - {MIDDLE}:
        ray = list(GRID.ray(MIDDLE, target, lean))
        assert target in ray
        assert all(GRID.distance(a, b) == 1 for a, b in pairwise([MIDDLE, *ray]))


def test_a_mirrored_ray_takes_the_mirrored_path():
    def path(dx, dy):
        return [GRID.delta(MIDDLE, c) for c in GRID.ray(MIDDLE, GRID.cell(7 + dx, 5 + dy))]

    for dx, dy in product(range(6), repeat=2):
        assert path(-dx, dy) == [(-x, y) for x, y in path(dx, dy)]
    assert path(0, 0) == []


def test_growing_does_not_wrap():
    _, before = picture("x... .... ....")
    _, after = picture("xx.. xx.. ....")
    assert np.array_equal(grown(before == "x"), after == "x")


def test_steps_go_round_walls():
    _, marks = picture("""
        @#.#.
        .#.#.
        ...#.
    """)
    steps = steps_from(marks == "@", marks != "#")
    assert (steps[0, 0], steps[0, 2], steps[0, 4]) == (0, 4, UNREACHED)


def test_a_distance_map_follows_its_origin_and_the_terrain():
    distances = DistanceMap(GRID, np.ones(GRID.shape, bool), radius=3)
    steps = distances.measure(MIDDLE)
    assert (steps[MIDDLE + 3], steps[MIDDLE + 4]) == (3, UNREACHED)
    steps = distances.measure(0)
    assert (steps[2], steps[MIDDLE]) == (2, UNREACHED)

    routes = Routes(GRID, np.ones(GRID.shape, bool))
    assert routes.far.measure(MIDDLE)[MIDDLE + 3] == 3
    wall = np.arange(8, GRID.width * GRID.height, GRID.width)
    routes.update(wall, np.zeros(len(wall), bool))
    assert routes.far.measure(MIDDLE)[MIDDLE + 3] == UNREACHED


def test_sight_reaches_its_radius_and_stops_at_walls():
    grid, marks = picture("..#...@......")
    box, seen = field_of_view(grid, marks != "#", 6, 5)
    assert grid.cells_where(seen, box) == list(range(2, 12))


def test_sight_is_symmetric():
    grid, marks = picture("""
        ..#.....
        .....#..
        .#......
        ....#..#
    """)
    clear = marks != "#"
    seen = {}
    for cell in grid.cells_where(clear):
        box, mask = field_of_view(grid, clear, cell, 6)
        seen[cell] = grid.cells_where(mask, box)
    assert all((a in seen[b]) == (b in seen[a]) for a, b in product(seen, repeat=2))
