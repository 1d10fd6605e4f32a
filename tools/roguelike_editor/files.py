"""Opening and saving. Every failure is an `InputError`, and leaves the open map as it was."""

import codecs
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes, read_text, write_atomically
from roguelike.cli.map_convert import export_map
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map
from roguelike.storage.home import Home
from roguelike.storage.mods import players_content
from roguelike_editor.desk import Desk
from roguelike_editor.splicing import spliced

OWN = (".map", ".scenario")
RECENT_FILES = 9


def open_desk(home: Home, path: Path, space: Literal["outside", "floor"] = "outside") -> Desk:
    """A foreign file is imported, as new work that is never written back over it."""
    if path.suffix.lower() in OWN:
        desk = Desk.of(read_text(path), str(path))
        desk.path, desk.bom = str(path.absolute()), read_bytes(path).startswith(codecs.BOM_UTF8)
    else:
        imported = import_map(path, players_content(), space)
        desk = Desk.of(imported.text, str(path))
        desk.saved, desk.notes = None, imported.notes
        desk.source = str(path.absolute()) if imported.has_spaces else ""
    remember(home, path)
    return desk


def save(home: Home | None, desk: Desk, path: Path) -> None:
    """With no `home`, as in a scenario, everything happens but the writing."""
    text = spliced(desk.sheet, desk.original)
    if Desk.of(text, str(path)).sheet.cells != desk.sheet.cells:
        raise InputError(f"{path}: not saved, as a row of the map would be read as a comment")
    if home:
        write(path, (codecs.BOM_UTF8 if desk.bom else b"") + text.encode())
        remember(home, path)
    desk.path, desk.saved = str(path.absolute()), desk.sheet
    desk.message = f"Saved {path.name}."


def export(desk: Desk, path: Path) -> list[str]:
    return export_map(
        parse_map(spliced(desk.sheet, desk.original), "the map", players_content()), path
    )


def write(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data, force=True)
    except OSError as error:
        raise InputError(f"{path}: cannot save: {error.strerror}") from error


def recent(home: Home) -> list[str]:
    with suppress(InputError, ValueError, RecursionError):
        paths = json.loads(read_text(home.config / "recent-maps.json"))  # It keeps any file name.
        return [p for p in msgspec.convert(paths, list[str]) if b"\0" not in os.fsencode(p)]
    return []


def remember(home: Home, path: Path) -> None:
    paths = list(dict.fromkeys([str(path.absolute()), *recent(home)]))[:RECENT_FILES]
    with suppress(OSError):  # The list is only a convenience.
        write_atomically(
            home.config / "recent-maps.json", json.dumps(paths, indent=2).encode(), force=True
        )
