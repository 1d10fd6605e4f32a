"""The list of mods, and installing one that is dropped on the window."""

import os
from functools import partial
from pathlib import Path

from roguelike.base.errors import Faults, InputError
from roguelike.base.text import printable_lines, readable
from roguelike.engine.lists import MenuEntry
from roguelike.engine.screens import Details
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.storage.autosave import cannot
from roguelike.storage.installing import AlreadyInstalledError, content_of, install
from roguelike.storage.mod_summaries import (
    ModSummary,
    changes,
    checked,
    toggle,
    unchecked_summaries,
)
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.mod_media import check_media
from roguelike.ui.states.create import load_new_game_content
from roguelike.ui.states.dialogs import Notice


class Mods(ListScreen):
    """Turns mods on and off for new runs, and says what each changes."""

    key_hints = [("Enter", "on or off"), ("?", "read all"), ("Esc", "back")]
    width = 76
    about_lines = 7
    mods: list[ModSummary] = []
    unchecked: list[ModSummary] = []
    trouble: str = ""

    def enter(self, app: App) -> None:
        """Each mod takes a moment to check, so the list is shown first."""
        try:
            self.unchecked, self.trouble = unchecked_summaries(app.mod_home), ""
        except InputError as error:
            self.unchecked, self.trouble = [], readable(str(error))
        broken = {mod.id for mod in self.mods if mod.broken}
        self.mods = [mod._replace(broken=mod.id in broken) for mod in self.unchecked]

    def due_in(self, app: App) -> float | None:
        return 0 if self.unchecked else None

    def update(self, app: App, seconds: float) -> None:
        if self.unchecked:
            index = len(self.mods) - len(self.unchecked)
            self.mods[index] = checked(app.mod_home, self.unchecked.pop(0))

    def uncover(self, app: App) -> None:
        self.enter(app)  # One may have been installed.

    def intro(self, app: App) -> str:
        usual = "New runs have the mods that are on." if self.mods else "You have no mods."
        return self.trouble or f"{usual} To install one, drop its zip on this window."

    def entries(self, app: App) -> list[MenuEntry]:
        rows = [
            MenuEntry(
                mod.title,
                partial(self._choose, app, mod),
                note=mod.state,
                about="\n".join(mod.lines),
                muted=not (mod.on or mod.is_adventure),
            )
            for mod in self.mods
        ]
        folder = f"Mods are kept in {readable(str(app.mod_home.mods))}"
        return [*rows, MenuEntry("Close", Pop, about=folder)]

    def _choose(self, app: App, mod: ModSummary) -> Transition | None:
        if mod.is_adventure:
            told = "An adventure never changes other runs. It is on the title screen."
            return Push(Details(mod.title, "\n".join([told, "", *mod.lines])))
        if app.home:
            trouble = toggle(app.home, mod)
            load_new_game_content(app)
            self.enter(app)
            self.trouble = self.trouble or trouble
        return None


class ReplaceMod(Notice):
    """Asks before a dropped mod takes the place of one with the same id."""

    file: bytes  # As the system has it, since a name need not be valid text.

    def entries(self, app: App) -> list[MenuEntry]:
        path = Path(os.fsdecode(self.file))
        return [
            MenuEntry("Keep the one that I have", Pop),
            MenuEntry("Replace it", lambda: Replace(_install(app, path, replace=True))),
        ]


def install_dropped(app: App, path: Path) -> Transition | None:
    """Install the zip or the folder, and say how that went."""
    if app.home is None:
        return None
    if app.current:
        app.control.interrupt()
    return Push(_install(app, path))


def _install(app: App, path: Path, replace: bool = False) -> Notice:
    try:
        check_media(content_of(app.mod_home, path), faults := Faults())
        faults.raise_any()
        mod, kept = install(app.mod_home, path, replace)
    except AlreadyInstalledError as error:
        told = f"{error}. Runs that use it would go on with the new one."
        return ReplaceMod("Replace this mod?", told, os.fsencode(path))
    except InputError as error:
        return Notice("This mod is not installed", str(error))
    except OSError as error:
        return Notice("This mod is not installed", cannot("write it", error))
    load_new_game_content(app)
    where = "It is under Adventures, on the title screen."
    lines = [where if mod.is_adventure else "It is on for new runs.", "", *changes(mod)]
    lines += ["", f"The old one is kept as {kept}"] if kept else []
    return Notice(f"Installed: {mod.name}", printable_lines("\n".join(lines)))
