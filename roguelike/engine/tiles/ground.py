"""Composing the ground from terrain's sprites: floors, walls with faces, patches and props.

Everything is done in inks, on arrays of whole tiles, and becomes colour only at the end.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.engine.tiles import edges, figures
from roguelike.engine.tiles.edges import CAP, PERIOD
from roguelike.engine.tiles.palette import FIRST_COLOUR, INKS, OUTLINE, RGBA, SHADE, Inks, Rgba
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites

SHADED, COLD = np.uint8(64), np.uint8(128)  # Added to an ink, each picks another shade of it.
CLUTTER_SHARE = 22  # Of 256 cells.
GRAIN_SIZE = 64
DEEPEST_STACK = 4  # Of sprites that lie `on` each other, which might do so in a ring.


class _Frames:
    """For each kind of terrain, a run of tiles, of which a cell shows one."""

    def __init__(self, runs: Sequence[tuple[Inks, bool] | None]) -> None:
        """A run is its tiles, and whether it moves through them. If not, they are variants."""
        blank = np.zeros((1, CELL, CELL), np.uint8), False
        tiles, moves = zip(*(run or blank for run in runs), strict=True)
        self.tiles = np.concatenate(tiles)
        self.count = np.array([len(run) for run in tiles])
        self.first = self.count.cumsum() - self.count
        self.moves = np.array(moves)
        self.present = np.array([run is not None for run in runs])

    def index(
        self, kinds: NDArray[np.integer], grains: NDArray[np.intp], phases: NDArray[np.intp]
    ) -> NDArray[np.intp]:
        """Return which tile each cell shows."""
        frame = (grains + phases * self.moves.take(kinds)) % self.count.take(kinds)
        return np.asarray(self.first.take(kinds) + frame)


class _Patch(NamedTuple):
    sprite: Sprite
    members: Mask  # For each kind: whether this lies on its cells.
    inks: Inks  # For each part of a patch: the ink that replaces the sprite's, or 0.


class Ground:
    """Draws maps of terrain kinds. Kind 0 is the unknown, which is black and has no edge."""

    def __init__(self, kinds: Sequence[Sprite], wall: Sprite, floor: Sprite, all_: Sprites) -> None:
        """`kinds` has a sprite for each kind. Most stand on `floor`, and fixtures on `wall`."""
        chains = [_layers_of(sprite, wall, floor, all_) for sprite in kinds]
        bases = [chain[0] for chain in chains]
        self.walls = np.array([base.style == "wall" for base in bases])
        self.walls[0] = True
        self._hidden = self.walls | [("spans" in base.options) for base in bases]
        self._doors = np.array([sprite.style == "door" for sprite in kinds])
        self._rims = np.array([INKS.index(b.options.get("rim", "g")) for b in bases], np.uint8)
        self._rims[0] = 0
        self._tops = _Frames([None, *(_top(base) for base in bases[1:])])
        self._faces = _Frames([None, *(_face(base) for base in bases[1:])])
        self._things = _Frames([None, *(_thing(sprite, all_) for sprite in kinds[1:])])
        self._sparse = np.array([sprite.style == "floor" for sprite in kinds])
        self._patches = _patches(chains)
        self.moves = np.array([any("moves" in s.options for s in chain) for chain in chains])
        self.moves |= self._things.moves

    def compose(self, wide: Inks, x: int, y: int, phase: int, moving: Mask) -> Inks:
        """Return a tile for each cell of `wide` but the outermost. The first of those is at x, y.

        Cells that are `moving` are in this `phase` of their animation, and the rest stand still.
        """
        height, width = moving.shape
        kinds, phases = wide[1:-1, 1:-1].ravel(), moving.ravel() * phase
        grains = grains_at(x, y, width, height).ravel()
        walls = self.walls.take(wide)
        opens = edges.neighbourhoods(~walls).ravel()
        tiles = self._tops.tiles.take(self._tops.index(kinds, grains, phases), axis=0)
        self._lay_patches(tiles, wide, x, y, grains, phases)

        ground = np.flatnonzero(opens & edges.HERE)
        tiles[ground, 0, :2] |= SHADED  # A tick at each corner, to count cells by.
        tiles[ground, 1, 0] |= SHADED
        tiles[ground[(opens[ground] & edges.N == 0) & (wide[:-2, 1:-1].flat[ground] > 0)], :2] |= (
            SHADED
        )
        at = np.flatnonzero(walls[1:-1, 1:-1].ravel() & (opens > 0) & (kinds > 0))
        faces = at[opens[at] & edges.S > 0]
        index = self._faces.index(kinds[faces], grains[faces], phases[faces])
        tiles[faces, CAP:] = self._faces.tiles[index, CAP:]
        rims = edges.rims().take(opens[at], axis=0)
        tiles[at] = np.where(rims, self._rims.take(kinds[at])[:, None, None], tiles[at])

        shown = ~self._sparse.take(kinds) | (grains >= 256 - CLUTTER_SHARE)
        at = np.flatnonzero(self._things.present.take(kinds) & shown)
        side_on = (opens[at] & edges.W > 0) * 1 + (opens[at] & edges.E > 0) > (
            opens[at] & edges.N > 0
        ) * 1 + (opens[at] & edges.S > 0)
        choices = np.where(self._doors.take(kinds[at]), side_on, grains[at])
        things = self._things.tiles.take(self._things.index(kinds[at], choices, phases[at]), axis=0)
        tiles[at] = np.where(things > SHADE, things, tiles[at] | things * SHADED)
        return tiles.reshape(height, width, CELL, CELL)

    def _lay_patches(
        self,
        tiles: Inks,
        wide: Inks,
        x: int,
        y: int,
        grains: NDArray[np.intp],
        phases: NDArray[np.intp],
    ) -> None:
        present = np.bincount(wide.ravel(), minlength=len(self.walls)) > 0
        hidden = edges.neighbourhoods(self._hidden.take(wide)).ravel()
        places = places_at(x, y, wide.shape[1] - 2, wide.shape[0] - 2).ravel()
        for sprite, members, inks in self._patches:
            if not (members & present).any():
                continue
            around = edges.neighbourhoods(members.take(wide)).ravel()
            at = np.flatnonzero((around > 0) & (hidden & edges.HERE == 0))
            parts = edges.patch_parts()[places[at], edges.continued(around[at], hidden[at])]
            frames = (phases if "moves" in sprite.options else grains)[at] % len(sprite.frames)
            new = inks.take(parts)
            new += sprite.frames.take(frames, axis=0) * ((new == 0) & (parts > edges.BANK))
            tiles[at] = np.where(new > SHADE, new, tiles[at] | new * SHADED)


def pixels_of(tiles: Inks) -> Rgba:
    """Join composed tiles into one picture."""
    return joined(tiles, _shades())


def joined(tiles: NDArray[np.uint8], colours: NDArray[np.uint32]) -> Rgba:
    """Join rows of tiles into one picture, looking each pixel up in packed `colours`."""
    height, width = tiles.shape[:2]
    rows = tiles.view(f"V{CELL}")[..., 0].swapaxes(1, 2).copy().view(np.uint8)  # 16 at a time.
    return colours.take(rows).view(np.uint8).reshape(height * CELL, width * CELL, 4)


def grains_at(x: int, y: int, width: int, height: int) -> NDArray[np.intp]:
    """Return a number from 0 to 255 for each cell of an area, which is the same every time."""
    rows, columns = np.arange(y, y + height) % GRAIN_SIZE, np.arange(x, x + width) % GRAIN_SIZE
    return _grains().take(rows, 0).take(columns, 1)


def places_at(x: int, y: int, width: int, height: int) -> NDArray[np.intp]:
    """Return each cell's place in the noise of `edges.patch_parts`."""
    rows, columns = np.arange(y, y + height) % PERIOD, np.arange(x, x + width) % PERIOD
    return rows[:, None] * PERIOD + columns


