"""Symmetric lines of sight."""

import tcod.constants
from tcod.cffi import lib

from roguelike.base.geometry import Box, Cell, Grid, Mask
from roguelike.base.tcod_map import IN_VIEW, TRANSPARENT, tcod_map

_ALGORITHM = tcod.constants.FOV_SYMMETRIC_SHADOWCAST


def field_of_view(grid: Grid, clear: Mask, cell: Cell, radius: int) -> tuple[Box, Mask]:
    """What is in line from `cell`, as a mask over just the box that the radius can reach."""
    box = grid.around(cell, radius)
    return box, in_line_of(clear[box], grid.within(box, cell), radius)


def in_line_of(clear: Mask, index: tuple[int, int], radius: int) -> Mask:
    """The same, for an array that is cropped already.

    This is `tcod.map.compute_fov`, which takes longer to set up its arguments than to run.
    """
    (area, cells), (y, x) = tcod_map(clear, TRANSPARENT), index
    if lib.TCOD_map_compute_fov(area, x, y, radius + 1, True, _ALGORITHM) < 0:  # It is exclusive.
        raise ValueError(f"{index} is outside an array of {clear.shape}")
    return cells[..., IN_VIEW]
