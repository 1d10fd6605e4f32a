import numpy as np
import pytest

from roguelike.base.geometry import DELTAS, DIRECTIONS
from roguelike.maps.building import build_level
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.maps.reading import parse_map

GRID = np.arange(6).reshape(2, 3)
each = pytest.mark.parametrize("turn", ORIENTATIONS, ids=lambda turn: turn.name)


def test_the_names_mean_clockwise_turns_of_the_map_or_its_mirror_image():
    clockwise = [np.rot90(grid, -n).tolist() for grid in (GRID, GRID[:, ::-1]) for n in range(4)]
    assert [turn.array(GRID).tolist() for turn in ORIENTATIONS] == clockwise


@each
def test_points_go_where_the_array_goes(turn):
    turned = turn.array(GRID)
    for (y, x), value in np.ndenumerate(GRID):
        assert turned[turn.point(x, y, 3, 2)[::-1]] == value
    assert (turn.restore(turned) == GRID).all()


@each
def test_directions_turn_with_points(turn):
    x, y = turn.point(1, 1, 5, 3)
    for way in DIRECTIONS:
        dx, dy = DELTAS[turn.direction(way)]
        assert turn.point(1 + DELTAS[way][0], 1 + DELTAS[way][1], 5, 3) == (x + dx, y + dy)


@each
def test_turning_keeps_the_order_in_which_monsters_act(turn, content):
    text = "-- map --\na.b\n@c.\n-- legend --\na = goblin hp=1\nb = goblin hp=2\nc = goblin hp=3"
    level = build_level(parse_map(text, "m", content), 1, turn).level
    assert [monster.hp for monster in level.monsters] == [1, 2, 3]
