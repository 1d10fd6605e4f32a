"""Choosing stairs: at a fork, and in an adventure, where the way on is not always down."""

from collections import Counter

from roguelike.api import Climb
from roguelike.api.definitions import LevelId, Region, Route, Stream
from roguelike.api.model import Cell, Command, World
from roguelike.api.queries import known_stairs
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation


def plan_route(world: World, wanted: Route) -> list[Region]:
    """A region for each fork: one that is `wanted`, or else any, so that all are played."""
    content, rng = world.content, Stream(world.seed, "bot's route")
    forks = (content.rivals(each) for each in content.regions.values() if not each.instead_of)
    chosen = ((rng.choice(rivals), rivals) for rivals in forks)
    return [next((each for each in wanted if each in rivals), any_) for any_, rivals in chosen]


def ways_on(obs: Observation, guarded: set[LevelId], route: Route) -> list[Cell]:
    """The known stairs down, or in an adventure any to somewhere new, or to an unbeaten boss."""
    level, world = obs.level, obs.world
    if not world.adventure:
        stairs = known_stairs(level, 1)
        return [cell for cell in stairs if cell not in level.forks or level.forks[cell] in route]
    finished = world.left_levels.keys() - guarded
    return [cell for cell in _stairs(obs) if level.exit_at(cell) not in finished]


def _stairs(obs: Observation) -> list[Cell]:
    level = obs.level
    known = known_stairs(level, 1) + known_stairs(level, -1)
    return [cell for cell in known if level.exit_at(cell) not in (None, level.id)]


def go_back(obs: Observation, walker: Walker, taken: Counter[Cell]) -> Command | None:
    """Leave a dead end by the stairs that have been `taken` least, which in time tries them all."""
    stairs = _stairs(obs) if obs.world.adventure else []
    fewest = min((taken[cell] for cell in stairs), default=0)
    least = [cell for cell in stairs if taken[cell] == fewest]
    if obs.here in least:
        taken[obs.here] += 1
        return Climb(obs.level.memory.at(obs.here).stairs)
    return walker.head_for(obs, "back", lambda: obs.grid.mask_of(least)) if least else None
