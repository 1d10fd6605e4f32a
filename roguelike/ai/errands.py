"""Chores that the hero does unasked, one command at a time, from what the hero knows."""

from typing import TypeAlias

import numpy as np
from msgspec import Struct

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import DELTAS, Cell, Mask, grown
from roguelike.base.grammar import counted
from roguelike.model.actor import Mind
from roguelike.model.commands import STEPS, WAIT, Command
from roguelike.model.world import World
from roguelike.rules.sight import visible_monsters


class Stop(Struct, frozen=True):
    reason: str = ""


class BaseErrand(Struct, tag=str.lower, kw_only=True):
    """What the hero knew at the last step, so that news can interrupt."""

    hp: int = 0
    monsters: list[int] | None = None
    items: int = 0
    flames: int = 0


class Travel(BaseErrand):
    goal: Cell


class Explore(BaseErrand):
    pass


class Rest(BaseErrand):
    pass


Errand: TypeAlias = Travel | Explore | Rest


def next_step(world: World, errand: Errand) -> Command | Stop:
    if stop := _interruption(world, errand):
        return stop
    level, hero = world.level, world.hero
    if isinstance(errand, Rest):
        return WAIT if hero.hp < hero.max_hp else Stop("You are rested.")
    if isinstance(errand, Explore):
        return _towards(world, grown(~level.known)) or Stop("There is nothing left to explore.")
    if hero.cell == errand.goal:
        return Stop()
    goal = np.zeros(level.grid.shape, np.bool_)
    goal.flat[errand.goal] = True
    if level.known.flat[errand.goal] and not level.memory.passable().flat[errand.goal]:
        if level.grid.distance(hero.cell, errand.goal) == 1:
            return Stop()
        goal = grown(goal)
    return _towards(world, goal) or Stop("You know of no way there.")


def _interruption(world: World, errand: Errand) -> Stop | None:
    hero, seen = world.hero, visible_monsters(world)
    starting = errand.monsters is None
    items, flames = len(world.level.remembered_items), sum(item.lit for item in hero.pack)
    for monster in seen:
        new = errand.monsters is not None and monster.id not in errand.monsters
        beside = world.level.grid.distance(hero.cell, monster.cell) == 1
        # Travel may be a flight, so a monster that the player has already seen doesn't forbid it.
        forbids = beside and not starting if isinstance(errand, Travel) else True
        if new or (forbids and monster.mind is not Mind.ASLEEP):
            return Stop(f"You see {counted(1, monster.kind.name)}.")
    if not starting:
        if hero.hp < errand.hp:
            return Stop("You are hurt, and stop.")
        if flames < errand.flames:
            return Stop("You stop as the light fails.")
        if items > errand.items and isinstance(errand, Explore):
            return Stop("You spot something.")
    errand.hp, errand.items, errand.flames = hero.hp, items, flames
    errand.monsters = [monster.id for monster in seen]
    return None


def _towards(world: World, goals: Mask) -> Command | None:
    level, here = world.level, world.hero.cell
    passable = level.known & level.memory.passable()
    for monster in visible_monsters(world):
        passable.flat[monster.cell] = False
    steps = steps_from(goals & passable, passable).reshape(-1)
    offsets = level.grid.offsets
    # Of equally short routes, a straight step looks more purposeful than a diagonal one.
    best = min(offsets, key=lambda way: (steps[here + offsets[way]], all(DELTAS[way])))
    return STEPS[best] if steps[here + offsets[best]] != UNREACHED else None
