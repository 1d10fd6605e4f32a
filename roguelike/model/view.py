"""Light and sight on a level, as data."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Grid
from roguelike.content.kind import Light
from roguelike.model.beams import Beams

SIGHT_RADIUS = 20


class View:
    """Light and sight, which `rules/sight.py` fills in within `box`. None of it is saved."""

    stray_marks: tuple[Cell, ...] = ()  # In a copy of what the hero knows: those of the unseen.

    def __init__(self, grid: Grid) -> None:
        # Red, green and blue are 16-bit lanes of one integer, so that adding a light is one
        # numpy operation, and "is it lit?" one comparison.
        self.light = np.zeros(grid.shape, "<u8")
        self.lamp_light = np.zeros(grid.shape, "<u8")
        self.glow = np.zeros(grid.shape, "<u8")
        self.in_line = np.zeros(grid.shape, np.bool_)  # Nothing blocks the hero's line of sight.
        self.visible = np.zeros(grid.shape, np.bool_)  # In line, and lit.
        self.link()
        self.box: Box = (slice(0, 0), slice(0, 0))
        self.origin: Cell | None = None
        self.sources: list[tuple[Cell, Light]] = []
        self.pools: dict[tuple[Cell, Light], tuple[Box, NDArray[np.uint64]]] = {}
        self.eyes = (False, 0)  # Whether the hero was blind, and how far they saw in the dark.
        self.hero_is_lit = False
        self.beams = Beams()

    def link(self) -> None:
        """Make the other views of its arrays: light by lane, and the masks by cell."""
        self.colours = self.light.view("<u2").reshape(*self.light.shape, 4)
        self.in_line_at = self.in_line.reshape(-1).data
        self.visible_at = self.visible.reshape(-1).data

    def forget(self) -> None:
        """Clear what is in sight, so that it is worked out afresh."""
        self.in_line[self.box] = self.visible[self.box] = False
        self.origin = None
