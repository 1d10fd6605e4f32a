"""Where draughts lead: the lanes themselves, who is upwind of whom, and the gas that they move.

Each function reads the map that it is given, so it serves for the true level or the remembered one.
"""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Mask
from roguelike.model.terrain import Density, KindMap

REACH = 3  # Cells that a draught carries sparks, and gas in one turn.


def wind_at(terrain: KindMap, cell: Cell) -> int:
    """The offset to the next cell downwind, or 0 in still air."""
    way = terrain.at(cell).blows
    return terrain.grid.offsets[way] if way else 0


def downwind(terrain: KindMap, cell: Cell, reach: int = REACH) -> list[Cell]:
    """The cells of draught to which the air on a cell goes, nearest first."""
    cells: list[Cell] = []
    while len(cells) < reach and (wind := wind_at(terrain, cell)):
        cell += wind
        if cell in cells or not terrain.at(cell).blows:
            break
        cells.append(cell)
    return cells


def upwind(terrain: KindMap, cell: Cell, reach: int = REACH) -> list[Cell]:
    """The cells of its own lane from which the air on a cell comes, nearest first."""
    wind, cells = wind_at(terrain, cell), list[Cell]()
    while wind and len(cells) < reach and wind_at(terrain, cell := cell - wind) == wind:
        cells.append(cell)
    return cells


def stands(terrain: KindMap, cell: Cell, side: str, of: Cell, reach: int) -> bool:
    """Whether a cell is on that `side` of another, "upwind" or "downwind", and within reach."""
    first, second = (cell, of) if side == "upwind" else (of, cell)
    return second in downwind(terrain, first, reach)


def lanes(terrain: KindMap, cells: list[Cell]) -> list[Cell]:
    """The whole of each lane that has one of the cells: all that is joined to it and alike."""
    found = [cell for cell in cells if terrain.at(cell).blows]
    seen, width = set(found), terrain.grid.width
    for cell in found:
        for near in (cell - width, cell + 1, cell + width, cell - 1):
            if near not in seen and terrain.at(near) is terrain.at(cell):
                seen.add(near)
                found.append(near)
    return found


def winds(terrain: KindMap, box: Box) -> NDArray[np.int32]:
    """As `wind_at`, for an array that is cropped to the box."""
    kinds, numbers = terrain.indexes[box], terrain.content.terrain_numbers
    return np.asarray(
        numbers("wind_x").take(kinds) + numbers("wind_y").take(kinds) * kinds.shape[1]
    )


def carried(density: Density, airy: Mask, wind: NDArray[np.int32]) -> Density:
    """Take the gas out of the lanes, and return where it comes down.

    It is shared among the cells that it passes, so that a puff never jumps over anybody.
    """
    landed = np.zeros_like(density)
    cells = np.flatnonzero((wind != 0) & (density != 0))
    aloft = density.take(cells)
    density.put(cells, 0)
    for left in range(REACH if len(cells) else 0, 0, -1):
        ahead = np.clip(cells + wind.take(cells), 0, density.size - 1)
        cells, share = np.where(airy.take(ahead), ahead, cells), aloft // left
        np.add.at(landed.reshape(-1), cells, share)
        aloft = aloft - share
    return landed
