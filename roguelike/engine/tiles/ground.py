"""Composing the ground from terrain's sprites: floors, walls with faces, patches and props.

Everything is done in inks, on arrays of whole tiles, and becomes colour only at the end.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.engine.tiles import edges, styles
from roguelike.engine.tiles.edges import CAP, HERE, E, N, S, W
from roguelike.engine.tiles.grain import grains_at, places_at
from roguelike.engine.tiles.palette import (
    FIRST_COLOUR,
    INKS,
    OUTLINE,
    RGBA,
    SHADE,
    SHADED,
    Inks,
    Rgba,
)
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites
from roguelike.engine.tiles.styles import Frames, Kinds

SIDES = N | E | S | W
ABOVE, MIDDLE = 1, 4  # Among the nine of a neighbourhood.
BITS = 1 << np.arange(9, dtype=np.uint16)
CLUTTER_SHARE = 22  # Of 256 cells.
FULL_LIGHT = 1.2  # Light can only darken, so the ground is brightened to leave it room.
# Memory keeps some of an ink's hue, and lifts all but the darkest greys out of the black.
COLD_HUE, GREYS, COLD_GREYS = 0.7, (0, 42, 56, 100, 255), (0, 66, 112, 146, 255)


class Cells(NamedTuple):
    """All that decides the tiles of some cells. Each array has an entry for each cell."""

    around: Kinds  # Nine kinds: its neighbourhood's, in reading order.
    grains: NDArray[np.intp]
    places: NDArray[np.intp]
    phases: NDArray[np.intp]

    @property
    def kinds(self) -> Kinds:
        """Their own."""
        return self.around[..., MIDDLE]

    def where(self, chosen: Mask) -> "Cells":
        """Return some of them, in a row."""
        around, grains, places, phases = self
        return Cells(around[chosen], grains[chosen], places[chosen], phases[chosen])

    def neighbourhoods(self, of: Mask) -> NDArray[np.uint16]:
        """Return where each has the kinds that are set in `of`."""
        return np.asarray(of.take(self.around) @ BITS)


class Ground:
    """Draws maps of terrain kinds. Kind 0 is the unknown, which is black and has no edge."""

    def __init__(self, kinds: Sequence[Sprite], wall: Sprite, floor: Sprite, all_: Sprites) -> None:
        """`kinds` has a sprite for each kind. Most stand on `floor`, and fixtures on `wall`."""
        self._fixtures = np.array([sprite.style == "fixture" for sprite in kinds])
        # A fixture with no wall to be on is drawn as a prop, which is a further kind.
        self._as_prop = (len(kinds) - 1 + self._fixtures.cumsum()).astype(np.uint16)
        kinds = [*kinds, *(replace(s, style="prop") for s in kinds if s.style == "fixture")]
        self._fixtures = np.pad(self._fixtures, (0, self._fixtures.sum()))
        chains = [styles.layers_of(sprite, wall, floor, all_) for sprite in kinds]
        bases = [chain[0] for chain in chains]
        self.walls = np.array([base.style == "wall" for base in bases])
        self.walls[0] = True
        self._bridges = np.array(["spans" in base.options for base in bases])
        self._hidden = self.walls | self._bridges
        self.pools = np.array([any("pool" in s.options for s in chain) for chain in chains])
        self._doors = np.array([sprite.style == "door" for sprite in kinds])
        self._rims = np.array([INKS.index(b.options.get("rim", "g")) for b in bases], np.uint8)
        self._rims[0] = 0
        self._tops = Frames([None, *(styles.top_of(base) for base in bases[1:])])
        self._faces = Frames([None, *(styles.face_of(base) for base in bases[1:])])
        self._things = Frames([None, *(styles.thing_of(sprite, all_) for sprite in kinds[1:])])
        self._sparse = np.array([sprite.style == "floor" for sprite in kinds])
        self._patches = styles.patches_of(chains)
        self._members = np.array([p.members for p in self._patches], bool).reshape(-1, len(kinds))
        self.moves = np.array([any("moves" in s.options for s in chain) for chain in chains])
        self.moves |= self._things.moves

    def compose(self, wide: Kinds, x: int, y: int, phase: int, moving: Mask) -> Inks:
        """Return a tile for each cell of `wide` but the outermost. The first of those is at x, y.

        Cells that are `moving` are in this `phase` of their animation, and the rest stand still.
        """
        cells = self.cells_of(wide, x, y, phase, moving).where(np.ones_like(moving))
        return self.tiles_of(cells).reshape(*moving.shape, CELL, CELL)

    def cells_of(self, wide: Kinds, x: int, y: int, phase: int, moving: Mask) -> Cells:
        """Return what `compose` would draw, as a map. What cannot move is always in phase 0."""
        height, width = moving.shape
        around = self._with_props(wide).take(_nine_around(height, width))
        phases = (moving & self.moves.take(around).any(axis=2)) * phase
        return Cells(around, grains_at(x, y, width, height), places_at(x, y, width, height), phases)

    def tiles_of(self, cells: Cells) -> Inks:
        """Return a tile for each of a row of cells."""
        opens = cells.neighbourhoods(~self.walls)  # Where each has no wall.
        tiles = self._tops.shown(cells.kinds, cells.grains, cells.phases)
        self._turn_bridges(tiles, cells)
        self._lay_patches(tiles, cells)
        _shade_floors(tiles, cells, opens)
        self._raise_walls(tiles, cells, opens)
        self._place_things(tiles, cells, opens)
        return tiles

    def _with_props(self, wide: Kinds) -> Kinds:
        """Stand each fixture on the floor that is open on three sides, or has no wall at any."""
        if not (fixtures := self._fixtures.take(wide))[1:-1, 1:-1].any():
            return wide
        solid = self.walls.take(wide) & ~fixtures  # The unknown is, too.
        closed, walled = (edges.neighbourhoods(m) & SIDES for m in (solid, solid & (wide > 0)))
        fixtures[1:-1, 1:-1] &= (np.bitwise_count(closed) <= 1) | (walled == 0)
        fixtures[[0, -1]] = fixtures[:, [0, -1]] = False
        return np.where(fixtures, self._as_prop.take(wide), wide)

    def _turn_bridges(self, tiles: Inks, cells: Cells) -> None:
        """One is drawn to run north and south, and is turned if its pool lies that way."""
        if (at := np.flatnonzero(self._bridges.take(cells.kinds))).size:
            turned = at[_runs_across(~cells.neighbourhoods(self.pools)[at])]
            tiles[turned] = tiles[turned].swapaxes(1, 2)

    def _lay_patches(self, tiles: Inks, cells: Cells) -> None:
        """One that lies on another keeps within its edge, so that deep water has a shore too."""
        present = np.bincount(cells.around.ravel(), minlength=len(self.walls)) > 0
        hidden = cells.neighbourhoods(self._hidden)
        bare = hidden & HERE == 0
        roots: dict[str, tuple[NDArray[np.intp], Inks]] = {}
        for number in np.flatnonzero(self._members @ present).tolist():
            textures, moves, members, inks, root = self._patches[number]
            around = cells.neighbourhoods(members)
            if not (at := np.flatnonzero(around * bare)).size:
                continue
            parts = edges.patch_parts()[cells.places[at], edges.continued(around[at], hidden[at])]
            under, lowest = roots.setdefault(root, (at, parts))
            if lowest is not parts:
                parts *= lowest.take(under.searchsorted(at), axis=0) > edges.EDGE
            frames = (cells.phases if moves else cells.grains)[at]
            new = textures.take(frames % len(textures), axis=0) * (parts > edges.BANK)
            for part, ink in inks.items():
                new[parts == part] = ink
            tiles[at] = _overlaid(tiles[at], new)

    def _raise_walls(self, tiles: Inks, cells: Cells, opens: NDArray[np.uint16]) -> None:
        """A wall has a face where it is open to the south or has a fixture, and a rim."""
        kinds, grains, phases = cells.kinds, cells.grains, cells.phases
        if not (at := np.flatnonzero((opens & HERE == 0) & (opens > 0) & (kinds > 0))).size:
            return
        faced = at[(opens[at] & S > 0) | self._fixtures.take(kinds[at])]
        tiles[faced, CAP:] = self._faces.shown(kinds[faced], grains[faced], phases[faced])[:, CAP:]
        rims = edges.rims().take(opens[at], axis=0)
        tiles[at] = np.where(rims, self._rims.take(kinds[at])[:, None, None], tiles[at])

    def _place_things(self, tiles: Inks, cells: Cells, opens: NDArray[np.uint16]) -> None:
        """Props, decals and clutter; and doors, whose frame goes by the way through them."""
        kinds, grains, phases = cells.kinds, cells.grains, cells.phases
        shown = ~self._sparse.take(kinds) | (grains >= 256 - CLUTTER_SHARE)
        at = np.flatnonzero(self._things.present.take(kinds) & shown)
        choices = np.where(self._doors.take(kinds[at]), _runs_across(opens[at]), grains[at])
        tiles[at] = _overlaid(tiles[at], self._things.shown(kinds[at], choices, phases[at]))


@lru_cache(maxsize=4)
def _nine_around(height: int, width: int) -> NDArray[np.intp]:
    """For each cell of an area, where its neighbourhood is in a map with a cell more all round."""
    wide = np.arange((height + 2) * (width + 2)).reshape(height + 2, width + 2)
    return np.asarray(sliding_window_view(wide, (3, 3)).reshape(height, width, 9))


def _runs_across(ways: NDArray[np.uint16]) -> Mask:
    """Whether each neighbourhood leads east and west, more than north and south."""
    return np.asarray(np.bitwise_count(ways & (W | E)) > np.bitwise_count(ways & (N | S)))


def _shade_floors(tiles: Inks, cells: Cells, opens: NDArray[np.uint16]) -> None:
    """A shadow at the foot of each wall."""
    floors_below_walls = (opens & (HERE | N) == HERE) & (cells.around[:, ABOVE] > 0)
    tiles[floors_below_walls, :2] |= SHADED


def _overlaid(under: Inks, over: Inks) -> Inks:
    """Multiplying by a mask is several times as quick as `np.where`."""
    solid = over > SHADE
    return np.asarray(over * solid + (under | over * SHADED) * ~solid)


def pixels_of(tiles: Inks) -> Rgba:
    """Join composed tiles into one picture."""
    return joined(tiles, _shades())


def joined(tiles: NDArray[np.uint8], colours: NDArray[np.uint32]) -> Rgba:
    """Join rows of tiles into one picture, looking each pixel up in packed `colours`."""
    height, width = tiles.shape[:2]
    rows = tiles.view(f"V{CELL}")[..., 0].swapaxes(1, 2).copy().view(np.uint8)  # 16 at a time.
    return colours.take(rows).view(np.uint8).reshape(height * CELL, width * CELL, 4)


@cache
def _shades() -> NDArray[np.uint32]:
    """The colour of each ink: plain, shaded, cold, and both."""
    plain = np.zeros((SHADED, 3))
    plain[: len(RGBA)] = RGBA[:, :3]
    plain[:FIRST_COLOUR] = RGBA[OUTLINE, :3] // 2
    warm = np.concatenate([plain, plain * 0.68])
    grey = warm.mean(axis=1, keepdims=True)
    cold = (np.interp(grey, GREYS, COLD_GREYS) + (warm - grey) * COLD_HUE).clip(0, 255)
    warm = warm * np.minimum(FULL_LIGHT, 255 / warm.max(axis=1, keepdims=True).clip(1))
    table = np.full((256, 4), 255, np.uint8)
    table[:, :3] = np.concatenate([warm, cold])
    return table.view(np.uint32).ravel()
