"""Opening and saving. A failure is an `InputError`, and loses nothing from the open map."""

import codecs
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from roguelike.base.errors import InputError
from roguelike.base.files import decode_text, has_suffix, read_bytes, write_atomically
from roguelike.cli.map_convert import export_map
from roguelike.content.packages import MANIFEST, id_of
from roguelike.maps.foreign.composing import Space
from roguelike.maps.foreign.importing import import_map
from roguelike.maps.foreign.reimporting import imported_again, with_origins
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.reading import parse_map
from roguelike.storage.home import Home
from roguelike_editor import painting
from roguelike_editor.document import MapDocument, distinct
from roguelike_editor.mods import content_around, loaded_content, use_content
from roguelike_editor.splicing import spliced
from roguelike_editor.state import EditorState

T = TypeVar("T")
OWN = (".map", ".scenario")
RECENT_LIST, RECENT_FILES = "recent-maps.json", 9


class ChangedOnDiskError(InputError):
    """The open file has changes that cannot be merged with the editor's, so the user must say."""

    def __init__(self, cause: str, on_disk: bytes, is_map: bool) -> None:
        super().__init__(cause)
        self.on_disk, self.is_map = on_disk, is_map


def suffix_of(path: Path) -> str:
    """The file's suffix in lower case. As in the game, `x.map.txt` is a map."""
    return next((own for own in OWN if has_suffix(path, own)), path.suffix.lower())


def open_map(home: Home, path: Path, space: Space = "outside") -> EditorState:
    """Open a map, with the mod that it lies in. An adventure's folder opens its first level.

    A foreign file is imported, as new work that is never written back over it.
    """
    before = loaded_content()
    try:
        state = _opened(home, path, space)
    except InputError:
        use_content(before)
        raise
    remember(home, Path(state.path or path))
    return state


def _opened(home: Home, path: Path, space: Space) -> EditorState:
    if os.path.isdir(path) or path.name.lower() == MANIFEST:  # noqa: PTH112 (Path's may raise)
        path = _first_level(home, path if path.is_dir() else path.parent)
    use_content(content_around(home, path)[0])
    if suffix_of(path) in OWN:
        return state_from(read_bytes(path), path)
    imported = import_map(path, loaded_content(), space)
    state = EditorState.of(imported.text, str(path))
    state.saved, state.notes = None, imported.notes
    state.source = str(path.absolute()) if imported.has_spaces else ""
    return state


def _first_level(home: Home, folder: Path) -> Path:
    adventure = content_around(home, folder / MANIFEST)[0].adventure
    if not (adventure and adventure.maps and adventure.id == id_of(folder)):
        raise InputError(f"{folder}: this is a folder, and no adventure with maps in levels/")
    first = adventure.maps.get(adventure.rules.start) or next(iter(adventure.maps.values()))
    return Path(first.path)


def import_again(state: EditorState, path: Path) -> None:
    """Take a foreign file's cells as one undo step, and keep the meanings given to its tiles."""
    space: Space = "outside" if (state.doc.glyphs == OUTSIDE).any() else "floor"
    content, ours = loaded_content(), spliced(state.doc, state.original)
    imported = imported_again(import_map(path, content, space), ours, state.path, content)
    state.commit(EditorState.of(imported.text, str(path)).doc)
    state.original, state.notes = with_origins(state.original, imported.text), imported.notes


def state_from(data: bytes, path: Path) -> EditorState:
    """The map or scenario that was read from `path`."""
    state = EditorState.of(decode_text(data, path), str(path))
    state.path, state.on_disk = str(path.absolute()), data
    state.bom = data.startswith(codecs.BOM_UTF8)
    return state


def save(home: Home | None, state: EditorState, path: Path, force: bool = False) -> None:
    """Write the map. In its own file, changes made on disk meanwhile are merged first.

    Only `force` replaces another file. With no `home`, as in a scenario, nothing is written.
    """
    own, message = path == Path(state.path), f"Saved {path.name}."
    text, doc = _text_of(state, path)
    if home and own and (on_disk := _bytes_or_empty(path)) and on_disk != state.on_disk:
        _merge(state, doc, on_disk, path)
        text, _ = _text_of(state, path)
        message = f"Saved {path.name}, with the changes made to it on disk."
    data = text.encode("utf-8-sig" if state.bom else "utf-8")
    if home:
        write(path, data, state.on_disk if own else None, force)
        remember(home, path)
    state.path, state.saved, state.on_disk = str(path.absolute()), state.doc, data
    state.message = message


def adopt(state: EditorState, theirs: EditorState, doc: MapDocument | None = None) -> None:
    """Go on from the file as `theirs` has it, with `doc` or else our own map. It is one undo step.

    The file's events and script are no part of that step, unless they were edited here too.
    """
    before = state.saved or EditorState.of(state.original, state.path, strict=False).doc
    edited = {name: text for name, text in state.doc.texts.items() if text != before.lines(name)}
    state.history.doc = msgspec.structs.replace(state.doc, texts=theirs.doc.texts | edited)
    state.original, state.bom, state.on_disk = theirs.original, theirs.bom, theirs.on_disk
    state.saved, doc = theirs.doc, doc or state.doc
    state.commit(doc)
    state.history.doc = doc  # A legend entry that is not in use makes no step, but must be kept.


