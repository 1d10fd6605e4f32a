"""What the bot keeps from turn to turn, or finds by a short cut, is what it would work out."""

import pytest

from roguelike.api import Game
from roguelike.api.queries import Surroundings
from roguelike.bot.observation import Observation
from roguelike.control.knowledge import Knowledge


@pytest.fixture
def world():
    return Game(seed=1)._control.world


@pytest.mark.parametrize("key", ["stairs", "sells", "walkable", "on_fade"])
def test_searching_for_terrain_agrees_with_its_mask(world, key):
    terrain = world.level.terrain
    cells = terrain.grid.cells_where(terrain.where(key))
    assert terrain.cells_with(key) == cells
    assert terrain.has(key) == bool(cells) == (key != "on_fade")


def test_lines_and_bursts_are_traced_again_when_the_ground_changes(world):
    level, here = world.level, world.hero.cell
    step = next(step for step in level.grid.offsets.values() if level.seems_open(here + step))

    def traced(around):
        return around.line(here, here + step, 5), around.burst(here, 4)

    first = Observation(Knowledge(1).of(world))
    before = traced(first.around)
    level.memory.indexes.put(here + step, world.content.terrain_index[level.terrain.wall])
    second = Observation(Knowledge(1).of(world), first)
    assert before[0] and traced(second.around) == traced(Surroundings(world, known=True)) != before
