"""Going to the nearest unvisited pile or unknown edge. Supplies are taken, and gear is shown."""

from collections import Counter

from roguelike.base.geometry import COMPASS, Cell, Mask, grown
from roguelike.base.grammar import counted, listed
from roguelike.control.intents import Explore, Stop
from roguelike.control.pathfinding import beside_suspect_walls, known_stairs
from roguelike.control.pickup import has_supplies_underfoot, is_wanted
from roguelike.control.walking import follow_route, plan_route, why_no_route
from roguelike.control.wax import wait_for_wax
from roguelike.model.commands import Command, Get
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.inventory import wins_at_once


def explore(world: World, activity: Explore, gather: bool) -> Command | Stop:
    """Exploring's next command, or why it stops. Without `gather`, nothing is picked up."""
    level, hero = world.level, world.hero
    was_left = hero.cell in activity.left
    if was_left and not hero.pack_is_full:
        activity.left.remove(hero.cell)
    if gather and has_supplies_underfoot(world, even_if_left=was_left):
        return Get()
    if activity.fetching == hero.cell and hero.cell in level.items and hero.cell in level.inspected:
        item = level.items[hero.cell][-1]
        fits = wins_at_once(world, item) or hero.has_room_for(item)
        full = "" if fits else ", but your pack is full"
        ground, found = level.memory.at(hero.cell), world.apparent(item)
        catch = f" {ground.about}" if ground.on_take and ground.about else ""
        return Stop(f"You find {found.name}{full}.{catch}", found)
    piles = _piles(world, gather)
    if gather and not hero.pack_is_full:
        piles += _left(world, activity)
    step: Command | Stop | None = follow_route(world, activity)
    if (
        not step
        or len(piles) != activity.piles
        or not _is_still_a_goal(level, activity.route[0], piles)
    ):
        activity.piles = len(piles)
        step = _choose_route(world, activity, piles)
    activity.fetching = next((cell for cell in activity.route[-1:] if cell in piles), None)
    return step


def _piles(world: World, gather: bool) -> list[Cell]:
    """The piles to visit. Supplies that would only be left lying are not worth the walk."""
    level = world.level
    return [
        cell
        for cell, kind in level.remembered_items.items()
        if cell not in level.inspected
        and cell != world.hero.cell
        and (not kind.is_supply or (gather and is_wanted(world, kind)))
    ]


def _choose_route(world: World, activity: Explore, piles: list[Cell]) -> Command | Stop:
    level, grid = world.level, world.level.grid
    goals = grown(level.unexplored) | grid.mask_of(piles)
    step = plan_route(world, activity, goals) or wait_for_wax(world, goals)
    if step:
        return step
    doors = _unlockable_doors(world)
    for cell in doors:
        if grid.distance(world.hero.cell, cell) == 1:
            way = COMPASS[grid.direction(world.hero.cell, cell)]
            door = level.memory.at(cell).name
            return Stop(f"You have the key to this {door}. Walk {way} into it to unlock it.")
    for others in (grown(grid.mask_of(doors)), _walls_to_search(level)):
        if others.any() and (step := plan_route(world, activity, others)):
            return step
    if activity.shunned and (known := int(level.known.sum())) > activity.known:
        activity.shunned = []  # The gas may have thinned, or the sleeper gone.
        activity.known = known
        return _choose_route(world, activity, piles)
    barred = why_no_route(world, goals)
    end = f"There is nothing left to explore{' safely' if barred else ''}{_what_is_shut(level)}."
    return Stop(" ".join(filter(None, (end, barred, _what_was_left(world, activity)))))


def _left(world: World, activity: Explore) -> list[Cell]:
    """The supplies that were passed up for want of room, and are still worth having."""
    piles = world.level.remembered_items
    return [cell for cell in activity.left if cell in piles and is_wanted(world, piles[cell])]


def _what_was_left(world: World, activity: Explore) -> str:
    piles = world.level.remembered_items
    names = Counter(world.apparent_kind(piles[cell]).name for cell in _left(world, activity))
    if not names or not world.hero.pack_is_full:
        return ""
    things = listed(counted(count, name) for name, count in names.items())
    return f"You had no room for {things}. Make some, and explore again."


def _unlockable_doors(world: World) -> list[Cell]:
    level, held = world.level, [item.kind for item in world.hero.pack]
    doors = level.grid.cells_where(level.known & level.memory.where("key"))
    return [cell for cell in doors if level.memory.at(cell).key in held]


def _what_is_shut(level: Level) -> str:
    gates = level.memory.where("signals_to") & ~level.memory.where("walkable")
    shut = level.grid.cells_where(level.known & (level.memory.where("key") | gates))
    return f", but {counted(1, level.memory.at(shut[0]).name)} remains" if shut else ""


def _is_still_a_goal(level: Level, goal: Cell, piles: list[Cell]) -> bool:
    return goal in piles or not level.is_explored(level.grid.around(goal, 1))


def _walls_to_search(level: Level) -> Mask:
    """Where to look for secret doors, which is worth the walk only if no way down is known."""
    return level.grid.mask_of([]) if known_stairs(level, 1) else beside_suspect_walls(level)
