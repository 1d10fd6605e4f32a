"""Generated levels, played through by the real rules."""

import pytest

from roguelike.control.activities import next_step
from roguelike.control.intents import Explore, Stop
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.commands import STEPS


@pytest.mark.parametrize("depth", range(1, 21))
def test_exploring_ends_and_finds_the_way_down(content, depth):
    world = new_world(content, 100 + depth, depth=depth)
    level, world.hero.invulnerable = world.level, True
    for item in world.hero.pack:
        item.fuel *= 20
    game, activity = Game(world), Explore()
    for _ in range(2500):
        for monster in list(level.monsters):
            level.dismiss(monster)
        step = next_step(world, activity)
        if not isinstance(step, Stop):
            game.play(step)
            continue
        if step.reason.startswith("There is nothing left to explore"):
            break
        activity = Explore()
        if step.reason.startswith("You have the key"):
            keys = [item.kind for item in world.hero.pack]
            for direction, offset in level.grid.offsets.items():
                if level.memory.at(world.hero.cell + offset).key in keys:
                    game.play(STEPS[direction])
    else:
        pytest.fail("it went on for ever")
    assert depth == content.deepest or level.known.flat[level.stairs(1)]
