"""Exploring generated levels, with creatures in the way: it ends, and it does no harm."""

import random

import pytest

from roguelike.control.activities import next_step
from roguelike.control.intents import Explore, Stop
from roguelike.control.threats import threats
from roguelike.control.warnings import peril_of_step
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.model.actor import AiState
from roguelike.model.commands import WAIT, Step
from roguelike.model.item import Item
from roguelike.rules.movement import struck_by_step

WEAPONS = ("whip", "rapier", "flail")
MOST_COMMANDS = 3000


def crowded(content, seed, depth):
    """Sleepers, captives, lurkers, an ally, and a weapon that strikes by steps."""
    world, rng = new_world(content, seed, depth=depth), random.Random(seed)
    level, hero = world.level, world.hero
    hero.invulnerable = True
    for item in hero.pack:
        item.fuel, item.worn = item.fuel * 20, False
    hero.receive(Item(content.items[WEAPONS[seed % len(WEAPONS)]], worn=True))
    hero.refresh()
    for monster in list(level.monsters):
        if monster.mind is not AiState.CAPTIVE and not monster.kind.lurks:
            level.dismiss(monster)
    minds = [AiState.ASLEEP] * 3 + [AiState.CAPTIVE] * 2 + [AiState.WANDERING]
    for mind, cell in zip(minds, rng.sample(level.landings(), len(minds)), strict=True):
        goblin = level.spawn(content.monsters["goblin"], cell)
        goblin.mind, goblin.side = mind, "hero" if mind is AiState.WANDERING else "dungeon"
    level.note_sides()
    return world


def explore_to_the_end(world):
    """As a player would, who kills what attacks and asks again after every stop."""
    game, activity, level, hero = Game(world), Explore(), world.level, world.hero
    for _ in range(MOST_COMMANDS):
        fresh = activity.check is None
        step = next_step(world, activity)
        if not isinstance(step, Stop):
            if isinstance(step, Step):
                cell = hero.cell + level.grid.offsets[step.direction]
                other = level.occupants.get(cell)
                assert not level.memory.at(cell).hazard
                assert not peril_of_step(world, step.direction)
                assert (
                    other.ally
                    if other
                    else not (level.is_open(cell) and struck_by_step(world, hero, cell))
                )
            game.play(step)
            continue
        assert step.reason
        if world.level is not level or step.reason.startswith(
            ("There is noth", "You have the key")
        ):
            return step.reason
        if fresh:
            for foe in threats(world):
                level.dismiss(foe)
            game.play(WAIT)
        activity = Explore()
    pytest.fail(f"it went on for ever, and last gave {step}")


@pytest.mark.parametrize("depth", [2, 5, 7, 10, 13, 18])
def test_exploring_ends_and_does_no_harm(content, depth):
    world = crowded(content, 200 + depth, depth)
    explore_to_the_end(world)
    assert world.hero.actions > 20
