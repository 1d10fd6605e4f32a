"""Typing with the mouse. Each key is passed on to the screen beneath."""

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.state import Pop, Transition
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.app import App, Screen

LETTERS = ("ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz")
DIGITS = ("1234567890",)
LABELS = {" ": "Space", "backspace": "Erase", "enter": "Done"}
WIDTH = 56


class Keypad(Screen):
    overlay = True
    lines: tuple[str, ...]
    top: int  # Rows below the middle of the screen, so that the text stays in view.

    def wants_text(self) -> bool:
        return True

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("enter" | "escape") | Click(right=True):
                return Pop()
            case Key(name) if len(name) == 1 or name == "backspace" or name.startswith("kp"):
                app.stack.states[-2].input(app, event)
            case Click(x, y):
                for key, area in self._keys(app).items():
                    if area.contains(x, y):
                        return self.input(app, Key(key))
                return None if self._frame(app).contains(x, y) else Pop()
        return None

    def _frame(self, app: App) -> Rect:
        frame = widgets.centred(app.size, WIDTH, len(self.lines) + 4)
        return frame._replace(y=app.size[1] // 2 + self.top)

    def _keys(self, app: App) -> dict[str, Rect]:
        frame, areas = self._frame(app), {}
        last = [key for key in LABELS if key != " " or self.lines == LETTERS]
        for y, keys in enumerate([*self.lines, [], last], frame.y + 1):
            widths = [len(LABELS.get(key, key)) + 2 for key in keys]
            x = frame.x + (frame.width - sum(widths) - len(widths) + 1) // 2
            for key, width in zip(keys, widths, strict=True):
                areas[key] = Rect(x, y, width, 1)
                x += width + 1
        return areas

    def draw(self, app: App, console: Console) -> None:
        console.draw_frame(*self._frame(app), fg=theme.BORDER, bg=theme.PANEL)
        for key, area in self._keys(app).items():
            widgets.fill(console, area, theme.SELECTED)
            console.print(area.x + 1, area.y, LABELS.get(key, key), fg=theme.TEXT)
