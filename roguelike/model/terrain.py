"""Maps of terrain kinds: the real one, and the one that the hero remembers.

The real one is three stacked arrays: ground, liquid and surface. Each holds positions in
`content.terrain_kinds`, where 0 is `nothing`. The topmost kind on a cell decides how it behaves: a
bridge over a chasm is a bridge, until it burns away.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.distance import Routes
from roguelike.base.geometry import Box, Cell, Grid, Mask, union
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.terrain import GAS, GROUND, LIQUID, SURFACE, TerrainKind

Kinds: TypeAlias = NDArray[np.uint8]
Cells: TypeAlias = NDArray[np.intp] | Sequence[Cell]
Density: TypeAlias = NDArray[np.int32]

GAS_FELT = 100  # Thinner than this, a gas does nothing.
GAS_THICK = 300  # From this on, one that is not transparent blocks sight.
GAS_PLACED = 2000  # What a map puts on a cell.


def solid(content: Content, shape: tuple[int, ...], kind: TerrainKind) -> Kinds:
    """Layers that are all of one kind of ground."""
    layers = np.zeros((3, *shape), np.uint8)
    layers[GROUND] = content.terrain_index[kind]
    return layers


def topmost(layers: Kinds) -> Kinds:
    """The kind that shows on each cell."""
    ground, liquid, surface = layers
    return np.asarray(np.where(surface, surface, np.where(liquid, liquid, ground)))


def paint(
    content: Content, layers: Kinds, where: Any, kind: TerrainKind, floor: TerrainKind
) -> None:
    """Make `kind` topmost on `where`, which is any numpy index into one layer.

    A liquid or surface needs something to lie on: it turns a wall into `floor`, and brings its
    usual `under` with it where there is no liquid yet.
    """
    index = content.terrain_index
    if kind.height > GROUND:
        ground = layers[GROUND][where]
        layers[GROUND][where] = np.where(
            content.terrain_flags("bare")[ground], ground, index[floor]
        )
    if kind.under:
        below = layers[kind.under.height]
        keep = below[where] if kind.under.height == LIQUID else 0
        below[where] = np.where(keep, keep, index[kind.under])
    layers[kind.height][where] = index[kind]
    for above in range(kind.height + 1, SURFACE + 1):
        layers[above][where] = 0


@lru_cache(maxsize=1024)
def _gait(content: Content, actor: ActorKind, bold: bool) -> Mask:
    """For each kind of terrain: whether such a monster would cross it."""
    return np.array([kind.is_route_for(actor, bold) for kind in content.terrain_kinds])


@lru_cache(maxsize=1024)
def _kinds_with(content: Content, key: str) -> list[int]:
    return [index for index, kind in enumerate(content.terrain_kinds) if getattr(kind, key)]


class KindMap:
    """One terrain kind for each cell, as an array of positions in `content.terrain_kinds`."""

    def __init__(self, content: Content, indexes: Kinds) -> None:
        self.content = content
        self.indexes = np.ascontiguousarray(indexes)
        self.grid = Grid(indexes.shape[1], indexes.shape[0])
        # A memoryview reads one cell several times faster than numpy does.
        self._flat = self.indexes.reshape(-1).data
        self._kinds = content.terrain_kinds

    def at(self, cell: Cell) -> TerrainKind:
        """The kind on a cell."""
        return self._kinds[self._flat[cell]]

    def where(self, key: str, box: Box | None = None) -> Mask:
        """Where the terrain has `key` set, such as "wet"."""
        return self.content.terrain_flags(key).take(self.indexes[box] if box else self.indexes)

    def has(self, key: str) -> bool:
        """Whether any of the terrain has `key` set."""
        present = self.indexes.tobytes()
        return any(kind in present for kind in _kinds_with(self.content, key))

    def cells_with(self, key: str) -> list[Cell]:
        """The cells of `where`, in order. For what is rare, a search of the bytes is quicker."""
        find, cells = self.indexes.tobytes().find, []
        for kind in _kinds_with(self.content, key):
            cell = -1
            while (cell := find(kind, cell + 1)) >= 0:
                cells.append(cell)
        return sorted(cells)


class Terrain(KindMap):
    """The real terrain. `at` and `where` speak of the topmost layer."""

    def __init__(
        self, content: Content, layers: Kinds, wall: TerrainKind, floor: TerrainKind
    ) -> None:
        super().__init__(content, topmost(layers))
        self.layers = np.ascontiguousarray(layers)
        self.wall, self.floor = wall, floor  # The level's own stone.
        self.gases: dict[TerrainKind, Density] = {}

        # The rest follows from those. It is kept up to date, because it is asked for so often.
        self.transparent = self.where("transparent")  # To light.
        self.clear = self.transparent.copy()  # To sight, which smoke blocks as well.
        self.routes = self.where("passable")
        self.has_machinery = bool(self.where("is_machine").any())  # Or has had.
        self.draughty = bool(content.terrain_flags("blows").take(self.layers[GROUND]).any())
        self.has_beams = bool(self.where("casts").any())  # Or ever had. Monsters may cast them.
        self._routes_by_kind: dict[ActorKind, Routes] = {}
        self._bold_routes_by_kind: dict[ActorKind, Routes] = {}
        self._routes_by_gait: dict[bytes, Routes] = {}
        self.inner = np.zeros(self.grid.shape, np.bool_)
        self.inner[1:-1, 1:-1] = True
        self.digest = self._digest(np.arange(self.indexes.size), self.indexes.reshape(-1))
        # What has changed, so that a quiet level costs nothing to keep.
        self.restless: Box | None = self.grid.whole  # Where terrain may yet react.
        self.restless_gas = True
        self.stale_glow: Box | None = self.grid.whole
        self.stale_lamps: Box | None = self.grid.whole
        self.stale_sight = True
        self.warmable = bool(self.where("minds_heat").any())  # Whether heat has ever mattered.
        self.unsettled: list[Cell] = []  # Where the ground has yet to act on what is on it.

    def routes_for(self, actor: ActorKind, bold: bool = False) -> Routes:
        """Where a kind of monster may go. Kinds that cross the same terrain share the maps."""
        known = self._bold_routes_by_kind if bold else self._routes_by_kind
        if (routes := known.get(actor)) is None:
            gait = _gait(self.content, actor, bold)
            if gait.tobytes() not in self._routes_by_gait:
                self._routes_by_gait[gait.tobytes()] = Routes(self.grid, gait.take(self.indexes))
            routes = known[actor] = self._routes_by_gait[gait.tobytes()]
        return routes

    def stack_at(self, cell: Cell) -> list[TerrainKind]:
        """Every kind on a cell, from the ground up, gases included."""
        column = self.layers.reshape(3, -1)[:, cell].tolist()
        return [self._kinds[index] for index in column if index] + self.gases_at(cell)

    def gases_at(self, cell: Cell) -> list[TerrainKind]:
        """The gases that are thick enough on a cell to be felt."""
        return [gas for gas, density in self.gases.items() if density.item(cell) >= GAS_FELT]

    def set(self, cell: Cell, kind: TerrainKind) -> None:
        """Replace what is topmost on one cell."""
        self.change([cell], self.content.terrain_index[kind])

    def transform(self, cells: Cells, key: str, replacing: bool = True) -> None:
        """Turn those cells that have a `key`, such as "burns_to", into what it names."""
        cells = np.asarray(cells, np.intp)
        before = self.indexes.take(cells)
        able = self.content.terrain_flags(key).take(before)
        self.change(cells[able], self.content.terrain_links(key).take(before[able]), replacing)

    def change(self, cells: Cells, kinds: Kinds | int, replacing: bool = True) -> None:
        """Make `kinds` topmost: in place of what was, or else on top of it where they fit."""
        cells, content = np.asarray(cells, np.intp), self.content
        inner = self.inner.take(cells)  # The border is never breached, whatever it is made of.
        cells, kinds = cells[inner], np.broadcast_to(kinds, inner.shape)[inner]
        if not len(cells):
            return
        heights, each = content.terrain_numbers("height"), np.arange(len(cells))
        layers = self.layers.reshape(3, -1)
        stacks, before = layers[:, cells], self.indexes.take(cells)
        if replacing:
            old = heights.take(before)
            stacks[old, each] = np.where(old == GROUND, content.terrain_index[self.floor], 0)
        new = heights.take(kinds)
        stacks[new, each] = kinds
        layers[:, cells] = stacks = stacks * (np.arange(GAS)[:, None] <= new)
        self._note_change(cells, before, topmost(stacks))

    def add_gas(self, cells: Cells, gas: TerrainKind, amount: Density | int) -> None:
        """Add so much gas to each cell."""
        if gas not in self.gases:
            self.gases[gas] = np.zeros(self.grid.shape, np.int32)
            self.gases = dict(sorted(self.gases.items(), key=lambda entry: entry[0].id))
        self.gases[gas].reshape(-1)[np.asarray(cells, np.intp)] += amount
        self.note_gas()

    def note_gas(self) -> None:
        """Mark gas and sight as out of date. Call it after changing any gas."""
        self.restless_gas = self.stale_sight = True

    def update_clear(self) -> None:
        """Work out again what blocks sight, smoke included."""
        self.clear[:] = self.transparent
        for gas, density in self.gases.items():
            if not gas.transparent:
                self.clear &= density < GAS_THICK

    def _note_change(self, cells: NDArray[np.intp], before: Kinds, after: Kinds) -> None:
        flags, box = self.content.terrain_flags, self.grid.bounds(cells)
        self.indexes.put(cells, after)
        self.unsettled += cells.tolist()
        self.digest += self._digest(cells, after) - self._digest(cells, before)
        transparent, passable = flags("transparent").take(after), flags("passable").take(after)
        lamps = flags("light").take(before) | flags("shines").take(after)
        if (lamps | (transparent != self.transparent.take(cells))).any():
            self.transparent.put(cells, transparent)
            self.stale_lamps = union(self.stale_lamps, box)
            self.has_beams |= bool(flags("casts").take(after).any())
        self.routes.put(cells, passable)
        self.warmable = self.warmable or bool(flags("minds_heat").take(after).any())
        self.has_machinery = self.has_machinery or bool(flags("is_machine").take(after).any())
        self.draughty = self.draughty or bool(flags("blows").take(after).any())
        for gait, routes in self._routes_by_gait.items():
            routes.update(cells, np.frombuffer(gait, np.bool_).take(after))
        self.restless, self.stale_glow = union(self.restless, box), union(self.stale_glow, box)
        self.note_gas()

    def _digest(self, cells: NDArray[np.intp], kinds: Kinds) -> int:
        """A sum for checksums. It goes by ids, and so survives content being reordered."""
        return int(cells @ self.content.terrain_numbers("id_hash").take(kinds))
