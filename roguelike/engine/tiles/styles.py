"""What each style of terrain's sprite comes to: a floor or wall, patches on it, and a thing."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.engine.tiles import edges, figures
from roguelike.engine.tiles.palette import INKS, SHADE, SHADED, Inks
from roguelike.engine.tiles.sprite_files import CELL, Sprite, Sprites

DEEPEST_STACK = 4  # Of sprites that lie `on` each other, which might do so in a ring.
KEPT_SPRITES = 512  # Most are the same in every region, so their tiles are made once.
PARTS = (("bank", edges.BANK), ("edge", edges.EDGE), ("lip", edges.LIP))
Kinds: TypeAlias = NDArray[np.unsignedinteger]  # Of terrain, by index.
Run: TypeAlias = tuple[Inks, bool]  # Tiles, and whether they play in turn or else are variants.


class Frames:
    """For each kind of terrain, a run of tiles, of which a cell shows one."""

    def __init__(self, runs: Sequence[Run | None]) -> None:
        blank = np.zeros((1, CELL, CELL), np.uint8), False
        tiles, moves = zip(*(run or blank for run in runs), strict=True)
        self.tiles = np.concatenate(tiles)
        self.count = np.array([len(run) for run in tiles])
        self.first = self.count.cumsum() - self.count
        self.moves = np.array(moves)
        self.present = np.array([run is not None for run in runs])

    def shown(self, kinds: Kinds, grains: NDArray[np.intp], phases: NDArray[np.intp]) -> Inks:
        """Return the tile that each cell shows."""
        frame = (grains + phases * self.moves.take(kinds)) % self.count.take(kinds)
        return np.asarray(self.tiles.take(self.first.take(kinds) + frame, axis=0))


class Patch(NamedTuple):
    """Ground with a natural edge."""

    tiles: Inks
    moves: bool
    members: Mask  # For each kind: whether this lies on its cells.
    inks: dict[int, np.uint8]  # For those parts of it that have an ink of their own.
    root: str  # The place of the lowest patch in its stack, which may be itself.


def layers_of(sprite: Sprite, wall: Sprite, floor: Sprite, all_: Sprites) -> list[Sprite]:
    """A floor or a wall, then the patches on it."""
    chain = [sprite]
    while (name := chain[0].options.get("on")) and len(chain) <= DEEPEST_STACK:
        chain.insert(0, all_["terrain", name])
    if chain[0].style not in ("floor", "wall"):
        chain.insert(0, wall if sprite.style == "fixture" else floor)
    return chain[:1] + [layer for layer in chain[1:] if layer.style == "patch"]


def patches_of(chains: list[list[Sprite]]) -> list[Patch]:
    """Each patch once, after those that it lies on."""
    found: dict[tuple[int, str, str], Patch] = {}
    for kind, chain in enumerate(chains[1:], 1):
        for height, sprite in enumerate(chain[1:]):
            if (key := (height, sprite.place, chain[1].place)) not in found:
                found[key] = _patch(sprite, len(chains), root=chain[1].place)
            found[key].members[kind] = True
    return [found[key] for key in sorted(found)]


def _patch(sprite: Sprite, kinds: int, root: str) -> Patch:
    options = sprite.options
    inks = {part: np.uint8(INKS.index(options[key])) for key, part in PARTS if key in options}
    tiles = _ticked(sprite.frames, options.get("tick", "-"))
    return Patch(tiles, "moves" in options, np.zeros(kinds, np.bool_), inks, root)


def _ticked(tiles: Inks, ink: str = "-") -> Inks:
    """With a tick in each one's corner, to count cells by."""
    ticked, tick = tiles.copy(), np.s_[:, [0, 0, 1], [0, 1, 0]]
    ticked[tick] = INKS.index(ink) if ink != "-" else tiles[tick] | SHADED * (tiles[tick] > SHADE)
    return ticked


@lru_cache(maxsize=KEPT_SPRITES)
def top_of(base: Sprite) -> Run:
    """A floor, or a wall from above."""
    tiles = np.array([figures.stacked([frame], (CELL, CELL)) for frame in base.frames])
    return (tiles[:1] if base.style == "wall" else _ticked(tiles)), "moves" in base.options


def face_of(base: Sprite) -> Run | None:
    """A wall from the south."""
    faces = base.frames[1:] if len(base.frames) > 1 else base.frames
    return (faces, "moves" in base.options) if base.style == "wall" else None


def thing_of(sprite: Sprite, all_: Sprites) -> Run | None:
    """What stands or lies on a kind's cell."""
    if name := sprite.options.get("over") or sprite.options.get("clutter"):
        sprite = all_["terrain", name]
    elif sprite.style in ("floor", "wall", "patch"):
        return None
    return _thing(sprite)


@lru_cache(maxsize=KEPT_SPRITES)
def _thing(sprite: Sprite) -> Run:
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
