"""Every unknown kind against the others of its family, on a tour that takes in the shop."""

import pytest

from roguelike.content.loading import standard_content
from roguelike.scenario import Playtest

CONTENT = standard_content()
ROOM = """
items: unknown
-- map --
#########
#S@!....#
#...g..##
#########
-- legend --
S = shop
! = {item}
g = goblin hp=50 status=stunned:99
"""
TOUR = (
    "x", "up", "left", "enter", "escape", "escape",
    "i", "?", "escape", "enter", "escape", "escape", "a", "escape", "s", "escape", "escape",
)  # fmt: skip


def frames(item, keys=TOUR):
    game = Playtest(ROOM.format(item=item))
    game.run(f"give {item}")
    world = game.world
    for kind in world.unknown:  # So that two kinds look alike, as they might in two games.
        world.unknown[kind] = kind.family.looks[0]
    aims = ["t", "a", "right", "up", "right", "escape"]
    if world.apparent(world.hero.pack[0]).kind.aimed:
        aims += ["z", "a", "right", "up", "right", "escape"]
    shots = []
    for key in (*aims, "left", "tab", "?", "escape", "tab", "escape", *keys):
        game.run(f"keys {key}")
        shots.append(game.driver.draw().rgb.tobytes())
    return shots


@pytest.mark.parametrize("family", CONTENT.families.values(), ids=lambda family: family.id)
def test_unknown_kinds_look_alike(family):
    first, *others = [kind.id for kind in CONTENT.items.values() if kind.family is family]
    expected = frames(first)
    assert others
    for other in others[::2]:
        assert frames(other) == expected, other


def test_unread_runes_look_alike():
    assert frames("sword rune=embers veiled") == frames("sword rune=fury veiled")


def test_the_tour_can_tell_things_apart():
    assert frames("sword rune=embers") != frames("sword rune=fury")
