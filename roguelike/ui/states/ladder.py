"""Choosing a rung of the ladder."""

from functools import partial

from roguelike.base.grammar import lines
from roguelike.describe.challenges import opened_by, rung_about, rung_name
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Pop, Transition
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen


class Ladder(ListScreen):
    """Every rung with its rule, and for each that is shut, what opens it."""

    caption = "Challenge"
    width = 62
    about_lines = 5
    opened: list[int] = []

    def enter(self, app: App) -> None:
        self.cursor = app.content.rungs.index(chosen_rung(app, self.opened))

    def entries(self, app: App) -> list[MenuEntry]:
        return [self._entry(app, rung) for rung in app.content.rungs]

    def _entry(self, app: App, rung: int) -> MenuEntry:
        name, about = rung_name(app.content, rung), rung_about(app.content, rung)
        if rung not in self.opened:
            about = lines(about, opened_by(app.content, rung))
            return MenuEntry(name, lambda: None, note="shut", about=about, muted=True)
        note = "chosen" if rung == chosen_rung(app, self.opened) else ""
        return MenuEntry(name, partial(_choose, app, rung), note=note, about=about)


def chosen_rung(app: App, opened: list[int]) -> int:
    """The one that the settings remember, if it is open."""
    return app.settings.challenge if app.settings.challenge in opened else 0


def _choose(app: App, rung: int) -> Transition:
    app.settings.challenge = rung
    return Pop()
