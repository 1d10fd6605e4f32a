"""Choosing a file to open or to write."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal

from roguelike.base.errors import InputError
from roguelike.base.text import readable
from roguelike.cli.map_convert import EXPORTS
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.maps.foreign.importing import READS
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.dialogs import Notice
from roguelike_editor import files, trials
from roguelike_editor.screens.typed_list import TypedList
from roguelike_editor.state import state_of, switch_to

Purpose = Literal["open", "save", "export", "trial"]
SUFFIXES: dict[Purpose, tuple[str, ...]] = {
    "open": (*files.OWN, *READS),
    "save": files.OWN,
    "export": tuple(EXPORTS),
    "trial": (".scenario",),
}
HEADINGS = {
    "open": "Open or import",
    "save": "Save as",
    "export": "Export",
    "trial": "Save the trial",
}


def save(app: App) -> Transition | None:
    state = state_of(app)
    if not state.path and app.home:
        return browse(app, "save")
    try:
        files.save(app.home, state, Path(state.path or "the map"))
    except files.ChangedOnDiskError as error:
        return Push(SaveClash(readable(str(error)), error.found, error.is_map))
    except InputError as error:
        return Push(Notice("Not saved", str(error)))
    return None


def browse(app: App, purpose: Purpose) -> Transition:
    if app.home is None:
        return Push(Notice("No files", "A scenario can neither read nor write files."))
    path = state_of(app).path
    return Push(Browser(purpose, str(Path(path).parent if path else Path.cwd())))


class Browser(TypedList):
    about_lines: ClassVar[int] = 0
    purpose: Purpose
    folder: str

    def heading(self, app: App) -> str:
        return HEADINGS[self.purpose]

    def intro(self, app: App) -> str:
        return f"{self.folder[-66:]}\n> {self.typed[-62:]}_"

    def entries(self, app: App) -> list[MenuEntry]:
        assert app.home
        folder, text, suffixes = Path(self.folder), self.typed.strip(), SUFFIXES[self.purpose]
        named = folder / os.path.expanduser(text or Path(state_of(app).path).stem or "untitled")
        rows = []
        if text and os.path.isdir(named):
            rows.append(self._entry(app, named, f"Go to {text}"))
        elif self.purpose != "open":
            whole = named.suffix.lower() in suffixes
            paths = (
                [named]
                if whole
                else [
                    Path(f"{named}{s}")
                    for s in suffixes
                    if s != ".scenario" or self.purpose == "trial"
                ]
            )
            rows += [self._entry(app, path, f"Write {path.name}") for path in paths]
        elif text and os.path.isfile(named):
            rows.append(self._entry(app, named, f"Open {named.name}"))
        if not text:
            recent = files.recent(app.home) if self.purpose == "open" else []
            rows += [
                self._entry(app, Path(p), Path(p).name)._replace(note="recent") for p in recent
            ]
            rows.append(
                MenuEntry("Your vaults/", partial(self._go, app.home.vaults), note="used in games")
            )
            rows.append(self._entry(app, folder.parent, "../"))
        with suppress(OSError):
            for path in sorted(folder.iterdir(), key=lambda p: (p.is_file(), p.name.lower())):
                wanted = path.is_dir() or path.suffix.lower() in suffixes
                if wanted and text.lower() in path.name.lower() and not path.name.startswith("."):
                    rows.append(self._entry(app, path, path.name + "/" * path.is_dir()))
        return rows

    def _entry(self, app: App, path: Path, label: str) -> MenuEntry:
        return MenuEntry(label, partial(self._choose, app, path))

    def _go(self, folder: Path) -> None:
        self.folder, self.typed, self.cursor = str(folder), "", 0

    def _choose(self, app: App, path: Path) -> Transition | None:
        if os.path.isdir(path):
            self._go(path)
            return None
        if self.purpose == "save" and str(path) == state_of(app).path:
            app.stack.apply(Pop())
            return save(app)
        if self.purpose != "open" and os.path.exists(path):
            return Push(Overwrite(self.purpose, str(path)))
        return _use_file(app, self.purpose, path)


class Overwrite(ListScreen):
    purpose: Purpose
    path: str

    def intro(self, app: App) -> str:
        name = Path(self.path).name
        if self.path == state_of(app).path:
            return f"{name} is the open file. Its script and comments would be lost."
        return f"{name} already exists."

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            MenuEntry("Choose another name", Pop),
            MenuEntry("Replace it", lambda: self._replace(app)),
        ]

    def _replace(self, app: App) -> Transition:
        app.stack.apply(Pop())
        return _use_file(app, self.purpose, Path(self.path), force=True)


class SaveClash(ListScreen):
    width: ClassVar[int] = 64
    cause: str
    found: bytes  # The answer is about these. Any later change is merged, or asked about, anew.
    is_map: bool

    def intro(self, app: App) -> str:
        return f"{Path(state_of(app).path).name} has changed on disk too. {self.cause}"

    def entries(self, app: App) -> list[MenuEntry]:
        choices = [
            MenuEntry("Cancel", Pop),
            MenuEntry("Save mine under another name…", partial(self._save_as, app)),
        ]
        if not self.is_map:
            return [*choices, MenuEntry("Replace the whole file", partial(self._replace, app))]
        return [
            *choices,
            MenuEntry(
                "Save my map, with the file's script and comments", partial(self._take, app, True)
            ),
            MenuEntry(
                "Load the file's map; undo brings mine back", partial(self._take, app, False)
            ),
        ]

    def _save_as(self, app: App) -> Transition:
        app.stack.apply(Pop())
        return browse(app, "save")

    def _replace(self, app: App) -> Transition | None:
        app.stack.apply(Pop())
        state_of(app).on_disk = self.found
        return save(app)

    def _take(self, app: App, mine: bool) -> Transition | None:
        app.stack.apply(Pop())
        state = state_of(app)
        theirs = files.state_from(self.found, Path(state.path))
        files.adopt(state, theirs, state.doc if mine else theirs.doc)
        return save(app) if mine else None


def _use_file(app: App, purpose: Purpose, path: Path, force: bool = False) -> Transition:
    assert app.home
    state = state_of(app)
    try:
        if purpose == "open":
            switch_to(app, files.open_map(app.home, path))
        elif purpose == "save":
            files.save(app.home, state, path, force)
        elif purpose == "trial" and state.trial:
            files.write(path, trials.scenario_text(state.trial).encode(), force=force)
            state.message = f"Wrote {path.name}."
        else:
            notes = files.export(state, path, force)
            state.message = f"Wrote {path.name}."
            if notes:
                return Replace(Notice(state.message, "\n".join(notes[:12])))
    except InputError as error:
        return Push(Notice("That did not work", str(error)))
    return Pop()
