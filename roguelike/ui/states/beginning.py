"""The way into a new game, from the title or from the end of the tutorial."""

import logging

from roguelike.base.errors import InputError
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry
from roguelike.ui.states.create import Create
from roguelike.ui.states.notice import Notice


class BrokenMod(Notice):
    def entries(self, app: App) -> list[Entry]:
        return [Entry("Close", Pop), Entry("Play without mods", lambda: Replace(Create()))]


def offer_content(app: App) -> None:
    try:
        app.offered, app.mod_fault = app.modded(), ""
    except InputError as error:
        app.offered = app.modded(())  # A fault in the game's own data is raised again here.
        if app.mod_fault != str(error):
            logging.getLogger(__name__).error("%s", error)
        app.mod_fault = str(error)


def new_game(app: App) -> Transition:
    offer_content(app)  # Mods may have been added or mended since.
    return Push(BrokenMod("A mod cannot be used", app.mod_fault) if app.mod_fault else Create())
