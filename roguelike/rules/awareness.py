"""How monsters come to hunt the hero."""

import numpy as np

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor, Mind
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.narration import narrate

NOTICED_IN_LIGHT = 12
NOTICED_IN_DARK = 2
FLAME_WAKES_WITHIN = 4
FLAME_WAKES_CHANCE = 30
DOOR_MUFFLES = 6
TRAIL_LASTS_TURNS = 15


def noticed_from(world: World) -> int:
    """From how many cells away a waking monster spots the hero."""
    return NOTICED_IN_LIGHT if world.level.view.hero_is_lit else NOTICED_IN_DARK


def watch(world: World, monster: Actor) -> None:
    """Give a monster that has a clear line to the hero its chance to notice."""
    distance = world.level.grid.distance(monster.cell, world.hero.cell)
    if monster.mind is not Mind.ASLEEP:
        if distance <= noticed_from(world):
            alert(world, monster)
    elif (
        distance <= FLAME_WAKES_WITHIN
        and any(item.lit for item in world.hero.pack)
        and world.rng.chance(FLAME_WAKES_CHANCE)
    ):
        alert(world, monster)


def alert(world: World, monster: Actor) -> None:
    if monster is world.hero or (monster.mind is Mind.HUNTING and monster.hunts_until is None):
        return
    if monster.mind is Mind.ASLEEP:
        narrate(world, monster, "wake", "notice")
    monster.mind = Mind.HUNTING
    monster.hunts_until = world.tick + TRAIL_LASTS_TURNS * TICKS_PER_TURN


def make_noise(world: World, cell: Cell, loudness: int) -> bool:
    """Sound goes round corners, and a door muffles it. Returns whether the hero heard."""
    level, grid = world.level, world.level.grid
    box = grid.around(cell, loudness)
    airy = level.terrain.where("airy", box)
    cost = airy + np.int8(DOOR_MUFFLES) * (level.terrain.where("opens_to", box) & ~airy)
    source = np.zeros(cost.shape, np.bool_)
    source[grid.within(box, cell)] = True
    reached = grid.cells_where(steps_from(source, cost) <= loudness, box)
    for near in reached:
        if listener := level.occupants.get(near):
            alert(world, listener)
    return world.hero.cell in reached
