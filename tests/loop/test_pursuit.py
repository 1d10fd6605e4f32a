"""However the hero uses the stairs, no monster is lost or doubled, and no blow lands unseen."""

import random

import pytest

from roguelike.base.geometry import DIRECTIONS
from roguelike.loop.game import Game
from roguelike.model import commands
from roguelike.model.codec import decode, encode
from roguelike.model.events import Followed, Hit, LevelEntered, Missed
from roguelike.model.world import World
from roguelike.scenario import Playtest
from roguelike.storage.validation import check_world

HALL = """
-- map --
############
#@..g#..j..#
#.g..+...g.#
#..j.#,,,..#
############
-- legend --
@ = stairs_down, hero hp=90000
g = goblin hunting hp=9000 speed={}
j = jackal hunting hp=9000 speed={}
, = rubble
"""


def everyone(world):
    levels = (world.level, *world.left_levels.values())
    placed = [monster.id for level in levels for monster in level.monsters]
    return sorted(placed + [pursuer.monster.id for pursuer in world.pursuers])


@pytest.mark.parametrize("seed", range(6))
def test_dancing_on_the_stairs(content, seed):
    rng = random.Random(seed)
    world = Playtest(HALL.format(rng.randint(40, 250), rng.randint(40, 250)), seed).world
    game, loaded = Game(world), Game(decode(encode(world), World, content))
    at_first, arrivals = everyone(world), 0
    for _ in range(60):
        climb = commands.Climb(world.level.terrain.at(world.hero.cell).stairs)
        command = rng.choice([climb, commands.WAIT, commands.Shove(rng.choice(DIRECTIONS))])
        game.play(command)
        loaded.play(command)
        check_world(world)
        assert everyone(world) == at_first
        assert encode(loaded.world) == encode(world)
        loaded = Game(decode(encode(world), World, content))

        entered = any(isinstance(event, LevelEntered) for event in game.events)
        came = {event.actor.id for event in game.events if isinstance(event, Followed)}
        strikers = {event.actor.id for event in game.events if isinstance(event, Hit | Missed)}
        assert not (strikers if entered else strikers & came)
        arrivals += len(came)
    assert arrivals
