"""Opening and saving. A failure is an `InputError`, and loses nothing from the open map."""

import codecs
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from roguelike.base.errors import InputError
from roguelike.base.files import decode_text, read_bytes, write_atomically
from roguelike.cli.map_convert import export_map
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.reading import parse_map
from roguelike.storage.home import Home
from roguelike.storage.mods import players_content
from roguelike_editor.desk import Desk
from roguelike_editor.merging import ConflictError, merged
from roguelike_editor.sheet import Sheet
from roguelike_editor.splicing import spliced

OWN = (".map", ".scenario")
RECENT_LIST, RECENT_FILES = "recent-maps.json", 9


class ChangedOnDiskError(InputError):
    """The open file has changes that cannot be merged with the editor's, so the user must say."""

    def __init__(self, cause: str, found: bytes, is_map: bool) -> None:
        super().__init__(cause)
        self.found, self.is_map = found, is_map


def open_desk(home: Home, path: Path, space: Literal["outside", "floor"] = "outside") -> Desk:
    """A foreign file is imported, as new work that is never written back over it."""
    if path.suffix.lower() in OWN:
        desk = desk_from(read_bytes(path), path)
    else:
        imported = import_map(path, players_content(), space)
        desk = Desk.of(imported.text, str(path))
        desk.saved, desk.notes = None, imported.notes
        desk.source = str(path.absolute()) if imported.has_spaces else ""
    remember(home, path)
    return desk


def desk_from(data: bytes, path: Path) -> Desk:
    """The map or scenario that was read from `path`."""
    desk = Desk.of(decode_text(data, path), str(path))
    desk.path, desk.bom, desk.on_disk = str(path.absolute()), data.startswith(codecs.BOM_UTF8), data
    return desk


def save(home: Home | None, desk: Desk, path: Path, force: bool = False) -> None:
    """Write the map. In its own file, changes made on disk meanwhile are merged first.

    Only `force` replaces another file. With no `home`, as in a scenario, nothing is written.
    """
    own, message = path == Path(desk.path), f"Saved {path.name}."
    text, sheet = _text_of(desk, path)
    if home and own and (found := _held(path)) and found != desk.on_disk:
        _merge(desk, sheet, found, path)
        text, _ = _text_of(desk, path)
        message = f"Saved {path.name}, with the changes made to it on disk."
    data = (codecs.BOM_UTF8 if desk.bom else b"") + text.encode()
    if home:
        write(path, data, desk.on_disk if own else None, force)
        remember(home, path)
    desk.path, desk.saved, desk.on_disk = str(path.absolute()), desk.sheet, data
    desk.message = message


def adopt(desk: Desk, theirs: Desk, sheet: Sheet) -> None:
    """Go on from the file as `theirs` has it, with `sheet` as the map. That is one undo step."""
    desk.original, desk.bom, desk.on_disk = theirs.original, theirs.bom, theirs.on_disk
    desk.saved = theirs.sheet
    desk.commit(sheet)
    desk.history.sheet = sheet  # A legend entry that is not in use makes no step, but must be kept.


def _text_of(desk: Desk, path: Path) -> tuple[str, Sheet]:
    """The text to write, and the map as it would be read back."""
    text = spliced(desk.sheet, desk.original)
    sheet = Desk.of(text, str(path)).sheet
    if sheet.cells != desk.sheet.cells:
        raise InputError(f"{path}: not saved, as a row of the map would be read as a comment")
    return text, sheet


def _merge(desk: Desk, ours: Sheet, found: bytes, path: Path) -> None:
    try:
        theirs = desk_from(found, path)
    except InputError as error:
        cause = f"It cannot be read now: {str(error).replace(str(path), path.name)}"
        raise ChangedOnDiskError(cause, found, is_map=False) from error
    try:
        adopt(desk, theirs, merged(desk_from(desk.on_disk, path).sheet, ours, theirs.sheet))
    except InputError as error:
        raise ChangedOnDiskError("It holds another map now.", found, is_map=True) from error
    except ConflictError as error:
        raise ChangedOnDiskError(str(error), found, is_map=True) from error


def export(desk: Desk, path: Path, force: bool) -> list[str]:
    """Write an .xp or a .png. Returns notes on what it cannot hold."""
    found = parse_map(spliced(desk.sheet, desk.original), "the map", players_content())
    return export_map(found, path, force)


def write(path: Path, data: bytes, replacing: bytes | None = None, force: bool = False) -> None:
    """As `write_atomically`, but it raises InputError."""
    try:
        write_atomically(path, data, replacing=replacing, force=force)
    except OSError as error:
        raise InputError(f"{path}: cannot save: {error.strerror}") from error


def recent(home: Home) -> list[str]:
    """The files that were last opened or saved, the latest first."""
    with suppress(InputError, ValueError, RecursionError):
        return _listed(_held(home.config / RECENT_LIST))
    return []


def remember(home: Home, path: Path) -> None:
    """Put a file first among the recent ones. A list that is broken is left as it is."""
    with suppress(OSError, InputError, ValueError, RecursionError):  # It is only a convenience.
        held = _held(file := home.config / RECENT_LIST)
        paths = list(dict.fromkeys([str(path.absolute()), *_listed(held)]))[:RECENT_FILES]
        write_atomically(file, json.dumps(paths, indent=2).encode(), replacing=held)


def _listed(data: bytes) -> list[str]:
    paths = json.loads(data or b"[]")  # Unlike msgspec, it keeps any file name.
    return [p for p in msgspec.convert(paths, list[str]) if b"\0" not in os.fsencode(p)]


def _held(path: Path) -> bytes:
    return read_bytes(path) if os.path.exists(path) else b""  # noqa: PTH110 (Path's may raise)
