"""The title screen. It stays at the bottom of the stack, so leaving a run comes back here."""

from typing import ClassVar

from tcod.console import Console

from roguelike.engine.input import Input, Key
from roguelike.engine.loader import Loader
from roguelike.engine.state import Pop, Push, Transition
from roguelike.storage.endings import finish_interrupted
from roguelike.ui import theme, widgets
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen
from roguelike.ui.layout import Rect
from roguelike.ui.pictures import below_horizon, draw_backdrop
from roguelike.ui.states import credits
from roguelike.ui.states.beginning import new_game, offer_content
from roguelike.ui.states.options import Options
from roguelike.ui.states.saves import Listed, Saves, resume, saved_runs
from roguelike.ui.states.scores import Scores
from roguelike.ui.states.tutorial import Tutorial

PICTURE = "title"
MENU_WIDTH = 14
BROKEN_SETTINGS = "Your settings file is broken, so the defaults are in use. Options says why."


class Title(ListScreen):
    overlay: ClassVar[bool] = False
    runs: list[Listed] = []  # The latest two: enough to know whether there is a choice.

    def enter(self, app: App) -> None:
        if app.home:
            finish_interrupted(app.home)
        self.runs = saved_runs(app, most=2)

    def due_in(self, app: App) -> float | None:
        return None if app.offered or app.mod_fault else 0

    def update(self, app: App, seconds: float) -> None:
        """The content is loaded only now, behind a title that is already on the screen."""
        offer_content(app)

    def input(self, app: App, event: Input) -> Transition | None:
        """Up from the top does not wrap round to Quit."""
        if isinstance(event, Key) and app.keys.direction(event.name) == "n" and not self.cursor:
            return None
        return super().input(app, event)

    def uncover(self, app: App) -> None:
        if app.current:
            if app.run.over:
                app.keep(False)  # So that it loses its save.
            app.run.release()
            app.current, app.advice, self.cursor = None, None, 0
        self.enter(app)

    def cancel(self, app: App) -> Transition | None:
        self.cursor = len(self.entries(app)) - 1
        return None

    def entries(self, app: App) -> list[Entry]:
        saved = [
            Entry("Continue", lambda: resume(app, self.runs[0]), about=self._latest()),
            Entry("Saved runs", lambda: Push(Saves(saved_runs(app)))),
        ]
        return [
            *saved[: len(self.runs)],
            Entry("New game", lambda: new_game(app)),
            Entry("Tutorial", lambda: Push(Tutorial()), about="Learn to play in five minutes."),
            Entry("Scores", lambda: Push(Scores())),
            Entry("Options", lambda: Push(Options())),
            Entry("Credits", lambda: Push(Loader([credits.PICTURE], credits.Credits()))),
            Entry("Quit", Pop),
        ]

    def rows(self, app: App, entries: list[Entry]) -> tuple[Rect, int]:
        left, top = (app.size[0] - MENU_WIDTH) // 2, below_horizon(app.size) + 2
        return Rect(left, min(top, app.size[1] - 2 - len(entries)), MENU_WIDTH, len(entries)), 0

    def music(self, app: App) -> str:
        return "title"

    def draw(self, app: App, console: Console) -> None:
        entries = self.entries(app)
        draw_backdrop(console, PICTURE)
        widgets.middle(console, below_horizon(app.size), "The hearth has gone out.", theme.DIM)
        menu = self.draw_entries(app, console, entries)
        about = entries[self.selected(entries)].about
        widgets.middle(console, min(menu.y + menu.height + 1, console.height - 2), about, theme.DIM)
        fault = "A mod cannot be used. New game says why." if app.mod_fault else ""
        fault = fault or (BROKEN_SETTINGS if app.settings_fault else "")
        widgets.middle(console, console.height - 1, app.warning or fault, theme.BAD)

    def _latest(self) -> str:
        return self.runs[0].summary if self.runs else ""
