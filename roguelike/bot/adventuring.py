"""Choosing stairs in an adventure, where the way on is not always down."""

from collections import Counter

from roguelike.base.geometry import Cell
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.content.regions import LevelId
from roguelike.control.pathfinding import known_stairs
from roguelike.model.commands import Climb, Command


def ways_on(obs: Observation, guarded: set[LevelId]) -> list[Cell]:
    """The known stairs down, or in an adventure any to somewhere new, or to an unbeaten boss."""
    level, world = obs.level, obs.world
    if not world.adventure:
        return known_stairs(level, 1)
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
