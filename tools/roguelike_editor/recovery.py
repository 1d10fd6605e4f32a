"""A copy of unsaved work, kept up to date on disk, in case the editor is killed."""

import codecs
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from msgspec import Struct

from roguelike.base.errors import InputError
from roguelike.base.files import read_bytes, remove_file, write_atomically
from roguelike.base.folders import visible
from roguelike.model.codec import pack, unpack
from roguelike.storage.formats import Format
from roguelike.storage.home import Home, claim, unique_name
from roguelike.storage.mods import players_content
from roguelike.ui.app import App
from roguelike_editor.desk import Desk, DeskScreen
from roguelike_editor.sheet import Sheet

FORMAT = Format("draft", 1)


class Draft(Struct):
    file_name: bytes  # Which need not be text.
    bom: bool
    original: str
    sheet: Sheet
    on_disk: bytes | None = None  # What the file last held, if that is not `original`.

    @classmethod
    def of(cls, desk: Desk) -> "Draft":
        """All that it takes to go on with the work, and to merge it with later changes on disk."""
        draft = cls(os.fsencode(desk.path), desk.bom, desk.original, desk.sheet)
        if desk.on_disk != draft._original_bytes():
            draft.on_disk = desk.on_disk
        return draft

    def _original_bytes(self) -> bytes:
        return (codecs.BOM_UTF8 if self.bom else b"") + self.original.encode()

    @property
    def path(self) -> str:
        return os.fsdecode(self.file_name)

    def desk(self) -> Desk:
        """Undo leads back to the file as it was opened."""
        desk = Desk.of(self.original, self.path or "the recovered map")
        desk.path, desk.bom, desk.saved = self.path, self.bom, None
        desk.on_disk = self._original_bytes() if self.on_disk is None else self.on_disk
        desk.commit(self.sheet)
        return desk


class Recovery:
    def __init__(self, app: App, home: Home) -> None:
        self._app, self._home = app, home
        self._file = _folder(home) / f"{unique_name()}.draft"
        self._kept: Sheet | None = None
        self._claim: ExitStack | None = None

    def keep(self, closing: bool) -> None:
        states = self._app.stack.states
        desk = next((state.desk for state in states if isinstance(state, DeskScreen)), None)
        try:
            if desk is None or not desk.unsaved:
                if self._kept:
                    remove_file(self._file)
                    self._kept = None
            elif desk.sheet is not self._kept:
                self._claim = self._claim or claim(self._home, self._file.stem)
                self._kept = desk.sheet
                write_atomically(self._file, FORMAT.first_line + pack(Draft.of(desk)), force=True)
        except OSError as error:
            if desk:
                desk.message = f"Cannot keep a copy of your work: {error.strerror}"
        if closing and self._claim:
            self._claim.close()


def orphans(home: Home) -> dict[Path, Draft]:
    """Drafts that no running editor holds, the latest first. One that is unreadable is left."""
    found = {}
    for file in reversed(visible(_folder(home).glob("*.draft"))):
        with suppress(InputError, ValueError, OSError), claim(home, file.stem):
            found[file] = unpack(FORMAT.body_of(read_bytes(file)), Draft, players_content())
    return found


def _folder(home: Home) -> Path:
    return home.data / "drafts"
