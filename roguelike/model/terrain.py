"""Maps of terrain kinds: the real one, and the one that the hero remembers.

The real one is three stacked arrays: ground, liquid and surface. Each holds positions in
`content.terrain_kinds`, where 0 is `nothing`. The topmost kind on a cell decides how it behaves: a
bridge over a chasm is a bridge, until it burns away.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.distance import Routes
from roguelike.base.geometry import Box, Cell, Grid, Mask, union
from roguelike.content.caching import content_cache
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


@content_cache(maxsize=1024)
def _gait(content: Content, actor: ActorKind, bold: bool) -> Mask:
    """For each kind of terrain: whether such a monster would cross it."""
    return np.array([kind.is_route_for(actor, bold) for kind in content.terrain_kinds])


@content_cache(maxsize=1024)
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
        # A sum for checksums. It goes by ids, and so survives content being reordered.
        hashes = content.terrain_numbers("id_hash").take(self.indexes.reshape(-1))
        self.digest = int(np.arange(self.indexes.size) @ hashes)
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
        self.change([cell], kind)

    def change(self, cells: Cells, kind: TerrainKind, replacing: bool = True) -> None:
        """Make `kind` topmost: in place of what was, or else on top of it where it fits."""
        self._convert(cells, lambda before: kind, replacing)

    def transform(self, cells: Cells, key: str, replacing: bool = True) -> None:
        """Turn those cells that have a `key`, such as "burns_to", into what it names."""
        self._convert(cells, attrgetter(key), replacing)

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

    def update_clear(self) -> bool:
        """Work out again what blocks sight, smoke included. Returns whether that has changed."""
        clear = self.transparent
        for gas, density in self.gases.items():
            if not gas.transparent:
                clear = clear & (density < GAS_THICK)
        changed = clear.tobytes() != self.clear.tobytes()
        self.clear[:] = clear
        return changed

    def _convert(
        self, cells: Cells, becomes: Callable[[TerrainKind], TerrainKind | None], replacing: bool
    ) -> None:
        """Cells of one kind change together, so a forest fire costs little more than a door."""
        index, given = self.content.terrain_index, np.asarray(cells, np.intp)
        inside = given[self.inner.take(given)]  # The border is never breached.
        groups = {top: alike for top, alike in self._by_kind(inside) if becomes(self._kinds[top])}
        changing = np.zeros(len(self._kinds), np.bool_)
        changing[list(groups)] = True
        self.unsettled += inside[changing.take(self.indexes.take(inside))].tolist()
        for top, alike in groups.items():
            before = self._kinds[top]
            kind = becomes(before) or before
            if replacing:
                self.layers[before.height].put(alike, 0 if before.height else index[self.floor])
            for height in range(kind.height, GAS):
                self.layers[height].put(alike, index[kind] if height == kind.height else 0)
            # What turns to `nothing` uncovers whatever lay beneath.
            shown = index[kind] or topmost(self.layers.reshape(3, -1)[:, alike])
            self.indexes.put(alike, shown)
            for after, same in [(shown, alike)] if index[kind] else self._by_kind(alike):
                self._note_change(same, before, self._kinds[after])

    def _by_kind(self, cells: NDArray[np.intp]) -> list[tuple[int, NDArray[np.intp]]]:
        tops = self.indexes.take(cells)
        return [(top, cells[tops == top]) for top in dict.fromkeys(tops.tobytes())]

    def _note_change(
        self, cells: NDArray[np.intp], before: TerrainKind, after: TerrainKind
    ) -> None:
        box, index = self.grid.bounds(cells), self.content.terrain_index
        self.digest += int(cells.sum()) * (after.id_hash - before.id_hash)
        shadows_move = before.transparent != after.transparent
        if shadows_move:
            self.transparent.put(cells, after.transparent)
        if shadows_move or before.light or after.shines:
            self.stale_lamps = union(self.stale_lamps, box)
        if shadows_move or before.glow != after.glow:
            self.stale_glow = union(self.stale_glow, box)
        if before.passable != after.passable:
            self.routes.put(cells, after.passable)
        for gait, routes in self._routes_by_gait.items():
            if gait[index[before]] != gait[index[after]]:
                routes.update(cells, bool(gait[index[after]]))
        self.has_beams |= after.casts is not None
        self.has_machinery |= after.is_machine
        self.warmable |= after.minds_heat
        self.draughty |= after.blows is not None
        self.restless = union(self.restless, box)
        self.note_gas()