@cache
def _grains() -> NDArray[np.intp]:
    """It only decorates, so it is no part of the game's random streams."""
    hashed = np.sin(np.arange(GRAIN_SIZE**2) * 78.233) * 43758.5453
    return np.asarray(hashed % 1 * 256, np.intp).reshape(GRAIN_SIZE, GRAIN_SIZE)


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


def _layers_of(sprite: Sprite, wall: Sprite, floor: Sprite, all_: Sprites) -> list[Sprite]:
    """A floor or a wall, then the patches on it."""
    chain = [sprite]
    while (name := chain[0].options.get("on")) and len(chain) <= DEEPEST_STACK:
        chain.insert(0, all_["terrain", name])
    if chain[0].style not in ("floor", "wall"):
        chain.insert(0, wall if sprite.style == "fixture" else floor)
    return chain[:1] + [layer for layer in chain[1:] if layer.style == "patch"]


def _patches(chains: list[list[Sprite]]) -> list[_Patch]:
    """Each patch once, after those that it lies on."""
    found: dict[tuple[int, str], _Patch] = {}
    for kind, chain in enumerate(chains[1:], 1):
        for height, sprite in enumerate(chain[1:]):
            named = [sprite.options.get(part, ".") for part in ("", "bank", "edge", "lip", "")]
            inks = np.array([INKS.index(letter) for letter in named], np.uint8)
            patch = _Patch(sprite, np.zeros(len(chains), np.bool_), inks)
            found.setdefault((height, sprite.place), patch).members[kind] = True
    return [found[key] for key in sorted(found)]


def _top(base: Sprite) -> tuple[Inks, bool]:
    tiles = np.array([figures.stacked([frame], (CELL, CELL)) for frame in base.frames])
    return (tiles[:1] if base.style == "wall" else tiles), "moves" in base.options


def _face(base: Sprite) -> tuple[Inks, bool] | None:
    faces = base.frames[1:] if len(base.frames) > 1 else base.frames
    return (faces, "moves" in base.options) if base.style == "wall" else None


def _thing(sprite: Sprite, all_: Sprites) -> tuple[Inks, bool] | None:
    """What stands or lies on a kind's cell."""
    if name := sprite.options.get("over") or sprite.options.get("clutter"):
        sprite = all_["terrain", name]
    elif sprite.style in ("floor", "wall", "patch"):
        return None
    return np.array([_tile(sprite, frame) for frame in sprite.frames]), "moves" in sprite.options


def _tile(sprite: Sprite, frame: Inks) -> Inks:
    """A prop stands on its shadow, a little above the cell's foot. All else is centred."""
    if sprite.style in ("prop", "fixture") and "bare" not in sprite.options:
        frame = figures.outlined(frame)
        if sprite.style == "prop":
            width = figures.trimmed(frame).shape[1]
            raised = np.pad(frame, ((0, int(len(frame) < CELL)), (0, 0)))
            frame = figures.stacked([figures.shadow(width), raised])
    spare = max(CELL - len(frame), 0)
    below = spare // 4 if sprite.style in ("prop", "fixture") else spare // 2
    if len(frame) > CELL + 1:
        frame = frame[:-1]
    return figures.stacked([np.pad(frame, ((0, below), (0, 0)))], (CELL, CELL))
