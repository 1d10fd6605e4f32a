"""Reading any supported file as text in our own format."""

import re
from collections.abc import Sequence
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import read_text
from roguelike.content.catalogue import Content
from roguelike.maps.foreign.composing import Imported, Space, quantity
from roguelike.maps.foreign.plain_grids import MOVING_AI_HEADER, import_grid
from roguelike.maps.foreign.tiled_import import import_tiled
from roguelike.maps.foreign.xp_import import import_xp
from roguelike.maps.reading import is_plain_text, parse_map

__all__ = ["READS", "Imported", "Space", "check_format", "import_map"]

TILED = (".tmx", ".xml", ".tmj", ".json")
READS = (".map", ".txt", ".xp", *TILED)
OUR_SECTION = re.compile(r"(?i)(?:^|[\r\n])[ \t]*(?:--|[–—])[ \t]*(?:map|legend|script)[ \t]*[-–—]")


def import_map(path: Path, content: Content, space: Space = "outside") -> Imported:
    """`space` is what the blank cells of a foreign file become. Raises InputError."""
    suffix = check_format(path, "read", READS)
    if suffix == ".xp":
        return import_xp(path, content, space)
    if suffix in TILED:
        return import_tiled(path, content, space)
    text = read_text(path)
    # Moving AI's grids are published as .map files too.
    if MOVING_AI_HEADER.match(text) or (is_plain_text(path) and not OUR_SECTION.search(text)):
        return import_grid(path, text, space)
    found = parse_map(text, str(path), content)
    if not found.glyphs.size:
        raise InputError(f"{path}:1: there is no map; draw one under '-- map --'")
    notes = [
        f"unmapped {what}: {quantity(count)}, written as {glyph!r}"
        for glyph, count in found.counts.most_common()
        if (what := found.legend[glyph][0][0].unmapped) is not None
    ]
    return Imported(text, notes, False)


def check_format(path: Path, verb: str, suffixes: Sequence[str]) -> str:
    """Returns the suffix, in lower case."""
    if path.suffix.lower() not in suffixes:
        kind = f"{path.suffix} files" if path.suffix else "a file with no extension"
        known = f"{', '.join(suffixes[:-1])} and {suffixes[-1]}"
        raise InputError(f"{path}: cannot {verb} {kind}, only {known}")
    return path.suffix.lower()
