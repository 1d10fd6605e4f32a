"""Following a route, and choosing where to stand in a fight."""

from collections.abc import Callable, Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from roguelike.api import Step
from roguelike.api.model import Actor, Cell, Mask
from roguelike.api.queries import (
    is_choking,
    next_along,
    peril_of_step,
    route_to,
    safe_ground,
    seen_at,
)
from roguelike.bot.observation import Observation

RISK = 15
DOORWAY_WITHIN = 5
COVER_WITHIN = 3
ESCAPE_WITHIN = 6


class Walker:
    """Follows a route for as long as it is good, since finding one is the bot's main cost."""

    def __init__(self) -> None:
        self.route: list[Cell] = []
        self._purpose: Hashable = None
        self._reckless = False

    @property
    def crossing_hazards(self) -> bool:
        """Whether it is on its way through hazards, with nothing else left to try."""
        return self._reckless and len(self.route) > 1

    def is_bound_for(self, purpose: Hashable) -> bool:
        """Whether it is on a route with this purpose."""
        return purpose == self._purpose and bool(self.route)

    def carry_on(self, obs: Observation, purpose: Hashable) -> Step | None:
        """The next step of the route, if it has this purpose and is still safe."""
        step = next_along(obs.world, self.route) if purpose == self._purpose else None
        if step is None:
            return None
        ahead = obs.level.memory.at(self.route[-1])
        if self.route[-1] in obs.fuses and obs.here not in obs.fuses:
            return None
        unlockable = ahead.key and any(item.kind is ahead.key for item in obs.hero.pack)
        crossable = self._reckless and (ahead.walkable or ahead.passable) and not ahead.swallows
        return step if unlockable or crossable or obs.is_safe(self.route[-1], True) else None

    def head_for(
        self, obs: Observation, purpose: Hashable, goals: Callable[[], Mask], reckless: bool = False
    ) -> Step | None:
        """A step to the nearest goal. A `reckless` route crosses monsters and hazards."""
        if step := self.carry_on(obs, purpose):
            return step
        self.route = route_to(obs.world, goals(), _ground(obs, reckless))
        self._purpose, self._reckless = purpose, reckless
        return self.carry_on(obs, purpose)


def _ground(obs: Observation, reckless: bool) -> NDArray[np.int8]:
    """How many times its usual time each cell counts for, or 0 where there is no way."""
    level, memory = obs.level, obs.level.memory
    ground = safe_ground(obs.world).astype(np.int8)
    if reckless:
        risky = level.known & (memory.where("walkable") | memory.where("passable"))
        ground[risky & ~memory.where("swallows") & (ground == 0)] = RISK
    if obs.side and obs.side.asks == "stealth":
        ground[memory.where("on_enter") & (ground > 0)] = RISK * reckless  # It may crack.
    held = [item.kind for item in obs.hero.pack if not item.kind.price]
    for cell in obs.cells_with("key") if held else ():
        ground.flat[cell] = memory.at(cell).key in held
    return ground


def in_danger(obs: Observation) -> bool:
    """Whether the hero's own cell is harmful or marked, or is about to catch fire."""
    return _is_harmed(obs) or _will_burn(obs, obs.here)


def _is_harmed(obs: Observation) -> bool:
    ground = obs.level.memory.at(obs.here)
    harmful = ground.hazard and not ground.disguise and ground.affects(obs.hero.traits)
    sinking = ground.hazard and obs.hero.traits.flies and bool(ground.swallows)
    threatened = obs.here in obs.marked or obs.here in obs.fuses
    threatened = threatened or obs.here in obs.blown
    return harmful or sinking or threatened or is_choking(obs.world, obs.here)


def is_standable(obs: Observation, cell: Cell) -> bool:
    """Whether the hero could step onto a cell and stay there, whatever it might cost."""
    ground = obs.level.memory.at(cell)
    known = obs.level.known.item(cell)
    return known and ground.walkable and not ground.swallows and not seen_at(obs.world, cell)


def _is_clear(obs: Observation, cell: Cell) -> bool:
    return obs.is_safe(cell) and cell not in obs.fuses and not _will_burn(obs, cell)


def _will_burn(obs: Observation, cell: Cell) -> bool:
    burning = obs.world.content.statuses["burning"]
    return obs.is_catching(cell, obs.hero) and burning not in obs.hero.traits.immune


def unquestioned_steps(obs: Observation) -> list[Step]:
    """The steps and blows that the game would let a player make without a warning."""
    cells = (cell for cell in obs.grid.neighbours(obs.here) if obs.level.memory.at(cell).walkable)
    steps = map(obs.step_to, cells)
    return [step for step in steps if not peril_of_step(obs.world, step.direction)]


