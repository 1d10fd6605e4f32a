"""Reading any supported file as text in our own format. Plain grids are read here too."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from roguelike.base.errors import InputError
from roguelike.base.files import read_text
from roguelike.base.grammar import listed
from roguelike.content.catalogue import Content
from roguelike.maps.document import MAX_SIDE, PROSE
from roguelike.maps.foreign.composing import (
    BLANK,
    Imported,
    LegendEntry,
    Space,
    check_size,
    check_variety,
    compose,
    quantity,
    unmapped,
)
from roguelike.maps.foreign.reimporting import unmapped_notes
from roguelike.maps.foreign.rexpaint import import_xp
from roguelike.maps.foreign.tiled_import import import_tiled
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE
from roguelike.maps.reading import is_plain_text, parse_map

TILED = (".tmx", ".xml", ".tmj", ".json")
READS = (".map", ".txt", ".xp", *TILED)
OUR_SECTION = re.compile(r"(?i)(?:^|[\r\n])[ \t]*(?:--|[–—])[ \t]*(?:map|legend|script)[ \t]*[-–—]")
MOVING_AI_HEADER = re.compile(
    r"\s*type +\w+\s+height +([0-9]{1,9})\s+width +([0-9]{1,9})\s+map[ \t]*(?:\r\n?|\n|$)"
)
MOVING_AI_LEGEND = {
    ".": "floor", "G": "floor", "@": "wall", "O": "wall", "T": "tree", "S": "shallow_water",
    "W": "deep_water",
}  # fmt: skip
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")


def import_map(path: Path, content: Content, space: Space = "outside") -> Imported:
    """Read a file as a map's text, with `space` for its blank cells. Raises InputError."""
    suffix = check_format(path, "read", READS)
    if suffix == ".xp":
        return import_xp(path, content, space)
    if suffix in TILED:
        return import_tiled(path, content, space)
    text = read_text(path)
    # Moving AI's grids are published as .map files too.
    if MOVING_AI_HEADER.match(text) or (is_plain_text(path) and not OUR_SECTION.search(text)):
        return _import_grid(path, text, space)
    map_file = parse_map(text, str(path), content)
    map_file.require_map()
    return Imported(text, unmapped_notes(map_file), False)


def check_format(path: Path, verb: str, suffixes: Sequence[str]) -> str:
    """The file's suffix, in lower case. Raises InputError if it is none of these."""
    if path.suffix.lower() not in suffixes:
        kind = f"{path.suffix} files" if path.suffix else "a file with no extension"
        raise InputError(f"{path}: cannot {verb} {kind}, only {listed(suffixes)}")
    return path.suffix.lower()


def _import_grid(path: Path, text: str, space: Space) -> Imported:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    _check_characters(path, text)
    if header := MOVING_AI_HEADER.match(text):
        width, height = int(header[2]), int(header[1])
        check_size(path, width, height)
        rows, comments = text[header.end() :].split(maxsplit=height), list[str]()
        if len(rows) != height or any(len(row) != width for row in rows):
            cause = f"the grid is not the {width}x{height} that its header says; is it truncated?"
            raise InputError(f"{path}: {cause}")
        legend = MOVING_AI_LEGEND
        meant = ", ".join(f"{g} is {legend[g]}" for g in legend if any(g in row for row in rows))
        notes = [f"read as a Moving AI grid, without its header: {meant}"]
    else:
        rows, comments = _rows_and_comments(path, text, space)
        legend = dict(DEFAULT_LEGEND)
        notes = [f"kept as a comment, not as a row: {comment}" for comment in comments]
        if (heroes := sum(row.count("@") for row in rows)) > 1:
            del legend["@"]
            notes.append(f"'@' is not taken for the hero, as it is on {quantity(heroes)}")
    width = max(map(len, rows))
    check_size(path, width, len(rows))
    codes = np.frombuffer("".join(row.ljust(width) for row in rows).encode("utf-32-le"), "<u4")
    distinct, cells = np.unique(codes, return_inverse=True)
    check_variety(path, len(distinct))
    entries = [_entry(chr(code), legend) for code in distinct.tolist()]
    return compose(path, cells.reshape(len(rows), width), entries, space, notes, comments)


def _check_characters(path: Path, text: str) -> None:
    if found := CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        if found[0] == "\t":
            raise InputError(f"{path}:{line}: a tab could be any number of cells; use spaces")
        raise InputError(f"{path}:{line}: this is no text grid: it holds the code {found[0]!r}")


def _rows_and_comments(path: Path, text: str, space: Space) -> tuple[list[str], list[str]]:
    if not text.strip():
        raise InputError(f"{path}:1: there is no map: the file is blank")
    text = text.strip("\n")
    if (lines := text.count("\n") + 1) > 2 * MAX_SIDE:  # Spares splitting millions of rows.
        check_size(path, len(text.partition("\n")[0]), lines)
    rows = text.split("\n")
    if space == "outside":
        rows = [row.rstrip(OUTSIDE) for row in rows]
    comments: list[str] = []
    for _ in range(2):  # At each end, as in a map: words after a '#', set apart by a blank line.
        start = 0
        for index, row in enumerate(rows):
            if not row:
                start = index + 1
            elif len(row) > MAX_SIDE or not PROSE.fullmatch(row):
                break
        comments += [row.strip() for row in rows[:start] if row]
        rows = rows[start:][::-1]
    if not rows:
        raise InputError(f"{path}:1: there is no map, only comments")
    return rows, sorted(comments, key=text.index)


def _entry(glyph: str, legend: dict[str, str]) -> LegendEntry:
    if glyph == OUTSIDE:
        return BLANK
    if glyph in legend:
        return LegendEntry(glyph, legend[glyph])
    return unmapped(glyph, f"glyph {glyph if glyph.isprintable() else f'U+{ord(glyph):04X}'}")
