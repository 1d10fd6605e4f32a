"""`roguelike map convert`."""

import io
import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from roguelike.base.errors import InputError
from roguelike.base.files import read_text
from roguelike.cli import SUCCESS
from roguelike.cli.output_files import write_output
from roguelike.maps.building import build_level
from roguelike.maps.foreign.composing import quantity
from roguelike.maps.foreign.importing import check_format, import_map
from roguelike.maps.foreign.reimporting import imported_again, shares_tiles
from roguelike.maps.foreign.rexpaint import export_xp
from roguelike.maps.reading import MapFile, parse_map
from roguelike.storage.mod_folders import content_for
from roguelike.text.output import say
from roguelike.ui.map.picture import draw_level

EXPORTS = (".xp", ".png")
EXPORT_SEED = 1


def convert(arguments: Namespace) -> int:
    """Write a map in another format, and say what was lost or assumed."""
    source, target, content = arguments.source, arguments.target, content_for(arguments.source)
    suffix = check_format(target, "write", (".map", *EXPORTS))
    if os.path.realpath(source) == os.path.realpath(target):
        raise InputError(f"{target}: this is the file being read; give OUT another name")
    imported = import_map(source, content, arguments.space or "outside")
    if suffix == ".map" and source.suffix.lower() != ".map":
        with suppress(InputError):  # A file that is missing, or is no map, has nothing to keep.
            if shares_tiles(imported, old := read_text(target), str(target), content):
                imported = imported_again(imported, old, str(target), content)
    text, notes, has_spaces = imported
    if has_spaces and not arguments.space:
        notes.append("blank cells were read as outside; '--space floor' makes them floor")
    if suffix == ".map":
        write_output(target, text.encode(), arguments.force)
    else:
        notes += export_map(
            parse_map(text, str(source), content), target, arguments.force, arguments.tiles
        )
    for note in notes:
        say(f"{source}: {note}")
    return SUCCESS


def export_map(map_file: MapFile, out: Path, force: bool = False, tiles: bool = False) -> list[str]:
    """Write an .xp or a .png. Returns notes on what it cannot hold. Raises InputError."""
    suffix = check_format(out, "export", EXPORTS)
    if not map_file.glyphs.size:
        raise InputError(f"{out}: there is no map to write")
    data, notes = (
        export_xp(map_file, EXPORT_SEED) if suffix == ".xp" else (_picture(map_file, tiles), [])
    )
    write_output(out, data, force)
    for glyph, count in map_file.counts.items():
        if len(map_file.legend[glyph]) > 1:
            notes.append(f"{glyph!r} has its choices made, on {quantity(count)}")
    if cells := sum(map_file.counts[glyph] for glyph in map_file.unmapped):
        shown = "bare glyphs" if suffix == ".xp" else "floor"
        notes.append(f"what is unmapped is drawn as {shown}, on {quantity(cells)}")
    return notes


def _picture(map_file: MapFile, tiles: bool) -> bytes:
    level, hero, _ = build_level(map_file, EXPORT_SEED, needs_hero=False)
    has_hero = hero.cell and any(choice.has_hero for choice in map_file.possible_contents)
    png = io.BytesIO()
    draw_level(level, hero if has_hero else None, tiles=tiles).save(png, "PNG", compress_level=3)
    return png.getvalue()
