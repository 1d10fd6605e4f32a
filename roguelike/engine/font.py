"""The font, whose map glyphs also come double-width to be square; and consoles as text."""

from functools import cache
from typing import cast

import numpy as np
import tcod.tileset
from tcod.cffi import lib
from tcod.console import Console

from roguelike.base.appearance import MAP_GLYPHS
from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.engine.large import FIRST_PIECE, PIECES
from roguelike.engine.recolouring import recoloured
from roguelike.engine.tiles.palette import Rgba
from roguelike.engine.tiles.scene import HOLE, Picture

FONT_SIZES = (16, 20, 24, 28, 32, 40, 48, 64)
USUAL_SIZE = 24  # Where there is no window to fit.
LARGEST_DRAWN = 32  # Sizes above this double a smaller one, which keeps them crisp.
FIRST_SQUARE = 0xE000

# The code point of each glyph's left half. Its right half is the next one.
SQUARE = {glyph: FIRST_SQUARE + 2 * index for index, glyph in enumerate(MAP_GLYPHS)}
GLYPH_OF = {left: glyph for glyph, left in SQUARE.items()}


class Font(tcod.tileset.Tileset):
    """A tileset that can also draw square glyphs, and pieces of larger things."""

    def pixels_of(self, code: int, scheme: str = "standard") -> Rgba:
        """Draw the tile of a character, half a square or a piece."""
        height, width = self.tile_shape
        if 0 <= code - FIRST_PIECE < len(PIECES):
            of, rows, row, column = PIECES[code - FIRST_PIECE]
            if isinstance(of, Picture):
                whole = _fitted(recoloured(of.pixels, scheme), rows * height)
            else:
                whole = self.pixels_of(of).repeat(rows, axis=0).repeat(rows, axis=1)
            return whole[row * height :, column * width :][:height, :width]
        if glyph := GLYPH_OF.get(code - code % 2):
            margins = (0, 0), (width // 2, width - width // 2), (0, 0)
            return np.pad(self[ord(glyph)], margins)[:, code % 2 * width :][:, :width]
        return self[code] if code in self else np.zeros((height, width, 4), np.uint8)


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


def _fitted(pixels: Rgba, side: int) -> Rgba:
    """Centre a picture in a square, at a whole multiple of its size if it is small enough.

    Its outline may be cropped, where that allows a larger multiple.
    """
    longest = max(*pixels.shape[:2], 3)
    most = max(side // 19, min(side // 12, 2), 1)  # So that pictures in a row share a scale.
    scale = min(side // (longest - 2), most) or side / longest
    margin = side  # Clear, and wide enough for any place to be looked up.
    padded = np.pad(pixels, ((margin, margin), (margin, margin), (0, 0)))
    rows, columns = (
        (margin + length / 2 + (np.arange(side) + 0.5 - side / 2) / scale).astype(int)
        for length in pixels.shape[:2]
    )
    return np.asarray(padded.take(rows, axis=0).take(columns, axis=1))


def _doubled(font: Font) -> Font:
    large = Font(2 * font.tile_width, 2 * font.tile_height)
    for code in font:
        if code < FIRST_SQUARE:
            large[code] = font[code].repeat(2, axis=0).repeat(2, axis=1)
    return large


def console_text(console: Console) -> str:
    """Return the console as text. A square or enlarged glyph is its character, and then spaces."""
    codes = console.ch.copy()
    for code in np.unique(codes[codes >= FIRST_PIECE]).tolist():
        if code - FIRST_PIECE < len(PIECES):
            of, _, row, column = PIECES[code - FIRST_PIECE]
            codes[codes == code] = HOLE if isinstance(of, Picture) or row or column else of
    plain = GLYPH_OF | {left + 1: " " for left in GLYPH_OF} | {HOLE: " "}
    return "\n".join("".join(map(chr, row)).translate(plain) for row in codes.tolist())