def _text_of(state: EditorState, path: Path) -> tuple[str, MapDocument]:
    """The text to write, and the map as it would be read back."""
    text = spliced(state.doc, state.original)
    doc = EditorState.of(text, str(path), strict=False).doc
    if doc.texts != state.doc.texts:
        raise InputError(f"{path}: not saved, as a line of its text would be read as a section")
    if doc.cells != state.doc.cells:
        raise InputError(f"{path}: not saved, as a row of the map would be read as a comment")
    return text, doc


def _merge(state: EditorState, ours: MapDocument, on_disk: bytes, path: Path) -> None:
    try:
        theirs = state_from(on_disk, path)
    except InputError as error:
        cause = f"It cannot be read now: {str(error).replace(str(path), path.name)}"
        raise ChangedOnDiskError(cause, on_disk, is_map=False) from error
    try:
        adopt(state, theirs, _merged(state_from(state.on_disk, path).doc, ours, theirs.doc))
    except InputError as error:
        raise ChangedOnDiskError("It holds another map now.", on_disk, is_map=True) from error
    except ConflictError as error:
        raise ChangedOnDiskError(str(error), on_disk, is_map=True) from error


def export(state: EditorState, path: Path, force: bool) -> list[str]:
    """Write an .xp or a .png. Returns notes on what it cannot hold."""
    map_file = parse_map(spliced(state.doc, state.original), "the map", loaded_content())
    return export_map(map_file, path, force)


def write(path: Path, data: bytes, replacing: bytes | None = None, force: bool = False) -> None:
    """As `write_atomically`, but it raises InputError."""
    try:
        write_atomically(path, data, replacing=replacing, force=force)
    except OSError as error:
        raise InputError(f"{path}: cannot save: {error.strerror}") from error


def recent(home: Home) -> list[str]:
    """The files that were last opened or saved, the latest first."""
    with suppress(InputError, ValueError, RecursionError):
        return _listed(_bytes_or_empty(home.config / RECENT_LIST))
    return []


def remember(home: Home, path: Path) -> None:
    """Put a file first among the recent ones. A list that is broken is left as it is."""
    with suppress(OSError, InputError, ValueError, RecursionError):  # It is only a convenience.
        held = _bytes_or_empty(file := home.config / RECENT_LIST)
        paths = list(dict.fromkeys([str(path.absolute()), *_listed(held)]))[:RECENT_FILES]
        write_atomically(file, json.dumps(paths, indent=2).encode(), replacing=held)


def _listed(data: bytes) -> list[str]:
    paths = json.loads(data or b"[]")  # Unlike msgspec, it keeps any file name.
    return [p for p in msgspec.convert(paths, list[str]) if b"\0" not in os.fsencode(p)]


def _bytes_or_empty(path: Path) -> bytes:
    return read_bytes(path) if os.path.exists(path) else b""  # noqa: PTH110 (Path's may raise)


class ConflictError(Exception):
    """The two sets of changes cannot both be kept. The text says why."""


def _merged(base: MapDocument, ours: MapDocument, theirs: MapDocument) -> MapDocument:
    """`base` with the changes of both, by cell, legend entry, header line and other section."""
    header = _merged_entries(base.header, ours.header, theirs.header, "the header line")
    legend = _merged_entries(base.legend, ours.legend, theirs.legend, "the legend's")
    grid = _merged_cells(base, ours, theirs)
    texts = _merged_entries(base.texts, ours.texts, theirs.texts, "the section")
    doc = MapDocument(grid.width, grid.cells, legend, header, texts)
    for glyph in distinct(doc.glyphs):
        if glyph not in doc.meanings:
            raise ConflictError(f"One uses {glyph!r}, which the other took out of the legend.")
    if np.count_nonzero(painting.heroes(doc)) > 1:
        raise ConflictError("Together they would make two heroes.")
    return doc


def _merged_entries(
    base: dict[str, T], ours: dict[str, T], theirs: dict[str, T], what: str
) -> dict[str, T]:
    entries = {}
    for key in theirs | ours:
        old, our, their = base.get(key), ours.get(key), theirs.get(key)
        if our != old and their not in (old, our):
            raise ConflictError(f"Both changed {what} {key!r}.")
        if (value := their if our == old else our) is not None:
            entries[key] = value
    return entries


def _merged_cells(base: MapDocument, ours: MapDocument, theirs: MapDocument) -> MapDocument:
    old, our, their = base.glyphs, ours.glyphs, theirs.glyphs
    if np.array_equal(our, old):
        return theirs
    if np.array_equal(their, old) or np.array_equal(their, our):
        return ours
    if not old.shape == our.shape == their.shape:
        raise ConflictError("Both changed the map, and its size has changed.")
    if (both := (our != old) & (their != old) & (our != their)).any():
        y, x = np.argwhere(both)[0]
        raise ConflictError(f"Both changed the cell at {x},{y}.")
    return ours.with_glyphs(np.where(our == old, their, our))
