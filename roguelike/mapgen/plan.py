"""A level under construction."""

from typing import Any

import numpy as np

from roguelike.base.geometry import Box, Cell, Grid, Mask
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.shapes import IntMap, coordinates, smooth_noise
from roguelike.maps.legend import Contents
from roguelike.maps.reach import always_passable
from roguelike.model.terrain import paint, solid, topmost

SAFE_DISTANCE = 8  # No monster starts so near the entrance.


class GenerationError(Exception):
    """This attempt at a level cannot be completed, so another is needed."""


class LevelPlan:
    def __init__(self, content: Content, place: Place, grid: Grid, rng: Stream) -> None:
        self.content, self.place, self.grid, self.rng = content, place, grid, rng
        self.depth, self.region = place.depth, place.region
        self.guarded = self.region.is_guarded_at(place.depth)
        self.layers = solid(content, grid.shape, self.region.wall)
        self.ys, self.xs = coordinates(grid.shape)
        self.inner = self.blank()
        self.inner[1:-1, 1:-1] = True

        self.entrance: Cell | None = None
        self.exit: Cell | None = None  # Where the way down, or the prize, is.
        self.door_chance = 0
        self.tunnels = self.blank()
        self.reserved = self.blank()  # Vaults and secret passages, which no later step touches.
        self.kept_clear = self.blank()  # Floor in front of a vault or stairs.
        self.landmarks = self.blank()  # What a vault had better not be built over.
        self.vaults: dict[str, Box] = {}
        self.contents: list[tuple[Cell, Contents]] = []  # The vaults' monsters, items and gases.

    def blank(self) -> Mask:
        return np.zeros(self.grid.shape, np.bool_)

    def paint(self, where: Any, kind: TerrainKind) -> None:
        """`where` is any numpy index into the map."""
        paint(self.content, self.layers, where, kind, self.region.floor)

    def paint_cell(self, cell: Cell, kind: TerrainKind) -> None:
        self.paint(divmod(cell, self.grid.width), kind)

    def where(self, key: str) -> Mask:
        return self.content.terrain_flags(key).take(topmost(self.layers))

    def holds(self, kind: TerrainKind) -> Mask:
        return np.equal(topmost(self.layers), self.content.terrain_index[kind])

    def ground(self) -> Mask:
        """What stays safe to cross whatever burns or fires, outside the vaults."""
        return always_passable(self.content, self.layers) & ~self.reserved

    def noise(self, scale: int) -> IntMap:
        """Hills and hollows from 0 to 99, about `scale` cells apart."""
        return smooth_noise(self.rng, self.grid.shape, scale)

    def random_mask(self, percent: int) -> Mask:
        return self.rng.percents(self.grid.shape) < percent

    def pick(self, mask: Mask) -> Cell:
        cells = np.flatnonzero(mask)
        if not len(cells):
            raise GenerationError("there is no room for something that every level needs")
        return int(cells[self.rng.below(len(cells))])

    def spread(self, mask: Mask, count: int, apart: int) -> list[Cell]:
        """Up to `count` random cells of the mask, with more than `apart` steps between them."""
        mask, cells = mask.copy(), list[Cell]()
        while len(cells) < count and mask.any():
            cells.append(self.pick(mask))
            mask[self.grid.around(cells[-1], apart)] = False
        return cells
