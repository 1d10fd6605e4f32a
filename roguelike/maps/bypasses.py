"""Finding locks and gates that can be walked round, since a step may pass between two walls."""

from collections.abc import Iterator

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask
from roguelike.model.level import Level

WITHIN = 32  # How far from a lock to look for the gap.
MOST_LOCKS = 2000


def bypassed_locks(level: Level, outside: Mask | None = None) -> Iterator[tuple[Cell, Cell]]:
    """Each lock whose sides only a diagonal step joins, with the cell that the step is from.

    A vault's `outside` counts as open ground.
    """
    terrain, grid = level.terrain, level.grid
    walkable = terrain.where("walkable")
    barriers = terrain.where("key") | (terrain.where("signals_to") & ~walkable)
    ground = terrain.where("passable") | (walkable & ~terrain.where("swallows"))
    if outside is not None:
        ground |= outside
    for lock in grid.cells_where(barriers)[:MOST_LOCKS]:
        box = grid.around(lock, WITHIN)
        sides = [lock + step for step in (-1, 1, -grid.width, grid.width)]
        places = [grid.within(box, side) for side in sides if ground.item(side)]
        for index, place in enumerate(places[:-1]):
            start = np.zeros(ground[box].shape, np.bool_)
            start[place] = True
            square = _joined_squarely(start, ground[box])
            others = [other for other in places[index + 1 :] if not square[other]]
            steps = steps_from(square, ground[box]) if others else None
            if steps is not None and (near := [o for o in others if steps[o] != UNREACHED]):
                start[place], start[near[0]] = False, True
                back = np.where(square, steps_from(start, ground[box]), UNREACHED)
                yield lock, grid.cells_where(back == back.min(), box)[0]
                break


def _joined_squarely(start: Mask, ground: Mask) -> Mask:
    """The ground that can be reached with no diagonal step."""
    return np.asarray(steps_from(start, ground, diagonals=False) != UNREACHED)
