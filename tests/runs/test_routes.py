"""Forks: one way down is taken for good, and the other falls in."""

import pytest

from roguelike.control.pathfinding import known_stairs, route_to
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.model import events
from roguelike.rules.sight import update_sight
from roguelike.rules.signposts import note_stairs_to_announce
from roguelike.scenario import Playtest


@pytest.fixture
def game():
    """On the first depth with two ways down, and with nobody about."""
    game = Playtest("@>")
    change_level(game.world, "4")
    game.world.choices.clear()
    return game


def stand(world, cell):
    del world.level.occupants[world.hero.cell]
    world.hero.cell, world.level.occupants[cell] = cell, world.hero
    update_sight(world)


@pytest.mark.parametrize("way", [0, 1])
def test_a_way_is_taken_for_good_and_the_other_falls_in(game, way):
    forks = dict(game.world.level.forks)
    cell, other = list(forks)[way], list(forks)[1 - way]
    stand(game.world, cell)
    game.run("saveload", "keys >", 'choose "Go"', "expect depth = 5", "saveload")
    assert game.world.level.place.region is forks[cell]
    game.run("ascend", "expect depth = 4")
    level = game.world.level
    assert (game.world.hero.cell, known_stairs(level, 1)) == (cell, [cell])
    assert not level.terrain.at(other).stairs
    game.run("keys >", "expect depth = 5", "expect stack play")
    assert game.world.regions_seen[-1] is forks[cell]
    climb = [game.world.place(name) for name in game.world.content.places]
    homeward = {place.region for place in climb if place.climb}
    assert forks[cell] in homeward
    assert forks[other] not in homeward


def test_a_fall_takes_the_usual_way(game):
    world, above = game.world, game.world.level
    (cell, usual), (other, _) = above.forks.items()
    world.falling = True
    change_level(world, "5")
    assert (world.level.place.region, world.route) == (usual, [])
    assert (above.terrain.at(cell).stairs, above.terrain.at(other).stairs) == (1, 0)


@pytest.mark.parametrize("depth", [4, 8, 12, 16])
def test_finding_one_way_in_the_dark_shows_the_path_to_the_other(content, depth):
    world = new_world(content, depth, depth=depth)
    note_stairs_to_announce(world)
    world.hero.pack.clear()
    first, second = world.level.forks
    world.level.monsters.clear()
    stand(world, second)
    assert first in known_stairs(world.level, 1)
    assert route_to(world, world.level.grid.mask_of([first]))
    assert sum(isinstance(each, events.ForkFound) for each in world.events) == 1
