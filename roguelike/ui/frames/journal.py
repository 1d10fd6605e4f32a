"""The frame that the journal's pages share, with a tab for each."""

from typing import ClassVar

from tcod.console import Console

from roguelike.engine.buttons import offer_button
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.state import Pop, Replace, Transition, state_types
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.keys import button_for
from roguelike.ui.layout import Rect

# By name, which is that of the screen and of the action that opens it.
PAGES = {
    "sheet": "Hero", "overview": "Map", "discoveries": "Discoveries", "bestiary": "Bestiary",
    "messages": "Messages",
}  # fmt: skip


class Page(Screen, kw_only=True):
    overlay: ClassVar[bool] = True
    largest: ClassVar[tuple[int, int]] = (112, 44)

    def read(self, app: App, event: Input) -> Transition | None:
        """Input that is not for the frame."""
        raise NotImplementedError

    def draw_body(self, app: App, console: Console, body: Rect) -> None:
        raise NotImplementedError

    def hints(self, app: App) -> list[tuple[str, str]]:
        return []

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key(name) if (action := app.keys.action(name)) in PAGES:
                return Pop() if action == self.name else _turn_to(action)
            case Key(name) if name == "tab" or app.keys.direction(name) in ("e", "w"):
                names, step = list(PAGES), -1 if app.keys.direction(name) == "w" else 1
                return _turn_to(names[(names.index(self.name) + step) % len(names)])
            case Click(x, y) if not self._frame(app).contains(x, y):
                return Pop()
        return self.read(app, event)

    def body(self, app: App) -> Rect:
        x, y, width, height = self._frame(app)
        return Rect(x + 2, y + 3, width - 4, height - 6)

    def draw(self, app: App, console: Console) -> None:
        frame, body = self._frame(app), self.body(app)
        widgets.panel(console, frame, "")
        console.print(frame.x + 1, frame.y + 2, "─" * (frame.width - 2), fg=theme.BORDER)
        for name, tab in self._tabs(app).items():
            if name == self.name:
                widgets.fill(console, tab, theme.SELECTED)
                console.print(tab.x, tab.y + 1, "═" * tab.width, fg=theme.GOLD)
            else:
                offer_button(console, tab.x, tab.y, tab.width, button_for(name))
            key = app.keys.shown(name)
            console.print(tab.x + 1, tab.y, key, fg=theme.GOLD)
            colour = theme.TEXT if name == self.name else theme.DIM
            console.print(tab.x + 2 + len(key), tab.y, PAGES[name], fg=colour)
        self.draw_body(app, console, body)
        hints = [("Esc", "back"), *self.hints(app), ("←→", "section")]
        widgets.hints(console, body.x + 1, frame.y + frame.height - 2, body.width - 1, hints)

    def _frame(self, app: App) -> Rect:
        return widgets.centred(app.size, *self.largest)

    def _tabs(self, app: App) -> dict[str, Rect]:
        """In the middle, so that they stay put when pages differ in width."""
        widths = {name: len(f" {app.keys.shown(name)} {label} ") for name, label in PAGES.items()}
        x, tabs = (app.size[0] - sum(widths.values())) // 2, {}
        for name, width in widths.items():
            tabs[name] = Rect(x, self._frame(app).y + 1, width, 1)
            x += width
        return tabs


def _turn_to(name: str) -> Transition:
    return Replace(state_types()[name]())
