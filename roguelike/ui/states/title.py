"""The title and the credits. The title stays at the bottom of the stack, beneath any run."""

from collections.abc import Callable
from contextlib import suppress

from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.lists import MenuEntry
from roguelike.engine.pad_layout import XBOX, PadLayout
from roguelike.engine.screens import Loader
from roguelike.engine.state import Pop, Push, Transition
from roguelike.engine.widgets import Rect
from roguelike.storage.endings import finish_interrupted
from roguelike.storage.mods import adventures
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.lists import ListScreen
from roguelike.ui.pictures import below_horizon, draw_backdrop
from roguelike.ui.states.adventures import Adventures, open_tutorial
from roguelike.ui.states.create import load_new_game_content, new_game
from roguelike.ui.states.mods import Mods
from roguelike.ui.states.options import Options
from roguelike.ui.states.record import RecordMenu
from roguelike.ui.states.saves import Saves, SaveSummary, resume, saved_runs
from roguelike.ui.states.scores import Scores
from roguelike.ui.states.view_choice import draw_preview, view_entry
from roguelike.ui.title_menu import TitleMenu, title_entries

PREVIEW_SIZE = 40, 12  # At most, with its frame.
BROKEN_SETTINGS = "Your settings file is broken, so the defaults are in use. Options says why."
CREDITS_PICTURE = "credits"
CREDITS = (
    ("TALLOWDEEP", theme.GOLD),
    ("Code, words, pictures and music by the Tallowdeep maintainers", theme.TEXT),
    ("", theme.TEXT),
    ("Terminus Font © Dimitar Toshkov Zhekov", theme.TEXT),
    ("under the SIL Open Font License 1.1", theme.DIM),
    ("", theme.TEXT),
    ("Built on python-tcod, libtcod, SDL, NumPy and msgspec", theme.TEXT),
    ("", theme.TEXT),
    ("Press any key or button", theme.DIM),
)


class Title(TitleMenu[App], ListScreen):
    runs: list[SaveSummary] = []  # The latest two: enough to know whether there is a choice.
    adventures: list[str] = []  # Their names.

    def enter(self, app: App) -> None:
        if app.home:
            finish_interrupted(app.home)
        self.runs = saved_runs(app, most=2)
        if self.due_in(app) is None:
            self._find_adventures(app)

    def _find_adventures(self, app: App) -> None:
        with suppress(InputError):  # New game says what is wrong with the mods.
            self.adventures = [mod.name for mod in adventures(app.mod_home).values()]

    def due_in(self, app: App) -> float | None:
        return None if app.offered or app.mod_fault else 0

    def update(self, app: App, seconds: float) -> None:
        """The content is loaded only now, behind a title that is already on the screen."""
        load_new_game_content(app)
        self._find_adventures(app)

    def input(self, app: App, event: Input) -> Transition | None:
        """Up from the top does not wrap round to Quit."""
        if isinstance(event, Key) and app.direction(event.name) == "n" and not self.cursor:
            return None
        if isinstance(event, Key) and app.direction(event.name) in ("e", "w"):
            chosen = self._chosen(app)
            return chosen.choose() if chosen.note else None
        return super().input(app, event)

    def uncover(self, app: App) -> None:
        if app.current:
            if app.run.over:
                app.autosave()  # So that it loses its save.
            app.run.release()
            app.current, app.advice, self.cursor = None, None, 0
        self.enter(app)

    def cancel(self, app: App) -> Transition | None:
        self.cursor = len(self.entries(app)) - 1
        return None

    def entries(self, app: App) -> list[MenuEntry]:
        view, names = view_entry(app), " · ".join(self.adventures)
        choices: dict[str, Callable[[], Transition | None]] = {
            "Continue": lambda: resume(app, self.runs[0]),
            "Saved runs": lambda: Push(Saves(saved_runs(app))),
            "New game": lambda: new_game(app),
            "Tutorial": lambda: open_tutorial(app),
            "Adventures": lambda: Push(Adventures()),
            "Scores": lambda: Push(Scores()),
            "Record": lambda: self._open_record(app),
            "Mods": lambda: Push(Mods()),
            "Options": lambda: Push(Options()),
            "View": view.choose,
            "Credits": lambda: Push(Loader([CREDITS_PICTURE], Credits())),
            "Quit": Pop,
        }
        about = {
            "Continue": self.runs[0].summary if self.runs else "",
            "Adventures": widgets.clipped(names, app.size[0] - 4),
            "View": view.about,
        }
        return [
            entry._replace(choose=choices[entry.label], about=about.get(entry.label, entry.about))
            for entry in title_entries(len(self.runs), app.settings.tiles)
            if entry.label != "Adventures" or names or self.due_in(app) == 0
        ]

    def _open_record(self, app: App) -> Transition:
        load_new_game_content(app)
        return Push(RecordMenu())

    def music(self, app: App) -> str:
        return "title"

    def draw(self, app: App, console: Console) -> None:
        menu = self.draw_menu(app, console, self.entries(app))
        if self._chosen(app).note:  # Only now, so that the title starts with no content or sprites.
            _draw_preview_beside(app, console, menu)
        fault = "A mod cannot be used. New game says why." if app.mod_fault else ""
        fault = fault or (BROKEN_SETTINGS if app.settings_fault else "")
        widgets.middle(console, console.height - 1, app.warning or fault, theme.BAD)

    def _chosen(self, app: App) -> MenuEntry:
        entries = self.entries(app)
        return entries[self.selected(entries)]


def _draw_preview_beside(app: App, console: Console, menu: Rect) -> None:
    if app.offered is None:
        return
    x, bottom = menu.x + menu.width + 4, min(menu.y + menu.height + 1, console.height - 2)
    width, height = min(console.width - x - 1, PREVIEW_SIZE[0]), PREVIEW_SIZE[1]
    console.draw_frame(x, bottom - height, width, height, fg=theme.BORDER, bg=theme.VOID)
    draw_preview(app, console, Rect(x + 1, bottom - height + 1, width - 2, height - 2), None)


class Credits(Screen):
    def pad_layout(self, app: App) -> PadLayout:
        return PadLayout(dict.fromkeys(XBOX, "escape"))

    def input(self, app: App, event: Input) -> Transition | None:
        return Pop() if isinstance(event, Key | Click) else None

    def draw(self, app: App, console: Console) -> None:
        draw_backdrop(console, CREDITS_PICTURE)
        for y, (line, colour) in enumerate(CREDITS, below_horizon(app.size) + 1):
            widgets.middle(console, y, line, colour)
