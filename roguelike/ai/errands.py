"""Chores that the hero does unasked, one command at a time, from what the hero knows."""

from typing import TypeAlias

import numpy as np
from msgspec import Struct

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import DELTAS, Cell, Mask, grown
from roguelike.base.grammar import counted
from roguelike.model.actor import Mind
from roguelike.model.commands import STEPS, WAIT, Command, Get, Step
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.sight import visible_monsters


class Stop(Struct, frozen=True):
    reason: str = ""


class BaseErrand(Struct, tag=str.lower, kw_only=True):
    """What the hero knew at the last step, so that news can interrupt."""

    hp: int = 0
    monsters: list[int] | None = None
    flames: int = 0


class Travel(BaseErrand):
    goal: Cell


class Explore(BaseErrand):
    fetching: Cell | None = None  # An unvisited pile that the last step was about to reach.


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
        return _explore(world, errand)
    if hero.cell == errand.goal:
        return Stop()
    goal = np.zeros(level.grid.shape, np.bool_)
    goal.flat[errand.goal] = True
    if level.known.flat[errand.goal] and not level.memory.where("passable").flat[errand.goal]:
        if level.grid.distance(hero.cell, errand.goal) == 1:
            return Stop()
        goal = grown(goal)
    return step_towards(world, goal) or Stop("You know of no way there.")


def _explore(world: World, errand: Explore) -> Command | Stop:
    """Go to the nearest unvisited pile or unknown edge. Supplies are taken, and gear is shown."""
    level, hero = world.level, world.hero
    if errand.fetching == hero.cell and hero.cell in level.items:
        item = level.items[hero.cell][-1]
        wanted = (item.kind.stacks or item.kind.charges) and not item.lit
        wanted = wanted and not level.terrain.at(hero.cell).on_take
        return Get() if wanted and hero.has_room_for(item) else Stop(f"You find {item.name}.")
    goals = grown(~level.known)
    piles = [cell for cell in level.remembered_items if cell not in level.inspected]
    goals.flat[piles] = True
    step = step_towards(world, goals)
    if step is None:
        return Stop("There is nothing left to explore.")
    ahead = hero.cell + level.grid.offsets[step.direction]
    errand.fetching = ahead if ahead in piles else None
    return step


def _interruption(world: World, errand: Errand) -> Stop | None:
    hero, seen = world.hero, visible_monsters(world)
    starting = errand.monsters is None
    flames = sum(item.lit for item in hero.pack)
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
    errand.hp, errand.flames = hero.hp, flames
    errand.monsters = [monster.id for monster in seen]
    return None


def step_towards(world: World, goals: Mask) -> Step | None:
    level, here = world.level, world.hero.cell
    passable = level.known & level.memory.where("passable")
    for gas, density in level.terrain.gases.items():
        if gas.hazard:
            passable &= ~(level.view.visible & (density >= GAS_FELT))
    for monster in visible_monsters(world):
        passable.flat[monster.cell] = False
    steps = steps_from(goals & passable, passable).reshape(-1)
    offsets = level.grid.offsets
    # Of equally short routes, a straight step looks more purposeful than a diagonal one.
    best = min(offsets, key=lambda way: (steps[here + offsets[way]], all(DELTAS[way])))
    return STEPS[best] if steps[here + offsets[best]] != UNREACHED else None
