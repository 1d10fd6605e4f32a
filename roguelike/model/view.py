"""Light and sight on a level. All of it follows from the level, so none of it is saved."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Grid
from roguelike.content.kind import Light

SIGHT_RADIUS = 20


class View:
    """`rules/sight.py` fills this in, within `box` only."""

    def __init__(self, grid: Grid) -> None:
        # Red, green and blue are 16-bit lanes of one integer, so that adding a light is one
        # numpy operation, and "is it lit?" one comparison.
        self.light = np.zeros(grid.shape, "<u8")
        self.colours = self.light.view("<u2").reshape(*grid.shape, 4)
        self.lamp_light = np.zeros(grid.shape, "<u8")
        self.glow = np.zeros(grid.shape, "<u8")
        self.in_line = np.zeros(grid.shape, np.bool_)  # Nothing blocks the hero's line of sight.
        self.visible = np.zeros(grid.shape, np.bool_)  # In line, and lit.
        self.in_line_at = self.in_line.reshape(-1).data
        self.visible_at = self.visible.reshape(-1).data
        self.box: Box = (slice(0, 0), slice(0, 0))
        self.origin: Cell | None = None
        self.sources: list[tuple[Cell, Light]] = []
        self.pools: dict[tuple[Cell, Light], tuple[Box, NDArray[np.uint64]]] = {}
        self.eyes = (False, 0)  # Whether the hero was blind, and how far they saw in the dark.
        self.hero_is_lit = False

    def forget(self) -> None:
        self.in_line[self.box] = self.visible[self.box] = False
        self.origin = None
