"""Maps of terrain kinds: the real one, and the one that the hero remembers."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Grid, Mask
from roguelike.content.catalogue import Content
from roguelike.content.kinds import TerrainKind


class KindMap:
    """A terrain kind for each cell, as an array of positions in `content.terrain_kinds`."""

    def __init__(self, content: Content, indexes: NDArray[np.uint8]) -> None:
        self.content = content
        self.indexes = np.ascontiguousarray(indexes)
        self.grid = Grid(indexes.shape[1], indexes.shape[0])
        # A memoryview reads one cell several times faster than numpy does.
        self._flat = self.indexes.reshape(-1).data
        self._kinds = content.terrain_kinds

    def at(self, cell: Cell) -> TerrainKind:
        return self._kinds[self._flat[cell]]

    def where(self, key: str, box: Box | None = None) -> Mask:
        """Where the terrain has `key` set, such as "wet"."""
        return self.content.terrain_flags(key).take(self.indexes[box] if box else self.indexes)

    def passable(self) -> Mask:
        """Where a route may lead: closed doors count, and fire does not."""
        return (self.where("walkable") | self.where("opens_to")) & ~self.where("aflame")


class Terrain(KindMap):
    """The real terrain, with what the rules ask of it most often kept up to date."""

    def __init__(self, content: Content, indexes: NDArray[np.uint8]) -> None:
        super().__init__(content, indexes)
        self.transparent = self.where("transparent")
        self.routes = self.passable()
        self.routes_at = self.routes.reshape(-1).data
        self.routes_version = 0
        self.fading = dict.fromkeys(self.grid.cells_where(self.where("fades_to")))
        self.changed: list[Cell] = []  # Since the light was last worked out.

    def set(self, cell: Cell, kind: TerrainKind) -> None:
        self._flat[cell] = self.content.terrain_index[kind]
        self.transparent.flat[cell] = kind.transparent
        passable = (kind.walkable or bool(kind.opens_to)) and not kind.aflame
        if passable != self.routes_at[cell]:
            self.routes.flat[cell] = passable
            self.routes_version += 1
        if kind.fades_to:
            self.fading[cell] = None
        else:
            self.fading.pop(cell, None)
        self.changed.append(cell)
