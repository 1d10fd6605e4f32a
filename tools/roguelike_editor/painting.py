"""Edits to a map: painting, the shapes that tools cover, and pasting.

A brush is the right-hand side of a legend line, such as "goblin asleep".
"""

import re
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import tcod.los
from msgspec import structs
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Mask, grown
from roguelike.content.terrain import GAS, GROUND
from roguelike.mapgen.shapes import oval_mask
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.words import IN_QUOTES, masked, split_outside_quotes
from roguelike.maps.writing import free_glyph
from roguelike_editor.document import MapDocument, distinct
from roguelike_editor.meanings import OUTSIDE_ID, choices_of, has_hero, is_unmapped, topmost

ITEM, ACTOR = GAS + 1, GAS + 2  # Above the terrain's own layers.
Point: TypeAlias = tuple[int, int]


def paint(doc: MapDocument, where: Mask, brush: str, whole: bool = False) -> MapDocument:
    """The map with these cells painted. With `whole`, the brush replaces all that is on them."""
    glyphs, legend = doc.glyphs.copy(), dict(doc.legend)
    codes, before = glyphs.view("<u4"), doc.glyphs.view("<u4")
    for old in distinct(doc.glyphs[where]):
        meaning = brush if whole else _painted_over(doc.meanings[old], brush)
        codes[where & (before == ord(old))] = ord(glyph_for(meaning, doc, legend))
    return doc.with_glyphs(glyphs, legend)


def redefined(doc: MapDocument, glyph: str, meaning: str) -> MapDocument:
    """The map with another meaning for a glyph, wherever it is."""
    if meaning.lower() == OUTSIDE_ID or glyph == OUTSIDE:
        return with_one_hero(paint(doc, doc.glyphs == glyph, meaning, whole=True), heroes(doc))
    changed = structs.replace(doc, legend=doc.legend | {glyph: meaning})
    return with_one_hero(changed, ~heroes(doc)) if has_hero(meaning) else changed


def with_meaning_at(doc: MapDocument, point: Point, meaning: str) -> MapDocument:
    """The map with one cell changed. A glyph that only it has is kept, as events may name it."""
    glyph, cell = str(doc.glyphs[point[::-1]]), line(doc, point, point)
    if meaning == doc.meanings[glyph]:
        return doc
    if (glyph in doc.legend or glyph in "@<>") and cells_like(doc, point) == 1:
        return redefined(doc, glyph, meaning)
    return with_one_hero(paint(doc, cell, meaning, whole=True), cell)


def cells_like(doc: MapDocument, point: Point) -> int:
    """How many cells have this one's glyph."""
    codes = doc.glyphs.view("<u4")
    return int(np.count_nonzero(codes == codes[point[::-1]]))


def glyph_for(meaning: str, doc: MapDocument, legend: dict[str, str]) -> str:
    """The glyph that already means this, or else a new one, which is added to `legend`."""
    if meaning == OUTSIDE_ID:
        return OUTSIDE
    meanings = doc.meanings | legend
    for glyph, text in meanings.items():
        if _normalised(text) == _normalised(meaning):
            return glyph
    kind = topmost(meaning)
    own = kind.glyph if kind.glyph.isascii() else ""  # Events name it, so it must be easy to type.
    glyph = free_glyph(own + kind.id[0] + kind.id[0].upper(), meanings)
    legend[glyph] = meaning
    return glyph


def heroes(doc: MapDocument) -> Mask:
    """The cells where the hero may start."""
    codes = [ord(glyph) for glyph, meaning in doc.meanings.items() if has_hero(meaning)]
    return np.isin(doc.glyphs.view("<u4"), codes)


def with_one_hero(doc: MapDocument, preferred: Mask) -> MapDocument:
    """The map with every hero but one lifted off its ground. One in `preferred` stays."""
    extra = heroes(doc)
    if np.count_nonzero(extra) < 2:
        return doc
    kept = extra & preferred
    extra.flat[(kept if kept.any() else extra).argmax()] = False
    for glyph in distinct(doc.glyphs[extra]):
        ground = [thing for thing in _stack_of(doc.meanings[glyph]) if _height(thing) != ACTOR]
        doc = paint(doc, extra & (doc.glyphs == glyph), ", ".join(ground) or "floor", True)
    return doc


