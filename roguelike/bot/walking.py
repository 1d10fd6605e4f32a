"""Following a route for as long as it is good, since finding one is the bot's main cost."""

from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Cell, Mask
from roguelike.bot.sight import Sight
from roguelike.control.pathfinding import is_safe, next_along, route_to, safe_ground
from roguelike.model.commands import Step

RISK = 15


class Walker:
    def __init__(self) -> None:
        self.route: list[Cell] = []
        self._purpose: Hashable = None
        self._reckless = False

    @property
    def braving(self) -> bool:
        """Whether it is on its way through hazards, with nothing else left to try."""
        return self._reckless and len(self.route) > 1

    def carry_on(self, sight: Sight, purpose: Hashable) -> Step | None:
        step = next_along(sight.world, self.route) if purpose == self._purpose else None
        if step is None:
            return None
        ahead = sight.level.memory.at(self.route[-1])
        unlockable = ahead.key and any(item.kind is ahead.key for item in sight.hero.pack)
        crossable = self._reckless and (ahead.walkable or ahead.passable) and not ahead.swallows
        return step if unlockable or crossable or is_safe(sight.world, self.route[-1]) else None

    def head_for(
        self, sight: Sight, purpose: Hashable, goals: Callable[[], Mask], reckless: bool = False
    ) -> Step | None:
        """A `reckless` route goes through monsters, fire, gas and traps."""
        if step := self.carry_on(sight, purpose):
            return step
        self.route = route_to(sight.world, goals(), _ground(sight, reckless))
        self._purpose, self._reckless = purpose, reckless
        return self.carry_on(sight, purpose)


def _ground(sight: Sight, reckless: bool) -> NDArray[np.int8]:
    """How many times its usual time each cell counts for, or 0 where there is no way."""
    level, memory = sight.level, sight.level.memory
    ground = safe_ground(sight.world).astype(np.int8)
    if reckless:
        risky = level.known & (memory.where("walkable") | memory.where("passable"))
        ground[risky & ~memory.where("swallows") & (ground == 0)] = RISK
    held = [item.kind for item in sight.hero.pack if not item.kind.price]
    for cell in sight.grid.cells_where(level.known & memory.where("key")) if held else ():
        ground.flat[cell] = memory.at(cell).key in held
    return ground
