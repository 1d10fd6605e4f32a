"""Surrounding: a pack spreads round its prey, where others would queue."""

from roguelike.ai.pursuit import can_enter
from roguelike.base.geometry import Cell, Grid
from roguelike.model.actor import Actor, Mind
from roguelike.model.commands import Step, step_between
from roguelike.model.level import Level


def make_room(level: Level, monster: Actor, foe: Actor) -> Step | None:
    """Slide round the foe, if a packmate behind has no other place from which to strike."""
    grid = level.grid
    open_places = _places(level, monster, foe)
    for cell in grid.neighbours(monster.cell):
        mate = level.occupants.get(cell)
        if not mate or mate.kind is not monster.kind or mate.mind is not Mind.HUNTING:
            continue
        shut_out = all(grid.distance(cell, place) > 1 for place in open_places)
        if shut_out and grid.distance(cell, foe.cell) == 2 and not mate.traits.holds:
            beside = [place for place in open_places if grid.distance(place, monster.cell) == 1]
            if beside:
                return step_between(
                    grid, monster.cell, max(beside, key=lambda c: _gap(grid, c, cell))
                )
    return None


def close_in(level: Level, monster: Actor, foe: Actor) -> Step | None:
    """With the straight way blocked, go round the others towards a free place beside the foe."""
    grid, here = level.grid, monster.cell
    place = min(_places(level, monster, foe), key=lambda c: _gap(grid, c, here), default=None)
    if place is None:
        return None
    ways = [cell for cell in grid.neighbours(here) if can_enter(level, monster, cell)]
    best = min([here, *ways], key=lambda cell: _gap(grid, cell, place))
    return step_between(grid, here, best) if best != here else None


def _places(level: Level, monster: Actor, foe: Actor) -> list[Cell]:
    return [cell for cell in level.grid.neighbours(foe.cell) if can_enter(level, monster, cell)]


def _gap(grid: Grid, start: Cell, end: Cell) -> int:
    dx, dy = grid.delta(start, end)
    return dx * dx + dy * dy
