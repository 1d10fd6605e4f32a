"""Resizing, rotating and flipping, which take the events, the script and its grids along."""

import re
from collections.abc import Callable

import numpy as np
from msgspec import structs

from roguelike.base.geometry import DELTAS, Box
from roguelike.content.terrain import TerrainKind
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.events import move_points
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.orientation import ORIENTATIONS, UPRIGHT, Orientation
from roguelike.maps.reading import Glyphs
from roguelike_editor import painting
from roguelike_editor.document import MapDocument
from roguelike_editor.meanings import OUTSIDE_ID, things_in, with_things
from roguelike_editor.painting import Point
from roguelike_editor.sections import EDITED, Lines, numbered

CLOCKWISE, MIRROR, UPSIDE_DOWN = (
    next(each for each in ORIENTATIONS if each.name == name)
    for name in ("rot90", "mirror", "mirror180")
)
DIRECTIONS = {str(direction): direction for direction in DELTAS}
STEERED = re.compile(r"(?i)^(\s*(?:move|run|shove)\s+)([ns][ew]?|[ew])\b")
FLIGHTS = {"descend": 1, "ascend": -1}


def resized(doc: MapDocument, left: int, right: int, top: int, bottom: int) -> MapDocument:
    """The map with so many cells of outside added to each side, or cut off if it is negative."""
    width, height = doc.width + left + right, doc.height + top + bottom
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(f"that would be {width}x{height}; a side must be from 1 to {MAX_SIDE}")
    ys, xs = np.arange(height) - top, np.arange(width) - left
    inside = ((ys >= 0) & (ys < doc.height))[:, None] & (xs >= 0) & (xs < doc.width)

    def reshape(glyphs: Glyphs) -> Glyphs:
        moved = glyphs.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="clip")
        return np.where(inside, moved, OUTSIDE)

    return _moved(doc, reshape, lambda point: (point[0] + left, point[1] + top))


def turned(doc: MapDocument, turn: Orientation) -> MapDocument:
    """The whole map, rotated or flipped."""
    doc = _refaced(doc, turn)
    return _moved(doc, turn.array, lambda point: turn.point(*point, doc.width, doc.height), turn)


def part_turned(doc: MapDocument, box: Box, turn: Orientation) -> MapDocument:
    """The map with one box turned about its top left. Floor fills what it leaves."""
    piece = _refaced(doc.with_glyphs(turn.array(doc.glyphs[box])), turn)
    left, top = box[1].start, box[0].start
    height, width = doc.glyphs[box].shape

    def move(point: Point) -> Point:
        x, y = point[0] - left, point[1] - top
        if not (0 <= x < width and 0 <= y < height):
            return point
        x, y = turn.point(x, y, width, height)
        return left + x, top + y

    glyphs = doc.glyphs.copy()
    glyphs[box] = painting.glyph_for("floor", doc, legend := dict(doc.legend))
    doc = painting.pasted(doc.with_glyphs(glyphs, legend), piece, (left, top))
    return structs.replace(doc, texts=doc.texts | _moved_lines(doc, move, UPRIGHT))


def _refaced(doc: MapDocument, turn: Orientation) -> MapDocument:
    """The map with a legend in which terrain that faces some way has been turned."""

    def refaced(meaning: str) -> str:
        changed = [
            thing._replace(text=kind.id + thing.text[len(thing.kind.id) :])
            for thing in things_in(meaning)
            if isinstance(thing.kind, TerrainKind)
            if (kind := turn.terrain(thing.kind)) is not thing.kind
        ]
        return with_things(meaning, changed)

    return structs.replace(doc, legend={g: refaced(text) for g, text in doc.legend.items()})


def _moved(
    doc: MapDocument,
    reshape: Callable[[Glyphs], Glyphs],
    move: Callable[[Point], Point],
    turn: Orientation = UPRIGHT,
) -> MapDocument:
    grids = {
        name: _reshaped(doc, lines, reshape)
        for name, lines in doc.texts.items()
        if name not in EDITED
    }
    texts = doc.texts | grids | _moved_lines(doc, move, turn)
    return structs.replace(doc.with_glyphs(reshape(doc.glyphs)), texts=texts)


def _moved_lines(
    doc: MapDocument, move: Callable[[Point], Point], turn: Orientation
) -> dict[str, Lines]:
    """A script's steps on another level are left as they are."""

    def steer(found: re.Match[str]) -> str:
        way = DIRECTIONS[found[2].lower()]
        return found[0] if turn.direction(way) == way else found[1] + turn.direction(way)

    script, flights = [], 0
    for line in doc.lines("script"):
        script.append(line if flights else STEERED.sub(steer, move_points(line, move)))
        flights += FLIGHTS.get(line.strip().lower(), 0)
    events = tuple(move_points(line, move) for line in doc.lines("events"))
    return {"events": events, "script": tuple(script)}


def _reshaped(doc: MapDocument, lines: Lines, reshape: Callable[[Glyphs], Glyphs]) -> Lines:
    """A grid that the script expects, if it is one of this map. Its comments stay round it."""
    section = numbered("", lines)
    section.drop_comments(set(doc.meanings))
    blanks = {
        ord(glyph): OUTSIDE for glyph, text in doc.legend.items() if text.lower() == OUTSIDE_ID
    }
    rows = [line.text.translate(blanks).rstrip().ljust(doc.width) for line in section.lines]
    drawn = (doc.glyphs != OUTSIDE).any(axis=1) | (len(rows) == doc.height)  # Blank rows are not.
    if len(rows) != drawn.sum() or {len(row) for row in rows} != {doc.width}:
        return lines
    glyphs = np.full(doc.glyphs.shape, OUTSIDE)
    glyphs[drawn] = [list(row) for row in rows]
    rows = [text for row in reshape(glyphs).tolist() if (text := "".join(row).rstrip())]
    return (*lines[: section.lines[0].number - 1], *rows, *lines[section.lines[-1].number :])
