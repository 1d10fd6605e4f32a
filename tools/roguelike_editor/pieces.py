"""Moving pieces of a map. A glyph stands for all that is on its cell, so all of it moves."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from roguelike.base.geometry import Box
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.reading import Glyphs
from roguelike_editor.brushes import glyph_for, with_one_hero
from roguelike_editor.shapes import Point
from roguelike_editor.sheet import Sheet, distinct

Turn: TypeAlias = Callable[[Glyphs], Glyphs]
TURNS: dict[str, Turn] = {
    "rotate": lambda glyphs: np.rot90(glyphs, -1),
    "flip": np.fliplr,
    "upend": np.flipud,
}


def copied(sheet: Sheet, box: Box) -> Sheet:
    return sheet.with_glyphs(sheet.glyphs[box])


def pasted(sheet: Sheet, piece: Sheet, corner: Point) -> Sheet:
    """The piece may come from another map, whose glyphs mean other things."""
    glyphs, legend = sheet.glyphs.copy(), dict(sheet.legend)
    box = (slice(corner[1], corner[1] + piece.height), slice(corner[0], corner[0] + piece.width))
    target = glyphs[box]
    source = np.ascontiguousarray(piece.glyphs[: target.shape[0], : target.shape[1]])
    for glyph in distinct(source):
        meaning = piece.meanings[glyph]
        own = glyph if sheet.meanings.get(glyph) == meaning else glyph_for(meaning, sheet, legend)
        target[source.view("<u4") == ord(glyph)] = own
    covered = np.zeros(glyphs.shape, np.bool_)
    covered[box] = True
    return with_one_hero(sheet.with_glyphs(glyphs, legend), covered)


def resized(sheet: Sheet, left: int, right: int, top: int, bottom: int) -> Sheet:
    """Each side grows by so many cells of outside, or shrinks if the number is negative."""
    width, height = sheet.width + left + right, sheet.height + top + bottom
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(f"that would be {width}x{height}; a side must be from 1 to {MAX_SIDE}")
    ys, xs = np.arange(height) - top, np.arange(width) - left
    inside = ((ys >= 0) & (ys < sheet.height))[:, None] & (xs >= 0) & (xs < sheet.width)
    moved = sheet.glyphs.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="clip")
    return sheet.with_glyphs(np.where(inside, moved, " "))
