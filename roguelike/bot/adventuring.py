"""Getting on in an adventure, where the way is not always down, and may be shut."""

from collections import Counter

from roguelike.base.geometry import Cell, grown
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation
from roguelike.control.pathfinding import known_stairs
from roguelike.model.actor import PEACEFUL
from roguelike.model.commands import Climb, Command
from roguelike.rules.perception import visible_monsters


def ways_on(obs: Observation) -> list[Cell]:
    """The known stairs down, or in an adventure any that lead somewhere new."""
    level, world = obs.level, obs.world
    if not world.adventure:
        return known_stairs(level, 1)
    return [cell for cell in _stairs(obs) if level.exit_at(cell) not in world.left_levels]


def _stairs(obs: Observation) -> list[Cell]:
    level = obs.level
    known = known_stairs(level, 1) + known_stairs(level, -1)
    return [cell for cell in known if level.exit_at(cell) not in (None, level.id)]


class Tinkerer:
    """The bot cannot read or reason, so on a level with no way on it tries each thing in turn."""

    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._tried: set[Cell] = set()
        self._taken = Counter[Cell]()  # Stairs.

    def act(self, obs: Observation) -> Command | None:
        """Pull each lever and greet each person, and then leave by the least used stairs."""
        level, grid = obs.level, obs.grid
        fixtures = grid.cells_where(level.known & level.memory.where("pushes_to"))
        things = [cell for cell in fixtures if level.memory.at(cell).signals]
        things += [other.cell for other in visible_monsters(obs.world) if other.mind is PEACEFUL]
        things = [cell for cell in things if cell not in self._tried]
        for cell in things:
            if grid.distance(obs.here, cell) == 1:
                self._tried.add(cell)
                return obs.step_to(cell)
        purpose = "try", len(self._tried)
        if things and (
            step := self._walker.head_for(obs, purpose, lambda: grown(grid.mask_of(things)))
        ):
            return step
        stairs = _stairs(obs)
        least = [c for c in stairs if self._taken[c] == min(self._taken[each] for each in stairs)]
        if obs.here in least:
            self._taken[obs.here] += 1
            self._tried.clear()
            return Climb(level.memory.at(obs.here).stairs)
        return self._walker.head_for(obs, "leave", lambda: grid.mask_of(least))
