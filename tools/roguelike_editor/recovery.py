"""A copy of unsaved work, kept up to date on disk, in case the editor is killed."""

import logging
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec import Struct, field, structs

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes, remove_file, visible, write_atomically
from roguelike.model.codec import pack, unpack
from roguelike.storage.formats import Format
from roguelike.storage.home import Home, lock_run, unique_name
from roguelike.ui.app import App
from roguelike_editor.document import MapDocument
from roguelike_editor.mods import loaded_content
from roguelike_editor.sections import read_for_editing
from roguelike_editor.splicing import spliced
from roguelike_editor.state import BaseEditor, EditorState

FORMAT = Format("draft", 1)


class Draft(Struct):
    """Unsaved work, as it is stored."""

    file_name: bytes  # Which need not be text.
    bom: bool
    original: str
    doc: MapDocument = field(name="sheet")
    on_disk: bytes | None = None  # What the file last held, if that is not `original`.

    @classmethod
    def of(cls, state: EditorState) -> "Draft":
        """All that it takes to go on with the work, and to merge it with later changes on disk."""
        draft = cls(os.fsencode(state.path), state.bom, state.original, state.doc)
        if state.on_disk != draft._original_bytes():
            draft.on_disk = state.on_disk
        return draft

    def _original_bytes(self) -> bytes:
        return self.original.encode("utf-8-sig" if self.bom else "utf-8")

    def __post_init__(self) -> None:
        if b"\0" in self.file_name:
            raise ValueError("its file's name is impossible")

    @property
    def path(self) -> str:
        """The file that the work belongs in, if it has one."""
        return os.fsdecode(self.file_name)

    def state(self) -> EditorState:
        """The work, opened again. Undo leads back to the file as it was first opened.

        Raises InputError if it is no map that the editor could have made.
        """
        source = self.path or "the recovered map"
        state = EditorState.of(self.original, source, strict=False)
        doc = structs.replace(self.doc, texts=state.doc.texts | self.doc.texts)
        try:
            doc.check()
            read_for_editing(spliced(doc, self.original), source, strict=False)
        except ValueError as error:
            raise InputError(f"{source}: its draft is damaged: {error}") from error
        state.path, state.bom, state.saved = self.path, self.bom, None
        state.on_disk = self._original_bytes() if self.on_disk is None else self.on_disk
        state.commit(doc)
        return state


class DraftWriter:
    """Keeps one editor's draft on disk, locked for as long as that editor runs."""

    def __init__(self, app: App, home: Home) -> None:
        self._app, self._home = app, home
        self._file = _folder(home) / f"{unique_name()}.draft"
        self._kept: MapDocument | None = None
        self._claim: ExitStack | None = None

    def keep(self, closing: bool) -> None:
        """Write the draft if the map has changed, or remove it once the work is saved."""
        states = self._app.stack.states
        state = next((screen.state for screen in states if isinstance(screen, BaseEditor)), None)
        try:
            if state is None or not state.unsaved:
                if self._kept:
                    remove_file(self._file)
                    self._kept = None
            elif state.doc is not self._kept:
                self._claim = self._claim or lock_run(self._home, self._file.stem)
                self._kept = state.doc
                write_atomically(self._file, FORMAT.first_line + pack(Draft.of(state)), force=True)
        except OSError as error:
            if state:
                state.message = f"Cannot keep a copy of your work: {error.strerror}"
        if closing and self._claim:
            self._claim.close()


def read_draft(path: Path) -> Draft:
    """One draft's file. Raises InputError."""
    try:
        return unpack(FORMAT.body_of(read_bytes(path)), Draft, loaded_content())
    except ValueError as error:
        raise InputError(f"{path}: cannot read this draft: {error}") from error


def abandoned_drafts(home: Home) -> dict[Path, Draft]:
    """Drafts that no running editor holds, the latest first. One that is unreadable is reported."""
    found = {}
    for file in reversed(visible(_folder(home).glob("*.draft"))):
        with suppress(InputError, OSError), lock_run(home, file.stem):
            try:
                found[file] = read_draft(file)
            except InputError as error:
                logging.getLogger(__name__).warning("%s; it is left as it is", error)
    return found


def _folder(home: Home) -> Path:
    return home.data / "drafts"
