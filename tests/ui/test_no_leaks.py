"""Change what the hero cannot know, and every cell of every screen must stay the same."""

import pytest

from roguelike.content.loading import standard_content
from roguelike.scenario import Playtest

CONTENT = standard_content()
ROOM = """
items: unknown
-- map --
#########
#S@!..x.#
#...g..##
#########
-- legend --
S = shop
! = {item}
g = goblin hp=50 status=stunned:99
x = {hidden}
"""
TOUR = (
    "x", "up", "left", "enter", "escape", "escape",
    "i", "?", "escape", "enter", "escape", "escape", "a", "escape", "s", "escape", "escape",
)  # fmt: skip


def frames(item, hidden="floor", keys=TOUR):
    game = Playtest(ROOM.format(item=item, hidden=hidden))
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
        shots.append(game.stage.draw().rgb.tobytes())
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


@pytest.mark.parametrize(
    "hidden", ["goblin hunting status=invisible:99", "jackal status=invisible:99"]
)
@pytest.mark.parametrize("item", ["dart", "spark_wand"])
def test_the_unseen_do_not_show(item, hidden):
    assert frames(item, hidden) == frames(item)


def test_the_tour_can_tell_things_apart():
    assert frames("dart", "goblin") != frames("dart")
    assert frames("sword rune=embers") != frames("sword rune=fury")
