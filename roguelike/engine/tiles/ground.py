"""Composing the ground from terrain's sprites: floors, walls with faces, patches and props.

Everything is done in inks, on arrays of whole tiles, and becomes colour only at the end.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.engine.tiles import edges, styles
from roguelike.engine.tiles.edges import CAP, HERE, E, N, S, W
from roguelike.engine.tiles.grain import grains_at, places_at
from roguelike.engine.tiles.palette import FIRST_COLOUR, INKS, OUTLINE, RGBA, SHADE, Inks, Rgba
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites
from roguelike.engine.tiles.styles import Frames

SHADED, COLD = np.uint8(64), np.uint8(128)  # Added to an ink, each picks another shade of it.
CLUTTER_SHARE = 22  # Of 256 cells.


class _Cells(NamedTuple):
    """What is being composed. All but `wide` have one entry for each cell, in reading order."""

    wide: Inks  # The kinds as a map, with a cell more all round.
    kinds: Inks
    grains: NDArray[np.intp]
    places: NDArray[np.intp]
    phases: NDArray[np.intp]
    opens: NDArray[np.uint16]  # The neighbourhood of what is no wall.


class Ground:
    """Draws maps of terrain kinds. Kind 0 is the unknown, which is black and has no edge."""

    def __init__(self, kinds: Sequence[Sprite], wall: Sprite, floor: Sprite, all_: Sprites) -> None:
        """`kinds` has a sprite for each kind. Most stand on `floor`, and fixtures on `wall`."""
        chains = [styles.layers_of(sprite, wall, floor, all_) for sprite in kinds]
        bases = [chain[0] for chain in chains]
        self.walls = np.array([base.style == "wall" for base in bases])
        self.walls[0] = True
        self._hidden = self.walls | [("spans" in base.options) for base in bases]
        self._doors = np.array([sprite.style == "door" for sprite in kinds])
        self._rims = np.array([INKS.index(b.options.get("rim", "g")) for b in bases], np.uint8)
        self._rims[0] = 0
        self._tops = Frames([None, *(styles.top_of(base) for base in bases[1:])])
        self._faces = Frames([None, *(styles.face_of(base) for base in bases[1:])])
        self._things = Frames([None, *(styles.thing_of(sprite, all_) for sprite in kinds[1:])])
        self._sparse = np.array([sprite.style == "floor" for sprite in kinds])
        self._patches = styles.patches_of(chains)
        self.moves = np.array([any("moves" in s.options for s in chain) for chain in chains])
        self.moves |= self._things.moves

    def compose(self, wide: Inks, x: int, y: int, phase: int, moving: Mask) -> Inks:
        """Return a tile for each cell of `wide` but the outermost. The first of those is at x, y.

        Cells that are `moving` are in this `phase` of their animation, and the rest stand still.
        """
        height, width = moving.shape
        cells = _Cells(
            wide,
            kinds=wide[1:-1, 1:-1].ravel(),
            grains=grains_at(x, y, width, height).ravel(),
            places=places_at(x, y, width, height).ravel(),
            phases=moving.ravel() * phase,
            opens=edges.neighbourhoods(~self.walls.take(wide)).ravel(),
        )
        tiles = self._tops.shown(cells.kinds, cells.grains, cells.phases)
        self._lay_patches(tiles, cells)
        _shade_floors(tiles, cells)
        self._raise_walls(tiles, cells)
        self._place_things(tiles, cells)
        return tiles.reshape(height, width, CELL, CELL)

    def _lay_patches(self, tiles: Inks, cells: _Cells) -> None:
        """One that lies on another keeps within its edge, so that deep water has a shore too."""
        present = np.bincount(cells.wide.ravel(), minlength=len(self.walls)) > 0
        hidden = edges.neighbourhoods(self._hidden.take(cells.wide)).ravel()
        roots: dict[str, tuple[NDArray[np.intp], Inks]] = {}
        for sprite, members, inks, root in self._patches:
            if not (members & present).any():
                continue
            around = edges.neighbourhoods(members.take(cells.wide)).ravel()
            at = np.flatnonzero((around > 0) & (hidden & HERE == 0))
            parts = edges.patch_parts()[cells.places[at], edges.continued(around[at], hidden[at])]
            under, lowest = roots.setdefault(root, (at, parts))
            if lowest is not parts:
                parts *= lowest.take(under.searchsorted(at), axis=0) > edges.EDGE
            frames = (cells.phases if "moves" in sprite.options else cells.grains)[at]
            new = inks.take(parts)
            texture = sprite.frames.take(frames % len(sprite.frames), axis=0)
            new += texture * ((new == 0) & (parts > edges.BANK))
            tiles[at] = _overlaid(tiles[at], new)

    def _raise_walls(self, tiles: Inks, cells: _Cells) -> None:
        """A wall has a face where it is open to the south, and a rim wherever it ends."""
        _, kinds, grains, _, phases, opens = cells
        at = np.flatnonzero((opens & HERE == 0) & (opens > 0) & (kinds > 0))
        faced = at[opens[at] & S > 0]
        tiles[faced, CAP:] = self._faces.shown(kinds[faced], grains[faced], phases[faced])[:, CAP:]
        rims = edges.rims().take(opens[at], axis=0)
        tiles[at] = np.where(rims, self._rims.take(kinds[at])[:, None, None], tiles[at])

    def _place_things(self, tiles: Inks, cells: _Cells) -> None:
        """Props, decals and clutter; and doors, whose frame goes by the way through them."""
        _, kinds, grains, _, phases, opens = cells
        shown = ~self._sparse.take(kinds) | (grains >= 256 - CLUTTER_SHARE)
        at = np.flatnonzero(self._things.present.take(kinds) & shown)
        side_on = np.bitwise_count(opens[at] & (W | E)) > np.bitwise_count(opens[at] & (N | S))
        choices = np.where(self._doors.take(kinds[at]), side_on, grains[at])
        tiles[at] = _overlaid(tiles[at], self._things.shown(kinds[at], choices, phases[at]))


def _shade_floors(tiles: Inks, cells: _Cells) -> None:
    """A tick at each corner, to count cells by, and a shadow at the foot of each wall."""
    floors = cells.opens & HERE > 0
    tiles[floors, 0, :2] |= SHADED
    tiles[floors, 1, 0] |= SHADED
    below_wall = (cells.opens & N == 0) & (cells.wide[:-2, 1:-1].ravel() > 0)
    tiles[floors & below_wall, :2] |= SHADED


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
    cold = warm * 0.25 + warm.mean(axis=1, keepdims=True) * 0.75
    table = np.full((256, 4), 255, np.uint8)
    table[:, :3] = np.concatenate([warm, cold])
    return table.view(np.uint32).ravel()
