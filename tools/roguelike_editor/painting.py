"""Edits to a map: painting, the shapes that tools cover, pasting and resizing.

A brush is the right-hand side of a legend line, such as "goblin asleep".
"""

import re
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import tcod.los
import tcod.path

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import Box, Mask, grown
from roguelike.content.kinds import Drawn
from roguelike.content.terrain import GAS, GROUND
from roguelike.mapgen.shapes import oval_mask
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.writing import free_glyph
from roguelike.storage.mods import players_content
from roguelike_editor.document import OUTSIDE_ID, MapDocument, choices_of, distinct, is_unmapped

ITEM, ACTOR = GAS + 1, GAS + 2  # Above the terrain's own layers.
Point: TypeAlias = tuple[int, int]


def topmost(meaning: str) -> Drawn:
    """What a cell with this meaning shows, in its first choice."""
    contents = choices_of(meaning)[0][0]
    if contents.actor:
        return contents.actor.kind
    if contents.items:
        return contents.items[-1].kind
    return [players_content().terrain["floor"], *contents.layers, *contents.gases][-1]


def has_hero(meaning: str) -> bool:
    """Whether any of a meaning's choices is the hero."""
    return any(contents.has_hero for contents, _ in choices_of(meaning))


def paint(doc: MapDocument, where: Mask, brush: str, whole: bool = False) -> MapDocument:
    """The map with these cells painted. With `whole`, the brush replaces all that is on them."""
    glyphs, legend = doc.glyphs.copy(), dict(doc.legend)
    codes, before = glyphs.view("<u4"), doc.glyphs.view("<u4")
    for old in distinct(doc.glyphs[where]):
        meaning = brush if whole else _painted_over(doc.meanings[old], brush)
        codes[where & (before == ord(old))] = ord(glyph_for(meaning, doc, legend))
    return doc.with_glyphs(glyphs, legend)


def glyph_for(meaning: str, doc: MapDocument, legend: dict[str, str]) -> str:
    """The glyph that already means this, or else a new one, which is added to `legend`."""
    if meaning == OUTSIDE_ID:
        return OUTSIDE
    meanings = doc.meanings | legend
    for glyph, text in meanings.items():
        if _normalised(text) == _normalised(meaning):
            return glyph
    kind = topmost(meaning)
    glyph = free_glyph(kind.glyph + kind.id[0] + kind.id[0].upper(), meanings)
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
    if "|" in meaning or "*" in meaning or meaning.lower() == OUTSIDE_ID or is_unmapped(meaning):
        return []
    return [thing.strip() for thing in meaning.split(",")]


def _height(thing: str) -> int:
    contents = choices_of(thing)[0][0]
    if contents.actor or contents.items:
        return ACTOR if contents.actor else ITEM
    return [*contents.layers, *contents.gases][0].height


@lru_cache(maxsize=4096)
def _normalised(meaning: str) -> str:
    return re.sub(r"\s*([,|*=])\s*", r"\1", " ".join(meaning.lower().split()))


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
    codes, grid = doc.glyphs.view("<u4"), doc.grid
    box, steps = grid.around(grid.cell(*start), reach), np.full(codes.shape, UNREACHED, np.int32)
    steps[start[::-1]] = 0
    tcod.path.dijkstra2d(steps[box], codes[box] == codes[start[::-1]], 1, 0, out=steps[box])
    return np.asarray(steps != UNREACHED)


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


def resized(doc: MapDocument, left: int, right: int, top: int, bottom: int) -> MapDocument:
    """The map with so many cells of outside added to each side, or cut off if it is negative."""
    width, height = doc.width + left + right, doc.height + top + bottom
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(f"that would be {width}x{height}; a side must be from 1 to {MAX_SIDE}")
    ys, xs = np.arange(height) - top, np.arange(width) - left
    inside = ((ys >= 0) & (ys < doc.height))[:, None] & (xs >= 0) & (xs < doc.width)
    moved = doc.glyphs.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="clip")
    return doc.with_glyphs(np.where(inside, moved, OUTSIDE))
