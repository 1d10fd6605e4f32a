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
from roguelike_editor.screens.common import Choose, TypedList, closing_entry
from roguelike_editor.state import state_of, switch_to

Purpose = Literal["open", "again", "save", "export", "trial"]
SUFFIXES: dict[Purpose, tuple[str, ...]] = {
    "open": (*files.OWN, *READS),
    "again": READS,
    "save": files.OWN,
    "export": tuple(EXPORTS),
    "trial": (".scenario",),
}
READING = ("open", "again")
HEADINGS = {
    "open": "Open or import",
    "again": "Import again",
    "save": "Save as",
    "export": "Export",
    "trial": "Save the trial",
}


def save(app: App) -> Transition | None:
    """Save the map, and ask for a name or about a clash if that is needed."""
    state = state_of(app)
    if not state.path and app.home:
        return browse(app, "save")
    try:
        files.save(app.home, state, Path(state.path or "the map"))
    except files.ChangedOnDiskError as error:
        return Push(SaveClash(readable(str(error)), error.on_disk, error.is_map))
    except InputError as error:
        return Push(Notice("Not saved", str(error)))
    return None


def saving_entries(app: App, leave: Choose) -> list[MenuEntry]:
    """The answers to whether unsaved work should be saved before it is left."""
    return [
        closing_entry(app, "Save them", lambda: save(app) or leave()),
        closing_entry(app, "Discard them", leave),
        MenuEntry("Cancel", Pop),
    ]


def browse(app: App, purpose: Purpose) -> Transition:
    """Open the file browser, in the open file's folder."""
    if app.home is None:
        return Push(Notice("No files", "A scenario can neither read nor write files."))
    path = state_of(app).path
    return Push(Browser(purpose, str(Path(path).parent if path else Path.cwd())))


class Browser(TypedList):
    """A folder's files, narrowed by typing."""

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
        elif self.purpose not in READING:
            rows += [self._entry(app, path, f"Write {path.name}") for path in self._targets(named)]
        elif text and os.path.isfile(named):
            rows.append(self._entry(app, named, f"Open {named.name}"))
        if not text:
            recent = map(Path, files.recent(app.home) if self.purpose in READING else [])
            rows += [self._entry(app, path, path.name, "recent") for path in recent]
            to_vaults = partial(self._go, app.home.vaults)
            rows.append(MenuEntry("Your vaults/", to_vaults, note="used in games"))
            rows.append(self._entry(app, folder.parent, "../"))
        with suppress(OSError):
            for path in sorted(folder.iterdir(), key=lambda p: (p.is_file(), p.name.lower())):
                if text.lower() not in path.name.lower() or path.name.startswith("."):
                    continue
                if path.is_dir():
                    rows.append(self._entry(app, path, f"{path.name}/"))
                elif files.suffix_of(path) in suffixes:
                    rows.append(self._entry(app, path, path.name))
        return rows

    def _targets(self, named: Path) -> list[Path]:
        """The files that a typed name could mean, as it may lack its suffix."""
        if files.suffix_of(named) in SUFFIXES[self.purpose]:
            return [named]
        suffixes = (".map",) if self.purpose == "save" else SUFFIXES[self.purpose]
        return [Path(f"{named}{suffix}") for suffix in suffixes]

    def _entry(self, app: App, path: Path, label: str, note: str = "") -> MenuEntry:
        return MenuEntry(label, partial(self._choose, app, path), note=note)

    def _go(self, folder: Path) -> None:
        self.folder, self.typed, self.cursor = str(folder), "", 0

    def _choose(self, app: App, path: Path) -> Transition | None:
        if os.path.isdir(path):
            self._go(path)
            return None
        if self.purpose == "save" and str(path) == state_of(app).path:
            app.stack.apply(Pop())
            return save(app)
        if self.purpose not in READING and os.path.exists(path):
            return Push(Overwrite(self.purpose, str(path)))
        return _use_file(app, self.purpose, path)


class Overwrite(ListScreen):
    """Asks before a file is replaced."""

    purpose: Purpose
    path: str

    def intro(self, app: App) -> str:
        name = Path(self.path).name
        if self.path == state_of(app).path:
            return f"{name} is the open file. Its script and comments would be lost."
        return f"{name} already exists."

    def entries(self, app: App) -> list[MenuEntry]:
        replace = partial(_use_file, app, self.purpose, Path(self.path), force=True)
        return [MenuEntry("Choose another name", Pop), closing_entry(app, "Replace it", replace)]


class SaveClash(ListScreen):
    """Asks what to do when the file's changes cannot be merged with the editor's."""

    width: ClassVar[int] = 64
    cause: str
    on_disk: bytes  # The answer is about these. Any later change is merged, or asked about, anew.
    is_map: bool

    def heading(self, app: App) -> str:
        return "Changed on disk"

    def intro(self, app: App) -> str:
        return f"{Path(state_of(app).path).name} has changed on disk too. {self.cause}"

    def entries(self, app: App) -> list[MenuEntry]:
        choices: dict[str, Choose] = {"Save mine under another name…": partial(browse, app, "save")}
        if self.is_map:
            mine, theirs = partial(self._take, app, mine=True), partial(self._take, app, mine=False)
            choices["Save my map, with the file's script and comments"] = mine
            choices["Load the file's map; undo brings mine back"] = theirs
        else:
            choices["Replace the whole file"] = partial(self._replace, app)
        return [MenuEntry("Cancel", Pop), *(closing_entry(app, *each) for each in choices.items())]

    def _replace(self, app: App) -> Transition | None:
        state_of(app).on_disk = self.on_disk
        return save(app)

    def _take(self, app: App, mine: bool) -> Transition | None:
        state = state_of(app)
        theirs = files.state_from(self.on_disk, Path(state.path))
        files.adopt(state, theirs, None if mine else theirs.doc)
        return save(app) if mine else None


def _use_file(app: App, purpose: Purpose, path: Path, force: bool = False) -> Transition:
    assert app.home
    state = state_of(app)
    try:
        if purpose == "open":
            switch_to(app, files.open_map(app.home, path))
        elif purpose == "again":
            files.import_again(state, path)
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
