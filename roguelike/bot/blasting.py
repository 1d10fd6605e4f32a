"""Opening with a keg what nothing else will open."""

from collections.abc import Iterator

from roguelike.api import Shove
from roguelike.api.model import DIRECTIONS, WAIT, Cell, Command, Direction
from roguelike.api.queries import is_seen, roll_path
from roguelike.bot.movement import Walker
from roguelike.bot.observation import Observation


def blast_open(obs: Observation, walker: Walker) -> Command | None:
    """Go and make the best shove that would break a wall, or wait for the last to go off."""
    if any(is_seen(obs.world, cell) for cell in obs.cells_with("on_fade")):
        return WAIT
    for _, stand, way in sorted(_shoves(obs), reverse=True):
        if stand == obs.here:
            return Shove(way)
        if step := walker.head_for(obs, ("keg", stand), obs.grid.mask_of([stand]).copy):
            return step
    return None


def _shoves(obs: Observation) -> Iterator[tuple[int, Cell, Direction]]:
    """The walls that each safe shove would break, less the kegs that it would use up in vain."""
    for keg in obs.cells_with("rolls"):
        for way in DIRECTIONS:
            step = obs.grid.offsets[way]
            if obs.is_safe(keg - step):
                end = roll_path(obs.around, keg, step)[0][-1]
                walls, wasted, reached = _chain(obs, keg, end)
                if walls and keg - step not in reached:
                    yield len(walls) - 2 * wasted, keg - step, way


def _chain(obs: Observation, keg: Cell, end: Cell) -> tuple[list[Cell], int, list[Cell]]:
    """The walls broken, the other kegs that break none, and all the cells that are reached."""
    memory, bursts = obs.level.memory, {keg: end}
    walls, reached, wasted = list[Cell](), list[Cell](), 0
    for each in (lit := [keg]):
        pieces = memory.at(each).breaks_to
        cells = sorted(obs.harmed_by(pieces.on_fade if pieces else (), bursts.get(each, each)))
        broken = [c for c in cells if memory.at(c).breaks_to and not memory.at(c).airy]
        lit += [cell for cell in cells if memory.at(cell).rolls and cell not in lit]
        wasted += each != keg and not set(broken) - set(walls)
        walls += [cell for cell in broken if cell not in walls]
        reached += cells
    return walls, wasted, reached
