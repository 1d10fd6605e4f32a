import check_levels
import pytest
from check_levels import Walk, check_seed

from roguelike.base.errors import InputError
from roguelike.mapgen import generate as generating
from roguelike.mapgen import ground
from roguelike.maps.building import build_level
from roguelike.maps.check import Fault, level_faults
from roguelike.maps.reading import parse_map

LEGEND = """
-- legend --
B = bridge
I = ice
T = trapdoor
W = wooden_wall
D = locked_door
k = iron_key
G = gate
L = lever
! = healing_potion
"""


def level_of(content, *rows):
    text = "\n".join(["-- map --", *rows, LEGEND])
    return build_level(parse_map(text, "test", content), 1).level


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_sample_has_no_faults(seed):
    assert check_seed(seed, range(21)).faults == []


@pytest.mark.parametrize(
    ("row", "missed"),
    [
        ("<.B.>", "stairs_down"),
        ("<.I.>", "stairs_down"),
        ("<.T.>", "stairs_down"),
        ("<.W.>", "stairs_down"),
        ("<>.#!", "healing_potion"),
        ("<.Dk>", "stairs_down"),
        ("<.G.>L", "stairs_down"),
        ("!Dk<Dk>", "stairs_down"),  # The first key may go on the wrong lock.
        ("L<" + "." * 20 + "G>", "stairs_down"),
    ],
)
def test_both_checks_catch_a_level_that_can_go_wrong(content, row, missed):
    level = level_of(content, row)
    assert list(level_faults(level, [level.entrance]))
    assert any(fault.startswith(missed) for fault in Walk(level).faults())


@pytest.mark.parametrize("rows", [["<k.DkD>"], ["L<.G>"], ["<+~'!>"], ["<.B.>", " ... "]])
def test_both_checks_pass_a_sound_level(content, rows):
    level = level_of(content, *rows)
    assert list(level_faults(level, [level.entrance])) == []
    assert Walk(level).faults() == []


def test_the_wreck_is_real(content):
    level = level_of(content, "<.B.I.T.W.+>")
    check_levels.wreck(level)
    left = [level.terrain.at(level.grid.cell(x, 1)).id for x in (3, 5, 7, 9, 11)]
    assert left == ["chasm", "deep_water", "chasm", "ash", "ash"]


def test_the_tool_fails_when_the_generator_stops_joining(monkeypatch):
    monkeypatch.setattr(ground, "join_areas", lambda plan: None)
    monkeypatch.setattr(generating, "level_faults", lambda *_: iter(()))
    assert any("out of reach" in fault for fault in check_seed(1, range(1, 21)).faults)


def test_the_guard_retries(content, monkeypatch):
    verdicts = [[], [Fault(0, "spoilt")]]
    monkeypatch.setattr(generating, "level_faults", lambda *_: iter(verdicts.pop()))
    (rejection,) = generating.generate(content, 1, content.place_at(1)).rejections
    assert rejection.startswith("spoilt")


def test_the_guard_gives_up(content, monkeypatch):
    monkeypatch.setattr(generating, "level_faults", lambda *_: iter([Fault(0, "spoilt")]))
    with pytest.raises(InputError, match=r"\[undercroft\].*20 attempts.*spoilt"):
        generating.generate(content, 1, content.place_at(1))
