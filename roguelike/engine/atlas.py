"""Every tile that the sprites make, each with a code point by which a console can show it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roguelike.base.files import data_folder
from roguelike.engine import sprite_shaping as shaping
from roguelike.engine.sprite_files import MOST_FRAMES, InkGrid, Sprite, read_sprites
from roguelike.engine.sprite_shaping import EAST, NORTH, SOUTH, WEST, Rgba

FIRST_TILE = 0xE200  # Past the square glyphs.
SIDE_SETS = 16
# How much each badge darkens the rest of the background, of 255.
BADGES = {"ally": 165, "captive": 195, "sensed": 195, "endangered": 80, "asleep": 195}


class Tile(NamedTuple):
    """One frame of a sprite, with its edges or its badge."""

    frame: int
    style: str = ""
    open_sides: int = 0
    badge: str = ""


class Atlas:
    def __init__(self, sprites: list[Sprite]) -> None:
        self.codes: dict[tuple[str, str], int] = {}  # By group and id.
        self.badged: dict[tuple[str, str], int] = {}  # By monster and badge.
        self.terrain: dict[str, NDArray[np.int32]] = {}  # By variant and by the sides left open.
        self.styles: dict[str, str] = {}
        self._tiles: dict[Tile, int] = {}
        self._frames: list[InkGrid] = []
        self._stretched: list[bool] = []
        self._badges: dict[str, InkGrid] = {}
        self._fitted: dict[tuple[int, bool], InkGrid] = {}  # Every frame, by grid and stretching.
        for sprite in sprites:
            self._add(sprite)
        self._by_code = {code: tile for tile, code in self._tiles.items()}

    def __iter__(self) -> Iterator[int]:
        return iter(self._by_code)

    def pixels(self, code: int, size: int) -> Rgba | None:
        """Return a tile's pixels for a cell of `size`, or None if `code` is not a tile's."""
        if (tile := self._by_code.get(code)) is None:
            return None
        grid, stretch = shaping.grid_for(size), self._stretched[tile.frame]
        if (grid, stretch) not in self._fitted:
            self._fitted[grid, stretch] = shaping.fitted(np.array(self._frames), grid, stretch)
        frame = self._fitted[grid, stretch][tile.frame]
        if tile.badge in self._badges:
            pixels = shaping.badged(frame, self._badges[tile.badge], BADGES[tile.badge])
        else:
            pixels = shaping.RGBA[shaping.edged(frame, tile.style, tile.open_sides)]
        return pixels.repeat(size // grid, axis=0).repeat(size // grid, axis=1)

    def _add(self, sprite: Sprite) -> None:
        first = len(self._frames)
        self._frames += list(sprite.frames)
        self._stretched += [sprite.group == "terrain"] * len(sprite.frames)
        for name in sprite.ids:
            self.codes[sprite.group, name] = self._code(Tile(first))
            if sprite.group == "terrain":
                self.terrain[name], self.styles[name] = self._table(sprite, first), sprite.style
            elif sprite.group == "monsters":
                self.badged |= {(name, b): self._code(Tile(first, badge=b)) for b in BADGES}
            elif sprite.group == "marks":
                self._badges[name] = sprite.frames[0]

    def _table(self, sprite: Sprite, first: int) -> NDArray[np.int32]:
        count, table = len(sprite.frames), np.zeros((MOST_FRAMES, SIDE_SETS), np.int32)
        if sprite.style == "door":
            for sides in range(SIDE_SETS):
                across, along = sides & (EAST | WEST), sides & (NORTH | SOUTH)
                side_on = across.bit_count() > along.bit_count()
                table[:, sides] = self._code(Tile(first + count - 1 if side_on else first))
            return table
        for variant in range(MOST_FRAMES):
            frame = first + variant % count
            table[variant] = self._code(Tile(frame))
            for sides in range(1, SIDE_SETS) if sprite.style else ():
                table[variant, sides] = self._code(Tile(frame, sprite.style, sides))
        return table

    def _code(self, tile: Tile) -> int:
        """Of its left half. Its right half is the next one."""
        return self._tiles.setdefault(tile, FIRST_TILE + 2 * len(self._tiles))


@cache
def load_atlas() -> Atlas:
    """Return the atlas of the game's own sprites."""
    return Atlas(read_sprites(data_folder() / "sprites"))
