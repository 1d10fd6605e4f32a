"""A remembered level, fitted to any space. Half blocks give each console cell two square dots."""

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.model.level import Level
from roguelike.ui import theme
from roguelike.ui.layout import Rect

WALL: Colour = (112, 104, 122)
FLOOR: Colour = (40, 40, 54)
DOOR: Colour = (190, 135, 70)
LARGEST_ZOOM = 2  # Dots to a cell's side: the size of the map in play.


class Minimap:
    def __init__(self, level: Level, area: Rect) -> None:
        self.level = level
        extent = level.known | level.grid.mask_of(list(level.remembered_items))
        ys, xs = (np.flatnonzero(extent.any(axis)) for axis in (1, 0))
        self.box = slice(int(ys[0]), int(ys[-1]) + 1), slice(int(xs[0]), int(xs[-1]) + 1)
        height, width = level.known[self.box].shape
        # Only one of these is ever above 1.
        self.zoom = max(min(area.width // width, 2 * area.height // height, LARGEST_ZOOM), 1)
        self.shrink = max(-(-width // area.width), -(-height // (2 * area.height)))
        columns = -(-width * self.zoom // self.shrink)
        rows = -(-height * self.zoom // (2 * self.shrink))
        x, y = area.x + (area.width - columns) // 2, area.y + (area.height - rows) // 2
        self.area = Rect(x, y, columns, rows)

    def place_of(self, cell: Cell) -> Rect:
        x, y = self.level.grid.xy(cell)
        across = (x - self.box[1].start) * self.zoom // self.shrink
        down = (y - self.box[0].start) * self.zoom // (2 * self.shrink)
        return Rect(self.area.x + across, self.area.y + down, self.zoom, 1)

    def draw(self, console: Console) -> None:
        x, y, columns, rows = self.area
        dots, cells = self._dots(), console.rgb[y : y + rows, x : x + columns]
        cells["ch"], cells["fg"], cells["bg"] = ord("▀"), dots[0::2], dots[1::2]
        cells["ch"][(dots[0::2] == dots[1::2]).all(axis=2)] = ord(" ")

    def _dots(self) -> NDArray[np.uint8]:
        """Where cells share a dot, open ground wins, so that no passage is lost."""
        level, side = self.level, self.shrink
        kinds = level.terrain.content.terrain_kinds
        ranked = sorted(range(len(kinds)), key=lambda index: _rank(kinds[index]))
        colours = np.array([theme.VOID, *(_colour(kinds[index]) for index in ranked)], np.uint8)
        ranks = (np.argsort(ranked) + 1).take(level.memory.indexes[self.box])
        ranks = (ranks * level.known[self.box]).repeat(self.zoom, 0).repeat(self.zoom, 1)
        height, width = 2 * self.area.height, self.area.width
        padded = np.zeros((height * side, width * side), np.intp)
        padded[: ranks.shape[0], : ranks.shape[1]] = ranks
        return np.asarray(colours[padded.reshape(height, side, width, side).max(axis=(1, 3))])


def _rank(kind: TerrainKind) -> int:
    return 3 if kind.opens_to else 2 if kind.hazard else int(kind.walkable)


def _colour(kind: TerrainKind) -> Colour:
    if kind.opens_to or kind.closes_to:
        return DOOR
    if not kind.walkable:
        return WALL
    return kind.background if kind.hazard or kind.layer != "ground" else FLOOR
