"""The editor's menu, and the question that guards unsaved work."""

from functools import partial
from typing import Literal

from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Push, Restore, Transition
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.options import Options
from roguelike_editor.screens import browser, forms
from roguelike_editor.screens.common import Choose, closing_entry
from roguelike_editor.state import state_of

Destination = Literal["new", "open", "quit"]


def confirm_leaving(app: App, destination: Destination) -> Transition:
    """Leave the open map, but first ask about any unsaved work."""
    return Push(Unsaved(destination)) if state_of(app).unsaved else _leave(app, destination)


def _leave(app: App, destination: Destination) -> Transition:
    if destination == "quit":
        return Restore([])
    return Push(forms.New()) if destination == "new" else browser.browse(app, "open")


class FileMenu(ListScreen, tag="files"):
    """The menu that Esc opens."""

    def heading(self, app: App) -> str:
        return "Map editor"

    def entries(self, app: App) -> list[MenuEntry]:
        trial = [("Save the trial as a scenario…", lambda: browser.browse(app, "trial"))]
        choices: list[tuple[str, Choose]] = [
            ("Back to the map", lambda: None),
            ("New…", lambda: confirm_leaving(app, "new")),
            ("Open, import or recent…", lambda: confirm_leaving(app, "open")),
            ("Import again, over this map…", lambda: browser.browse(app, "again")),
            ("Save", lambda: browser.save(app)),
            ("Save as…", lambda: browser.browse(app, "save")),
            ("Export to .xp or .png…", lambda: browser.browse(app, "export")),
            *(trial if state_of(app).trial else []),
            ("Options", lambda: Push(Options())),
            ("Quit", lambda: confirm_leaving(app, "quit")),
        ]
        return [closing_entry(app, label, action) for label, action in choices]


class Unsaved(ListScreen):
    """Asks whether to save before leaving."""

    destination: Destination

    def intro(self, app: App) -> str:
        return "This map has changes that are not saved."

    def entries(self, app: App) -> list[MenuEntry]:
        return browser.saving_entries(app, partial(_leave, app, self.destination))
