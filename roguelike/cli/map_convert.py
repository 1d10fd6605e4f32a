"""`roguelike map convert`."""

import io
from argparse import Namespace
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import read_text, write_atomically
from roguelike.cli.status import SUCCESS
from roguelike.content.loading import standard_content
from roguelike.maps.building import build_level
from roguelike.maps.document import MARKER
from roguelike.maps.reading import MapFile, parse_map
from roguelike.ui.map_picture import draw_level

READS, WRITES = (".map", ".txt"), (".map", ".png")
PICTURE_SEED = 1


def convert(arguments: Namespace) -> int:
    source, target = arguments.source, arguments.target
    _check_format(source, "read", READS)
    _check_format(target, "write", WRITES)
    text = read_text(source)
    found = parse_map(text, str(source), standard_content())
    if not found.glyphs.size:
        raise InputError(f"{source}:1: there is no map; draw one under '-- map --'")
    data = _picture(found) if target.suffix.lower() == ".png" else _sectioned(text, found)
    try:
        write_atomically(target, data)
    except OSError as error:
        raise InputError(f"{target}: it cannot be written: {error.strerror}") from error
    return SUCCESS


def _check_format(path: Path, verb: str, suffixes: tuple[str, ...]) -> None:
    if path.suffix.lower() not in suffixes:
        kind = f"{path.suffix} files" if path.suffix else "a file with no extension"
        raise InputError(f"{path}: cannot {verb} {kind}, only {' and '.join(suffixes)}")


def _sectioned(text: str, found: MapFile) -> bytes:
    """The author's own text, which keeps its comments and its random choices."""
    bare = not MARKER.search(found.document.sections["map"].marker.text)
    return (("-- map --\n" if bare else "") + text.replace("\r\n", "\n")).encode()


def _picture(found: MapFile) -> bytes:
    level, hero, _ = build_level(found, PICTURE_SEED, needs_hero=False)
    choices = (choice for glyph in found.counts for choice, _ in found.legend[glyph])
    has_hero = hero.cell and any(choice.actor and choice.actor.is_hero for choice in choices)
    png = io.BytesIO()
    draw_level(level, hero if has_hero else None).save(png, "PNG", compress_level=3)
    return png.getvalue()
