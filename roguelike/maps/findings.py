"""What the walkthroughs of a level leave out of reach."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.maps.route import Route
from roguelike.maps.walkthrough import Walkthrough, sure_ends
from roguelike.model.level import Level

MAX_AREAS = 50


class Fault(NamedTuple):
    """Something wrong at a cell of a level."""

    cell: Cell
    cause: str


class Findings:
    """What is sure on a route, and, only if that leaves any doubt, what is possible."""

    def __init__(self, route: Route) -> None:
        self.route, self.ends = route, sure_ends(route)
        self._possible: Walkthrough | None = None

    @property
    def possible(self) -> Walkthrough:
        """The walkthrough in which every risk comes off."""
        self._possible = self._possible or Walkthrough(self.route, sure=False)
        return self._possible

    def faults(self, level: Level, optional: Mask | None) -> Iterator[Fault]:
        """A level's faults. What is `optional` need only be possible to get to."""
        surveys = [end.surveys[level.id] for end in self.ends]
        ground = np.logical_and.reduce([each.free_ground for each in surveys])
        reached = np.logical_and.reduce([each.reached for each in surveys])
        if not reached.any() and surveys[0].ways_in.any():
            way_in = int(surveys[0].ways_in.argmax())
            if not level.terrain.at(way_in).key:
                name = level.occupants[way_in].kind if way_in in level.occupants else None
                cause = f"{(name or level.terrain.at(way_in)).id}, which cannot be crossed"
                yield Fault(way_in, f"the way in is {cause}")
                return
        faults = list(_out_of_reach(level, ground, reached, grown(reached), []))
        if faults and optional is not None:
            risked = self.possible.surveys[level.id]
            unlocked = risked.ground & level.terrain.where("opens_to") & optional
            beside = grown(reached) | (risked.beside & optional)
            reached = reached | (risked.reached & optional)
            faults = list(_out_of_reach(level, ground | unlocked, reached, beside, risked.worked))
        yield from faults
        yield from misplaced(level)


def goals_of(level: Level) -> Mask:
    """The stairs, the prize, and whoever carries it."""
    piles = [*level.items.items(), *((monster.cell, monster.pack) for monster in level.monsters)]
    prizes = [cell for cell, pile in piles if any(item.kind.wins for item in pile)]
    return level.terrain.where("stairs") | level.grid.mask_of(prizes)


def _out_of_reach(
    level: Level, ground: Mask, reached: Mask, beside: Mask, plates: list[Cell]
) -> Iterator[Fault]:
    """The ledge of one of the `plates` is no fault: it is there to be thrown at."""
    terrain, grid = level.terrain, level.grid
    for cell in grid.cells_where(terrain.where("key") & ~ground):
        yield Fault(cell, f"{terrain.at(cell).id} has no key that is sure to be found before it")
    for cell in grid.cells_where(terrain.where("stairs") | terrain.where("sells")):
        if not (reached if terrain.at(cell).stairs else beside).item(cell):
            yield Fault(cell, f"{terrain.at(cell).id} cannot be reached")
    for cell, pile in level.items.items():
        under = terrain.at(cell)
        can_lie = under.walkable or under.signals_to
        if can_lie and not (beside if under.on_take else reached).item(cell):
            cause = "cannot be reached, or not after every fire and trap"
            yield Fault(cell, f"{pile[0].kind.id} {cause}")
    stranded = ground & ~reached
    if ledges := [cell for cell in plates if stranded.item(cell)]:
        stranded &= steps_from(grid.mask_of(ledges), stranded) == UNREACHED
    for _ in range(MAX_AREAS):
        if not stranded.any():
            return
        cell = int(stranded.argmax())
        area = steps_from(grid.mask_of([cell]), stranded) != UNREACHED
        stranded &= ~area
        size = np.count_nonzero(area)
        yield Fault(cell, f"an area of {size} is cut off, now or after every fire and trap")


def misplaced(level: Level) -> Iterator[Fault]:
    """The items and monsters that are somewhere that they cannot be."""
    for cell, pile in level.items.items():
        if not ((ground := level.terrain.at(cell)).walkable or ground.signals_to):
            yield Fault(cell, f"{pile[0].kind.id} is inside {ground.id}")
    for monster in level.monsters:
        ground, kind = level.terrain.at(monster.cell), monster.kind
        if not ground.walkable or (ground.hazard and not kind.flies and ground not in kind.at_home):
            yield Fault(monster.cell, f"{kind.id} is inside {ground.id}")
