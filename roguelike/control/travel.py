"""Travelling to a cell of any level, and taking stairs."""

from roguelike.base.geometry import Cell, Mask, grown
from roguelike.base.grammar import paragraphs
from roguelike.content.regions import LevelId, Region
from roguelike.control.intents import Question, Stop, Travel
from roguelike.control.pathfinding import known_stairs
from roguelike.control.walking import follow_route, plan_route, why_no_route
from roguelike.control.wax import wait_for_wax
from roguelike.describe.cells import ONE_WAY
from roguelike.describe.sentences import REFUSALS
from roguelike.describe.side_levels import side_about
from roguelike.mapgen.forks import signpost
from roguelike.model.actor import PEACEFUL
from roguelike.model.commands import Climb, Command, step_between
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import seen_at
from roguelike.rules.side_doors import side_beyond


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
    return step or Stop(why_no_route(world, goals) or "You know of no way there.")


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
