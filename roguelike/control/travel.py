"""The places that the hero remembers, on every level, and travelling to them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from roguelike.base.geometry import Cell, Mask, grown
from roguelike.base.grammar import counted, paragraphs
from roguelike.content.kinds import Drawn
from roguelike.content.regions import LevelId, Region
from roguelike.control.intents import Question, Stop, Travel
from roguelike.control.pathfinding import known_stairs
from roguelike.control.walking import follow_route, plan_route, why_no_route
from roguelike.control.wax import wait_for_wax
from roguelike.describe.cells import ONE_WAY
from roguelike.describe.light import is_spent_lamp, place_name
from roguelike.describe.sentences import REFUSALS
from roguelike.describe.side_levels import side_about
from roguelike.mapgen.forks import signpost
from roguelike.model.actor import PEACEFUL
from roguelike.model.commands import Climb, Command, step_between
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import seen_at
from roguelike.rules.side_doors import side_beyond

PLACES = ("sells", "stairs", "lights_to", "snuffs_to")


class Destination(NamedTuple):
    name: str
    kind: Drawn  # As it appears.
    level: Level
    cell: Cell
    shop: bool = False

    @property
    def place(self) -> str:
        """'depth 3', or 'town'."""
        if not self.level.depth:
            return "town"
        numbered = self.level.is_numbered and not self.level.place.side
        return f"depth {self.level.depth}" if numbered else self.level.title

    def activity(self) -> Travel:
        """The journey there."""
        return journey(self.level, self.cell)


def journey(level: Level, cell: Cell) -> Travel:
    """The journey to a cell of any level, and into the shop, cold lamp or hearth that is there."""
    ground = level.memory.at(cell)
    return Travel(cell, enter=bool(ground.sells or ground.lights_to), level=level.id)


def destinations(world: World, search: str = "") -> list[Destination]:
    """The remembered places whose name or level has each word of `search`, nearest first."""
    level, here, words = world.level, world.hero.cell, search.lower().split()

    def remoteness(goal: Destination) -> tuple[int, int, int]:
        gap = level.grid.distance(here, goal.cell) if goal.level is level else 0
        return abs(goal.level.depth - level.depth), -goal.level.depth, gap

    def matches(goal: Destination) -> bool:
        text = f"{goal.name} {goal.place} {'shop' if goal.shop else ''}".lower()
        return all(word in text for word in words)

    others = [] if world.hero.ember else list(world.left_levels.values())  # There is no going back.
    others = [each for each in others if not each.place.side]  # Their doors have shut.
    found = (goal for each in (level, *others) for goal in _on(world, each))
    return sorted(filter(matches, found), key=remoteness)


def take_stairs(world: World, way: int) -> Climb | Travel | Stop | Question:
    """Climb those underfoot, or else walk to the nearest that are known. Down is 1."""
    level, here = world.level, world.hero.cell
    if way > 0 and here == level.door and (side := side_beyond(level)):
        return Question(f"Go into {side.name}?", side_about(side), Climb(1))
    if not (stairs := known_stairs(level, way)):
        return Stop(f"You know of no stairs {'down' if way > 0 else 'up'}.")
    nearest = min(stairs, key=lambda cell: level.grid.distance(here, cell))
    if nearest != here:
        return Travel(nearest)
    return (
        _question_at_fork(level, here) if here in level.forks and not level.guarded else Climb(way)
    )


def other_ways(world: World) -> dict[Cell, Region]:
    """If the hero stands on one way down of several, the others."""
    forks, here = world.level.forks, world.hero.cell
    return {cell: region for cell, region in forks.items() if cell != here and here in forks}


def _question_at_fork(level: Level, here: Cell) -> Question:
    taken = level.forks[here]
    others = (
        f"The other way: {signpost(each)}" for each in level.forks.values() if each is not taken
    )
    about = paragraphs(f"This way: {signpost(taken)}", *others, ONE_WAY)
    return Question(f"Go down to {taken.name}?", about, Climb(1))


def travel_to(world: World, cell: Cell) -> Travel:
    """The journey to a cell of this level, or into the shop, sign or person that is there."""
    return Travel(cell, enter=_is_visited(world, cell))


def _is_visited(world: World, cell: Cell) -> bool:
    """Whether the hero knows of something there that is walked into, and not onto."""
    ground, other = world.level.memory.at(cell), seen_at(world, cell)
    return bool(
        ground.sells or ground.readable or ground.lights_to or (other and other.mind is PEACEFUL)
    )


def _on(world: World, level: Level) -> Iterator[Destination]:
    memory = level.memory
    landmarks = level.known & np.logical_or.reduce([memory.where(key) for key in PLACES])
    for cell in level.grid.cells_where(landmarks):
        if not is_spent_lamp(level, cell):
            ground = memory.at(cell)
            yield Destination(place_name(level, cell), ground, level, cell, bool(ground.sells))
    for cell, remembered in sorted(level.remembered_items.items()):
        kind = world.apparent_kind(remembered)
        name = kind.name if kind.money or kind.wins else counted(1, kind.name)
        yield Destination(name, kind, level, cell)


def travel(world: World, activity: Travel) -> Command | Stop:
    """The journey's next command, or why it stops."""
    level, grid, here = world.level, world.level.grid, world.hero.cell
    if activity.level not in (None, level.id):
        if world.hero.ember:
            return Stop(REFUSALS["no_way_back"])
        known = known_stairs(level, -1) + known_stairs(level, 1)
        onward = _way_to(world, activity.level or level.id)
        stairs = [cell for cell in level.exits_to(onward) if cell in known]
        if not stairs:
            way = "up" if onward == level.place.up else "down"
            return Stop(f"You know of no stairs {way} from this depth.")
        if here in stairs:
            return Climb(level.memory.at(here).stairs)
        return _walk(world, activity, grid.mask_of(stairs))
    solid = level.known.flat[activity.goal] and not level.memory.at(activity.goal).passable
    beside = bool(solid or activity.enter)
    if grid.distance(here, activity.goal) > int(beside) and not activity.visited:
        goal = grid.mask_of([activity.goal])
        return _walk(world, activity, grown(goal) if beside else goal, activity.goal)
    if activity.enter and _is_visited(world, activity.goal):
        activity.enter, activity.visited = False, True
        return step_between(grid, here, activity.goal)
    return Stop("" if activity.visited else "You have arrived.")


def _walk(
    world: World, activity: Travel, goals: Mask, chosen: Cell | None = None
) -> Command | Stop:
    step = follow_route(world, activity) or plan_route(world, activity, goals, chosen)
    if not step and (waiting := wait_for_wax(world, goals)):
        return waiting
    return step or Stop(why_no_route(world, activity, goals) or "You know of no way there.")


def _way_to(world: World, goal: LevelId) -> LevelId:
    """The next level on the shortest way to another, through those that have been visited."""
    visited = world.levels
    first_steps = {world.level.id: goal}
    for name in (queue := [world.level.id]):
        level = visited[name]
        for other in (level.place.up, level.place.down, *level.exits.values()):
            if other in visited and other not in first_steps:
                first_steps[other] = other if level is world.level else first_steps[name]
                queue.append(other)
    return first_steps.get(goal, goal)