def exposure(obs: Observation, cell: Cell) -> int:
    """From how many sides a hero on the cell could be struck."""
    return sum(map(obs.level.seems_open, obs.grid.neighbours(cell)))


def _rings(
    obs: Observation, reach: int, crosses: Callable[[Cell], bool]
) -> Iterator[dict[Cell, Cell]]:
    """For each number of steps, the cells so far away and the first step to each."""
    seen, edge = {obs.here}, {obs.here: obs.here}
    for _ in range(0 if obs.hero.traits.holds else reach):
        ring: dict[Cell, Cell] = {}
        for cell, first in edge.items():
            for near in obs.grid.neighbours(cell):
                if near not in seen:
                    seen.add(near)
                    if is_standable(obs, near) and crosses(near):
                        ring[near] = near if first == obs.here else first
        yield ring
        edge = ring


def has_way_out(obs: Observation) -> bool:
    """Whether a single step would lead to safety."""
    ways = obs.grid.neighbours(obs.here)
    return any(is_standable(obs, cell) and _is_clear(obs, cell) for cell in ways)


def step_to_safety(obs: Observation, foes: list[Actor]) -> Step | None:
    """A step towards the nearest safe cell: for choice, one beside a single foe.

    It goes round harmful ground if it can, and never enters flames only for fear of them.
    """
    memory = obs.level.memory
    step = _step_out(obs, foes, lambda cell: not memory.at(cell).hazard)
    return step or (_step_out(obs, foes, lambda cell: True) if _is_harmed(obs) else None)


def _step_out(obs: Observation, foes: list[Actor], crosses: Callable[[Cell], bool]) -> Step | None:
    def cost(way: tuple[Cell, Cell]) -> tuple[bool, int, int, int]:
        gaps, ground = (
            [obs.grid.distance(way[0], f.cell) for f in foes],
            obs.level.memory.at(way[1]),
        )
        return bool(ground.on_stand), ground.time, abs(gaps.count(1) - 1), min(gaps, default=0)

    for ring in _rings(obs, ESCAPE_WITHIN, crosses):
        if ways := [(cell, first) for cell, first in ring.items() if _is_clear(obs, cell)]:
            return obs.step_to(min(ways, key=cost)[1])
    return None


def within_steps(obs: Observation, reach: int) -> Iterator[tuple[int, Cell, Cell]]:
    """The hero's cell and then the safe ones near: how many steps, the cell, and the first step."""
    yield 0, obs.here, obs.here
    rings = _rings(obs, reach, lambda cell: _is_clear(obs, cell))
    for steps, ring in enumerate(rings, start=1):
        for cell, first in ring.items():
            yield steps, cell, first


def reachable_first(obs: Observation, foes: list[Actor], reach: int) -> Iterator[tuple[Cell, Cell]]:
    """The safe cells that the hero could get to before the foes, each with the first step to it."""
    speed, distance = obs.hero.speed, obs.grid.distance
    for steps, cell, first in within_steps(obs, reach):
        if all(distance(cell, foe.cell) * speed > steps * foe.speed for foe in foes):
            yield cell, first


def to_doorway(obs: Observation, foes: list[Actor]) -> Step | None:
    """A step towards a narrow place that can be reached before the foes can."""
    for cell, first in reachable_first(obs, foes, DOORWAY_WITHIN):
        if exposure(obs, cell) <= 3:
            return None if cell == obs.here else obs.step_to(first)
    return None


def out_of_line(obs: Observation, foes: list[Actor]) -> Step | None:
    """A step towards a near cell at which none of the foes has a shot."""
    for steps, cell, first in within_steps(obs, COVER_WITHIN):
        gaps = ((foe, obs.grid.distance(foe.cell, cell)) for foe in foes)
        if steps and not any(cell in obs.around.line(f.cell, cell, gap) for f, gap in gaps):
            return obs.step_to(first)
    return None


def back_off(obs: Observation, foes: list[Actor]) -> Step | None:
    """A step to a cell that no foe is beside."""
    if obs.hero.traits.holds:
        return None
    grid = obs.grid
    clear = [
        cell
        for cell in grid.neighbours(obs.here)
        if obs.is_good_ground(cell)
        if all(grid.distance(cell, foe.cell) > 1 for foe in foes)
    ]
    return obs.step_to(max(clear, key=lambda cell: exposure(obs, cell))) if clear else None
