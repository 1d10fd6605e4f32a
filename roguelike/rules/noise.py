"""Who hears a noise, and what the hero's steps give away."""

import numpy as np

from roguelike.base.distance import steps_from
from roguelike.base.geometry import Cell
from roguelike.model import events
from roguelike.model.actor import BYSTANDERS, IDLE, Actor, AiState
from roguelike.model.world import World
from roguelike.rules.awareness import rouse
from roguelike.rules.perception import ref

DOOR_MUFFLES = 6


def make_noise(world: World, cell: Cell, loudness: int, wakes: bool = True) -> None:
    """Rouse the monsters that hear a noise. A boss sleeps through it."""
    level = world.level
    deaf = (AiState.HUNTING, *(BYSTANDERS if wakes else IDLE))
    listeners = [
        monster
        for monster in level.monsters
        if monster.mind not in deaf and not (monster.ally or monster.kind.boss)
    ]
    for listener in in_earshot(world, cell, loudness, listeners):
        rouse(world, listener, cell)


def step_loudness(hero: Actor) -> int:
    """How far the hero's steps are heard."""
    return 0 if hero.traits.flies else max(hero.traits.step_noise, 0)


def make_step_noise(world: World) -> None:
    """Sound the hero's step. They are told of it only when they see a sleeper wake."""
    hero, told = world.hero, len(world.events)
    make_noise(world, hero.cell, step_loudness(hero))
    if any(isinstance(each, events.Woke) and each.perceived for each in world.events[told:]):
        world.emit(events.StepHeard(ref(world, hero)))


def in_earshot(world: World, cell: Cell, loudness: int, listeners: list[Actor]) -> list[Actor]:
    """The listeners who would hear a noise. It goes round corners, and doors muffle it."""
    level, grid = world.level, world.level.grid
    loudness = loudness * level.omen.echo // 100 if level.omen else loudness
    listeners = [each for each in listeners if grid.distance(cell, each.cell) <= loudness]
    if not listeners:
        return []
    box = grid.around(cell, loudness)
    airy = level.terrain.where("airy", box)
    cost = airy + np.int8(DOOR_MUFFLES) * (level.terrain.where("opens_to", box) & ~airy)
    steps = steps_from(grid.mask_within(box, cell), cost)
    return [each for each in listeners if steps[grid.within(box, each.cell)] <= loudness]
