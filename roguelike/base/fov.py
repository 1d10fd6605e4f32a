"""Symmetric lines of sight."""

import numpy as np
import tcod.constants
from tcod.cffi import ffi, lib

from roguelike.base.geometry import Box, Cell, Grid, Mask

_ALGORITHM = tcod.constants.FOV_SYMMETRIC_SHADOWCAST


def field_of_view(grid: Grid, clear: Mask, cell: Cell, radius: int) -> tuple[Box, Mask]:
    """What is in line from `cell`, as a mask over just the box that the radius can reach."""
    box = grid.around(cell, radius)
    return box, in_line_of(clear[box], grid.within(box, cell), radius)


def in_line_of(clear: Mask, index: tuple[int, int], radius: int) -> Mask:
    """The same, for an array that is cropped already.

    This is `tcod.map.compute_fov`, which takes longer to set up its arguments than to run.
    """
    (height, width), (y, x) = clear.shape, index
    cells = np.empty((height, width, 3), np.bool_)  # Transparent, walkable and in view.
    cells[..., 0] = clear
    buffer = ffi.from_buffer("struct TCOD_MapCell*", cells)
    area = ffi.new("struct TCOD_Map*", (width, height, width * height, buffer))
    if lib.TCOD_map_compute_fov(area, x, y, radius + 1, True, _ALGORITHM) < 0:  # It is exclusive.
        raise ValueError(f"{x},{y} is outside a field of view of {width}x{height}")
    return cells[..., 2]
