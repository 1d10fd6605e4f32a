"""A level under construction."""

import numpy as np

from roguelike.base.geometry import Box, Cell, Grid, Mask
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.regions import Region
from roguelike.content.terrain import TerrainKind
from roguelike.model.layers import Kinds, paint, solid, topmost


class Plan:
    def __init__(self, content: Content, region: Region, grid: Grid, rng: Stream) -> None:
        self.content = content
        self.region = region
        self.grid = grid
        self.rng = rng
        self.layers = solid(content, grid.shape, region.wall)
        self.entrance: Cell | None = None

    def paint(self, where: Mask | Box | tuple[int, int], kind: TerrainKind | str) -> None:
        kind = self.content.terrain[kind] if isinstance(kind, str) else kind
        paint(self.content, self.layers, where, kind, self.region.floor)

    @property
    def indexes(self) -> Kinds:
        return topmost(self.layers)

    def paint_cell(self, cell: Cell, kind: TerrainKind | str) -> None:
        self.paint(divmod(cell, self.grid.width), kind)

    def where(self, key: str) -> Mask:
        return self.content.terrain_flags(key).take(self.indexes)

    def holds(self, kind: TerrainKind) -> Mask:
        return np.equal(self.indexes, self.content.terrain_index[kind])

    def mask_of(self, cell: Cell) -> Mask:
        mask = np.zeros(self.grid.shape, np.bool_)
        mask.flat[cell] = True
        return mask


def neighbour_counts(mask: Mask) -> np.ndarray[tuple[int, ...], np.dtype[np.uint8]]:
    """For each cell, how many of the nine cells around and including it are set."""
    cells = mask.view(np.uint8)
    tall = cells.copy()
    tall[1:] += cells[:-1]
    tall[:-1] += cells[1:]
    counts = tall.copy()
    counts[:, 1:] += tall[:, :-1]
    counts[:, :-1] += tall[:, 1:]
    return counts
