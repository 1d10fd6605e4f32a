"""Symmetric lines of sight."""

import tcod.constants
import tcod.map

from roguelike.base.geometry import Box, Cell, Grid, Mask


def field_of_view(grid: Grid, clear: Mask, cell: Cell, radius: int) -> tuple[Box, Mask]:
    """What is in line from `cell`, as a mask over just the box that the radius can reach."""
    box = grid.around(cell, radius)
    return box, tcod.map.compute_fov(
        clear[box],
        grid.within(box, cell),
        radius + 1,  # tcod's radius is exclusive.
        algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST,
    )
