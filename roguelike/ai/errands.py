"""Chores that the hero does unasked, one command at a time, from what the hero knows."""

from typing import TypeAlias

from msgspec import Struct

from roguelike.ai.wayfinding import route_to, step_along
from roguelike.base.geometry import DIRECTION_OF, Cell, Mask, grown
from roguelike.base.grammar import counted
from roguelike.model.actor import Mind
from roguelike.model.commands import STEPS, WAIT, Command, Get
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes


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
    enter: bool = False  # Whether to end by walking into the goal, such as a shop.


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


def fight_step(world: World) -> Command | Stop:
    """Strike the nearest monster in view, or step towards it."""
    grid, monsters = world.level.grid, visible_foes(world)
    if not monsters:
        return Stop("There is nothing in view to fight.")
    if direction := DIRECTION_OF.get(grid.delta(world.hero.cell, monsters[0].cell)):
        return STEPS[direction]
    route = route_to(world, grown(grid.mask_of([monster.cell for monster in monsters])))
    return step_along(world, route) or Stop(f"You know no safe way to the {monsters[0].kind.name}.")


def _travel(world: World, errand: Travel) -> Command | Stop:
    level, here = world.level, world.hero.cell
    beside = level.known.flat[errand.goal] and not level.memory.at(errand.goal).passable
    if level.grid.distance(here, errand.goal) <= int(beside):
        if errand.enter and beside:
            errand.enter = False
            return STEPS[DIRECTION_OF[level.grid.delta(here, errand.goal)]]
        return Stop()
    if not step_along(world, errand.route):
        goal = level.grid.mask_of([errand.goal])
        errand.route = route_to(world, grown(goal) if beside else goal)
    return step_along(world, errand.route) or Stop("You know of no way there.")


def _explore(world: World, errand: Explore) -> Command | Stop:
    """Go to the nearest unvisited pile or unknown edge. Supplies are taken, and gear is shown."""
    level, hero = world.level, world.hero
    if hero.cell in level.items and (
        errand.fetching == hero.cell or hero.cell not in level.inspected
    ):
        if level.has_supplies_for(hero):
            return Get()
        item = level.items[hero.cell][-1]
        full = "" if item.kind.wins or hero.has_room_for(item) else ", but your pack is full"
        return Stop(f"You find {world.apparent(item).name}{full}.")
    piles = [cell for cell in level.remembered_items if cell not in level.inspected]
    step = step_along(world, errand.route)
    if not step or len(piles) != errand.piles or not _still_draws(level, errand.route[0], piles):
        errand.route = route_to(world, grown(~level.known) | level.grid.mask_of(piles))
        if not errand.route and (doors := _unlockable_doors(world)):
            for cell in doors:
                if level.grid.distance(hero.cell, cell) == 1:
                    return Stop(f"You have the key to this {level.memory.at(cell).name}.")
            errand.route = route_to(world, grown(level.grid.mask_of(doors)))
        errand.route = errand.route or route_to(world, _beside_suspect_walls(level))
        errand.piles, step = len(piles), step_along(world, errand.route)
    if step is None:
        return Stop(f"There is nothing left to explore{_what_is_shut(level)}.")
    errand.fetching = errand.route[-1] if errand.route[-1] in piles else None
    return step


def _unlockable_doors(world: World) -> list[Cell]:
    level, held = world.level, [item.kind for item in world.hero.pack]
    doors = level.grid.cells_where(level.known & level.memory.where("key"))
    return [cell for cell in doors if level.memory.at(cell).key in held]


def _what_is_shut(level: Level) -> str:
    gates = level.memory.where("signals_to") & ~level.memory.where("walkable")
    shut = level.grid.cells_where(level.known & (level.memory.where("key") | gates))
    return f", but {counted(1, level.memory.at(shut[0]).name)} remains" if shut else ""


def _still_draws(level: Level, goal: Cell, piles: list[Cell]) -> bool:
    return goal in piles or not level.known[level.grid.around(goal, 1)].all()


def _beside_suspect_walls(level: Level) -> Mask:
    """Walls that might hide a door. They are worth the walk only if no way down is known."""
    stairs = level.terrain.content.terrain_numbers("stairs")
    if (stairs.take(level.memory.indexes[level.known]) > 0).any():
        return level.grid.mask_of([])
    return grown(level.known & ~level.examined & ~level.memory.where("airy"))


def _interruption(world: World, errand: Errand) -> Stop | None:
    hero, seen = world.hero, visible_foes(world)
    starting = errand.monsters is None
    flames = sum(item.lit for item in hero.pack)
    for monster in seen:
        new = errand.monsters is not None and monster.id not in errand.monsters
        beside = world.level.grid.distance(hero.cell, monster.cell) == 1
        # Travel may be a flight, so a monster that the player has already seen doesn't forbid it.
        forbids = beside and not starting if isinstance(errand, Travel) else True
        if new or (forbids and monster.mind is not Mind.ASLEEP):
            refusal = f", and cannot {type(errand).__name__.lower()} with it in view"
            return Stop(f"You see {monster.kind.one}{refusal if starting else ''}.")
    if not starting:
        if hero.hp < errand.hp:
            return Stop("You are hurt, and stop.")
        if flames < errand.flames:
            return Stop("You stop as the light fails.")
    errand.hp, errand.flames = hero.hp, flames
    errand.monsters = [monster.id for monster in seen]
    return None
