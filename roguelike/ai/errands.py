"""Chores that the hero does unasked, one command at a time, from what the hero knows."""

from typing import TypeAlias

from msgspec import Struct

from roguelike.ai.wayfinding import route_to, step_along
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.base.grammar import counted
from roguelike.model.actor import Mind
from roguelike.model.commands import WAIT, Command, Get
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.sight import visible_monsters


class Stop(Struct, frozen=True):
    reason: str = ""


class BaseErrand(Struct, tag=str.lower, kw_only=True):
    """The way ahead, and what the hero knew at the last step, so that news can interrupt."""

    hp: int = 0
    monsters: list[int] | None = None
    flames: int = 0
    route: list[Cell] = []


class Travel(BaseErrand):
    goal: Cell


class Explore(BaseErrand):
    fetching: Cell | None = None  # An unvisited pile that the last step was about to reach.
    piles: int = 0  # How many there were when the route was chosen.


class Rest(BaseErrand):
    pass


Errand: TypeAlias = Travel | Explore | Rest


def next_step(world: World, errand: Errand) -> Command | Stop:
    if stop := _interruption(world, errand):
        return stop
    hero = world.hero
    if isinstance(errand, Rest):
        return WAIT if hero.hp < hero.max_hp else Stop("You are rested.")
    if isinstance(errand, Explore):
        return _explore(world, errand)
    return _travel(world, errand)


def _travel(world: World, errand: Travel) -> Command | Stop:
    level, here = world.level, world.hero.cell
    beside = level.known.flat[errand.goal] and not level.memory.at(errand.goal).passable
    if level.grid.distance(here, errand.goal) <= int(beside):
        return Stop()
    if not step_along(world, errand.route):
        goal = level.grid.mask_of([errand.goal])
        errand.route = route_to(world, grown(goal) if beside else goal)
    return step_along(world, errand.route) or Stop("You know of no way there.")


def _explore(world: World, errand: Explore) -> Command | Stop:
    """Go to the nearest unvisited pile or unknown edge. Supplies are taken, and gear is shown."""
    level, hero = world.level, world.hero
    if errand.fetching == hero.cell and hero.cell in level.items:
        item = level.items[hero.cell][-1]
        wanted = (item.kind.stacks or item.kind.charges) and not item.lit
        wanted = wanted and not level.terrain.at(hero.cell).on_take
        return Get() if wanted and hero.has_room_for(item) else Stop(f"You find {item.name}.")
    piles = [cell for cell in level.remembered_items if cell not in level.inspected]
    step = step_along(world, errand.route)
    if not step or len(piles) != errand.piles or not _still_draws(level, errand.route[0], piles):
        errand.route = route_to(world, grown(~level.known) | level.grid.mask_of(piles))
        errand.route = errand.route or route_to(world, _beside_suspect_walls(level))
        errand.piles, step = len(piles), step_along(world, errand.route)
    if step is None:
        return Stop("There is nothing left to explore.")
    errand.fetching = errand.route[-1] if errand.route[-1] in piles else None
    return step


def _still_draws(level: Level, goal: Cell, piles: list[Cell]) -> bool:
    return goal in piles or not level.known[level.grid.around(goal, 1)].all()


def _beside_suspect_walls(level: Level) -> Mask:
    """Walls that might hide a door. They are worth the walk only if no way down is known."""
    stairs = level.terrain.content.terrain_numbers("stairs")
    if (stairs.take(level.memory.indexes[level.known]) > 0).any():
        return level.grid.mask_of([])
    return grown(level.known & ~level.examined & ~level.memory.where("airy"))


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
