"""A remembered level, fitted to any space. Half blocks give each console cell two square dots."""

from fractions import Fraction
from math import ceil

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.engine.widgets import Rect
from roguelike.model.level import Level
from roguelike.ui import theme

WALL: Colour = (112, 104, 122)
FLOOR: Colour = (40, 40, 54)
DOOR: Colour = (190, 135, 70)
LARGEST_ZOOM = 3  # Dots to a cell's side.
HALF = Fraction(1, 2)


class Minimap:
    def __init__(self, level: Level, area: Rect) -> None:
        self.level = level
        extent = level.known | level.grid.mask_of(list(level.remembered_items))
        extent = extent if extent.any() else level.terrain.inner
        ys, xs = (np.flatnonzero(extent.any(axis)) for axis in (1, 0))
        self.box = slice(int(ys[0]), int(ys[-1]) + 1), slice(int(xs[0]), int(xs[-1]) + 1)
        height, width = level.known[self.box].shape
        self.zoom = min(
            Fraction(area.width, width), Fraction(2 * area.height, height), Fraction(LARGEST_ZOOM)
        )
        columns, rows = ceil(width * self.zoom), ceil(height * self.zoom / 2)
        x, y = area.x + (area.width - columns) // 2, area.y + (area.height - rows) // 2
        self.area = Rect(x, y, columns, rows)

    def place_of(self, cell: Cell) -> tuple[int, int]:
        """Return where a map cell is on the console."""
        x, y = self.level.grid.xy(cell)
        across = int((x - self.box[1].start + HALF) * self.zoom)
        down = int((y - self.box[0].start + HALF) * self.zoom / 2)
        return self.area.x + across, self.area.y + down

    def draw(self, console: Console) -> None:
        """Draw the terrain."""
        x, y, columns, rows = self.area
        dots, cells = self._dots(), console.rgb[y : y + rows, x : x + columns]
        cells["ch"], cells["fg"], cells["bg"] = ord("▀"), dots[0::2], dots[1::2]
        cells["ch"][(dots[0::2] == dots[1::2]).all(axis=2)] = ord(" ")

    def _dots(self) -> NDArray[np.uint8]:
        """Where cells share a dot, open ground wins, so that no passage is lost."""
        level = self.level
        kinds = level.terrain.content.terrain_kinds
        ranked = sorted(range(len(kinds)), key=lambda index: _rank(kinds[index]))
        colours = np.array([theme.VOID, *(_colour(kinds[index]) for index in ranked)], np.uint8)
        ranks = (np.argsort(ranked) + 1).take(level.memory.indexes[self.box])
        ranks = np.pad(ranks * level.known[self.box], (0, 1))  # For a half-empty last row.
        for axis, dots in enumerate((2 * self.area.height, self.area.width)):
            starts = np.arange(dots) * self.zoom.denominator // self.zoom.numerator
            ranks = np.maximum.reduceat(ranks, starts.clip(max=ranks.shape[axis] - 1), axis)
        return np.asarray(colours[ranks])


def _rank(kind: TerrainKind) -> int:
    return 3 if kind.opens_to else 2 if kind.hazard else int(kind.walkable)


def _colour(kind: TerrainKind) -> Colour:
    if kind.opens_to or kind.closes_to:
        return DOOR
    if not kind.walkable:
        return WALL
    return kind.background if kind.hazard or kind.layer != "ground" else FLOOR
