"""A description in full, for when the sidebar or a list has room for only its beginning."""

from typing import ClassVar

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.state import Pop, Transition
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.layout import Rect

WIDTH = 74


class Details(Screen):
    overlay: ClassVar[bool] = True
    heading: str
    text: str
    first: int = 0

    def input(self, app: App, event: Input) -> Transition | None:
        _, lines, rows = self._layout(app)
        match event:
            case Key("escape" | "enter" | " " | "?") | Click():
                return Pop()
            case Key(name):
                self.first += widgets.scrolled(app.keys, name, rows)
            case Scroll(down):
                self.first += 3 * down
        self.first = max(min(self.first, len(lines) - rows), 0)
        return None

    def draw(self, app: App, console: Console) -> None:
        frame, lines, rows = self._layout(app)
        widgets.panel(console, frame, capitalised(self.heading))
        for y, line in enumerate(lines[self.first : self.first + rows], frame.y + 2):
            widgets.prose(console, frame.x + 3, y, line, theme.TEXT)
        widgets.pager(console, frame.x + frame.width - 3, frame.y + 1, self.first, rows, len(lines))
        hints = [("Esc", "back"), *[("↑↓", "scroll")] * (len(lines) > rows)]
        widgets.hints(console, frame.x + 3, frame.y + frame.height - 2, frame.width - 6, hints)

    def _layout(self, app: App) -> tuple[Rect, list[str], int]:
        lines = widgets.wrapped(self.text, min(WIDTH, app.size[0]) - 6, hanging=True)
        frame = widgets.centred(app.size, WIDTH, len(lines) + 5)
        return frame, lines, frame.height - 5
