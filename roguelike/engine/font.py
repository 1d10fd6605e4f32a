"""The font, whose map glyphs also come double-width to be square; and consoles as text or PNG."""

import io
from functools import cache, cached_property
from pathlib import Path
from typing import cast

import numpy as np
import tcod.tileset
from tcod.cffi import lib
from tcod.console import Console

from roguelike.base.appearance import MAP_GLYPHS
from roguelike.base.errors import InputError
from roguelike.base.files import data_folder, write_atomically
from roguelike.engine.atlas import FIRST_TILE, load_atlas
from roguelike.engine.sprite_shaping import Rgba

FONT_SIZES = (16, 20, 24, 28, 32, 40, 48, 64)
LARGEST_DRAWN = 32  # Sizes above this double a smaller one, which keeps them crisp.
FIRST_SQUARE = 0xE000

# The code point of each glyph's left half. Its right half is the next one.
SQUARE = {glyph: FIRST_SQUARE + 2 * index for index, glyph in enumerate(MAP_GLYPHS)}
GLYPH_OF = {left: glyph for glyph, left in SQUARE.items()}


class Font(tcod.tileset.Tileset):
    """A tileset that gains square glyphs and tiles as they are first shown."""

    @cached_property
    def squares(self) -> set[int]:
        """The squares added so far. Asking the tileset would cost more than drawing the map."""
        return set()


@cache
def load_font(size: int) -> Font:
    """Return the font of this height in pixels, or raise `InputError`."""
    if size > LARGEST_DRAWN:
        return _doubled(load_font(size // 2))
    path = data_folder() / "font" / f"ter-u{size}b.bdf"
    try:
        bdf = path.read_bytes()
        # tcod's `load_bdf` cannot open a path that lies outside Windows' code page.
        return cast(Font, Font._claim(lib.TCOD_load_bdf_memory(len(bdf), bdf)))
    except (OSError, RuntimeError) as error:
        raise InputError(f"{path}: the font is missing or damaged") from error


def font_for(console: tcod.console.Console, size: int) -> Font:
    """Return the font of this size, having added any squares that the console shows."""
    font, codes = load_font(size), console.ch
    shown = np.flatnonzero(np.bincount((codes[codes >= FIRST_SQUARE] - FIRST_SQUARE) // 2))
    for left in set((2 * shown + FIRST_SQUARE).tolist()) - font.squares:
        font.squares.add(left)
        if left >= FIRST_TILE:
            square = load_atlas().pixels(left, size)
        else:
            square = _padded(font, GLYPH_OF[left]) if left in GLYPH_OF else None
        if square is not None:
            _add_square(font, left, square)
    return font


def _padded(font: Font, glyph: str) -> Rgba:
    height, width = font.tile_shape
    square = np.zeros((height, 2 * width, 4), np.uint8)
    square[:, width // 2 : width // 2 + width] = font[ord(glyph)]
    return square


def _add_square(font: Font, left: int, square: Rgba) -> None:
    font[left] = np.ascontiguousarray(square[:, : font.tile_width])
    font[left + 1] = np.ascontiguousarray(square[:, font.tile_width :])


def _doubled(font: Font) -> Font:
    large = Font(2 * font.tile_width, 2 * font.tile_height)
    for code in font:
        if code < FIRST_SQUARE:
            large[code] = font[code].repeat(2, axis=0).repeat(2, axis=1)
    return large


def console_text(console: tcod.console.Console) -> str:
    """Return the console as text, with each square glyph as its character and a space."""
    plain = GLYPH_OF | {left + 1: " " for left in GLYPH_OF}
    return "\n".join("".join(map(chr, row)).translate(plain) for row in console.ch.tolist())


def save_screenshot(console: Console, path: Path, font_size: int = 24) -> None:
    """Write a PNG in place of any that is there, as both `screenshot` commands promise."""
    from PIL import Image  # Only here, as it would slow every start of the game.

    png = io.BytesIO()
    Image.fromarray(font_for(console, font_size).render(console)).convert("RGB").save(png, "PNG")
    write_atomically(path, png.getvalue(), force=True)