def _painted_over(old: str, brush: str) -> str:
    """A cell's new meaning. Ground replaces all; anything else goes in its own layer."""
    if _stack_of(brush) != [brush] or _height(brush) == GROUND:
        return brush
    height, terrain = _height(brush), choices_of(old)[0][0].terrain
    kept = [
        thing
        for thing in (_stack_of(old) if terrain is None or terrain.walkable else [])
        if thing != "floor" and _height(thing) != height and not height < _height(thing) < GAS
    ]
    return ", ".join(sorted([*kept, brush], key=_height))


def _stack_of(meaning: str) -> list[str]:
    """What a meaning stacks on a cell. One that cannot be taken apart has none."""
    if is_unmapped(meaning) or meaning.lower() == OUTSIDE_ID or {"|", "*"} & set(masked(meaning)):
        return []
    return [thing.strip() for thing in split_outside_quotes(meaning, ",")]


def _height(thing: str) -> int:
    contents = choices_of(thing)[0][0]
    if contents.actor or contents.items:
        return ACTOR if contents.actor else ITEM
    return [*contents.layers, *contents.gases][0].height


@lru_cache(maxsize=4096)
def _normalised(meaning: str) -> tuple[str, list[str]]:
    """Case and spacing count only in quotes."""
    plain = re.sub(r"\s*([,|*=])\s*", r"\1", " ".join(meaning.lower().split()))
    return plain, IN_QUOTES.findall(meaning)


def box_between(a: Point, b: Point) -> Box:
    """The box with these two corners."""
    return (
        slice(min(a[1], b[1]), max(a[1], b[1]) + 1),
        slice(min(a[0], b[0]), max(a[0], b[0]) + 1),
    )


def line(doc: MapDocument, a: Point, b: Point) -> Mask:
    """The cells of a straight line."""
    mask = doc.blank()
    xs, ys = tcod.los.bresenham(a, b).T
    mask[ys, xs] = True
    return mask


def rectangle_or_oval(doc: MapDocument, a: Point, b: Point, oval: bool, solid: bool) -> Mask:
    """The shape between two corners. An outline has no diagonal gap for a hero to step through."""
    mask, box = doc.blank(), box_between(a, b)
    height, width = mask[box].shape
    body = oval_mask(width, height) if oval else np.ones((height, width), np.bool_)
    mask[box] = body if solid else body & grown(~np.pad(body, 1))[1:-1, 1:-1]
    return mask


def flood_fill(doc: MapDocument, start: Point, reach: int) -> Mask:
    """The like cells that join this one side by side, within `reach` of it."""
    codes, cell, mask = doc.glyphs.view("<u4"), doc.grid.cell(*start), doc.blank()
    box = doc.grid.around(cell, reach)
    like = codes[box] == codes[start[::-1]]
    areas = _areas(like)
    mask[box] = like & (areas == areas[doc.grid.within(box, cell)])
    return mask


def _areas(mask: Mask) -> NDArray[np.intp]:
    """A number for each of a mask's cells, which those that join side by side share.

    It is union-find over the runs of cells in each row, which are far fewer than the cells.
    """
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = starts.cumsum().reshape(mask.shape)
    touching = mask[:-1] & mask[1:] & (starts[:-1] | starts[1:])  # Once for each pair of runs.
    above, below = runs[:-1][touching], runs[1:][touching]
    roots = np.arange(runs[-1, -1] + 1)
    while (apart := roots[above] != roots[below]).any():
        above, below = roots[above[apart]], roots[below[apart]]
        np.minimum.at(roots, np.maximum(above, below), np.minimum(above, below))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return np.asarray(roots[runs])


def pasted(doc: MapDocument, piece: MapDocument, corner: Point) -> MapDocument:
    """The map with a piece laid on it. That may be from a map whose glyphs mean other things."""
    glyphs, legend = doc.glyphs.copy(), dict(doc.legend)
    box = (slice(corner[1], corner[1] + piece.height), slice(corner[0], corner[0] + piece.width))
    target = glyphs[box]
    source = np.ascontiguousarray(piece.glyphs[: target.shape[0], : target.shape[1]])
    for glyph in distinct(source):
        meaning = piece.meanings[glyph]
        own = glyph if doc.meanings.get(glyph) == meaning else glyph_for(meaning, doc, legend)
        target[source.view("<u4") == ord(glyph)] = own
    covered = doc.blank()
    covered[box] = True
    return with_one_hero(doc.with_glyphs(glyphs, legend), covered)
