"""A level under construction."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from roguelike.base.dijkstra import steps_from_one
from roguelike.base.geometry import Box, Cell, Grid, Mask
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.regions import Place, Region
from roguelike.content.squads import Squad
from roguelike.content.terrain import GROUND, TerrainKind
from roguelike.mapgen.shapes import IntMap, coordinates, smooth_noise, squared_distances
from roguelike.maps.legend import Contents
from roguelike.maps.reach import always_passable
from roguelike.maps.reading import MapFile
from roguelike.model.terrain import KindMap, Kinds, paint, solid, topmost
from roguelike.model.wiring import Frame

SAFE_DISTANCE = 8  # No monster starts so near the entrance.


class GenerationError(Exception):
    """This attempt at a level cannot be completed, so another is needed."""


class LevelPlan:
    """A level's terrain while it is generated, and what each step leaves for the later ones."""

    def __init__(self, content: Content, place: Place, grid: Grid, rng: Stream) -> None:
        self.content, self.place, self.grid, self.rng = content, place, grid, rng
        self.depth, self.region = place.depth, place.region
        self.guarded = self.region.is_guarded_at(place.depth) and not place.climb
        self.layers = solid(content, grid.shape, self.region.wall)  # Change it only by painting.
        self.top = KindMap(content, self.layers[GROUND].copy())
        self._cells = np.arange(grid.width * grid.height).reshape(grid.shape)
        self.ys, self.xs = coordinates(grid.shape)
        self.inner = self.blank()
        self.inner[1:-1, 1:-1] = True

        self.entrance: Cell | None = None
        self.exit: Cell | None = None  # Where the way down, or the prize, is.
        self.forks: dict[Cell, Region] = {}  # The ways down, if there is a choice.
        self.signs: dict[Cell, str] = {}
        self.absent: frozenset[ActorKind] = frozenset()  # Monsters that it may not have.
        self.arena = place.region.arena  # Or the one that the seed has dealt in its place.
        self.named: ActorKind | None = None  # Who is to be met on it.
        self.centrepieces: list[str] = []
        self.landmark: Squad | None = None  # The one of its depth that the seed has dealt.
        self.door_chance = 0
        self.lamps: list[Cell] = []  # On the way home, the hero's own.
        self.tunnels = self.blank()
        self.reserved = self.blank()  # Vaults and secret passages, which no later step touches.
        self.in_vaults = self.blank()  # Where loot may be risky to get, or need a trick.
        self.kept_clear = self.blank()  # Floor in front of a vault or stairs, or under a squad.
        self.landmarks = self.blank()  # What a vault had better not be built over.
        self.posts: list[tuple[Cell, Squad]] = []  # Where each squad's leader will stand.
        self.vaults: dict[str, Box] = {}
        self.contents: list[tuple[Cell, Contents]] = []  # The vaults' monsters, items and gases.
        self.wired: list[tuple[MapFile, Frame, list[tuple[int, int, Contents]]]] = []  # Each vault.

    def blank(self) -> Mask:
        """A mask of no cells."""
        return np.zeros(self.grid.shape, np.bool_)

    def paint(self, where: Any, kind: TerrainKind) -> None:
        """Put terrain on the map. `where` is any numpy index into it."""
        self.paint_cells(self._cells[where], kind)

    def paint_cells(self, cells: list[Cell] | NDArray[np.intp], kind: TerrainKind) -> None:
        """Put terrain on these cells."""
        cells = np.asarray(cells)
        if cells.size:
            paint(self.content, self.layers.reshape(3, -1), cells, kind, self.region.floor)
            self.top.indexes.put(cells, self.content.terrain_index[kind])

    def paste(self, site: Box, layers: Kinds, body: Mask) -> None:
        """Copy the `body` of a smaller map's layers into a box."""
        np.copyto(self.layers[:, site[0], site[1]], layers, where=body)
        np.copyto(self.top.indexes[site], topmost(layers), where=body)

    def where(self, key: str) -> Mask:
        """The cells whose topmost terrain has this property."""
        return self.top.where(key)

    def holds(self, kind: TerrainKind) -> Mask:
        """The cells whose topmost terrain is of this kind."""
        return np.equal(self.top.indexes, self.content.terrain_index[kind])

    def steps_from(self, cell: Cell, over: Mask | None = None) -> IntMap:
        """Steps from a cell to each other, or `UNREACHED`: `over` some cells, or all passable."""
        start = self.grid.within(self.grid.whole, cell)
        return steps_from_one(start, self.where("passable") if over is None else over)

    def ground(self) -> Mask:
        """The cells outside vaults that stay safe to cross, whatever burns or fires."""
        return always_passable(self.content, self.layers) & ~self.reserved

    def noise(self, scale: int) -> IntMap:
        """Smooth noise from 0 to 99, with peaks about `scale` cells apart."""
        return smooth_noise(self.rng, self.grid.shape, scale)

    def squared_distances(self, x: int, y: int) -> IntMap:
        """Each cell's squared distance from a point."""
        return squared_distances(self.grid.shape, x, y)

    def random_mask(self, percent: int) -> Mask:
        """A mask that has each cell with this chance."""
        return self.rng.percents(self.grid.shape) < percent

    def pick(self, mask: Mask) -> Cell:
        """A random cell of the mask. Raises GenerationError if it has none."""
        cells = mask.ravel().nonzero()[0]
        if not len(cells):
            raise GenerationError("there is no room for something that every level needs")
        return int(cells[self.rng.below(len(cells))])

    def spread(self, mask: Mask, count: int, apart: int) -> list[Cell]:
        """Up to `count` random cells of the mask, with more than `apart` steps between them."""
        mask, cells = mask.copy(), list[Cell]()
        while len(cells) < count and np.count_nonzero(mask):
            cells.append(self.pick(mask))
            mask[self.grid.around(cells[-1], apart)] = False
        return cells
