"""Past messages, to scroll through."""

from typing import ClassVar

from tcod.console import Console

from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.state import Pop, Transition
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.layout import Rect
from roguelike.ui.log import Line, draw_lines, log_lines

HINTS = [("↑↓", "scroll"), ("PgUp/Dn", "page"), ("Esc", "back")]


class Messages(Screen):
    overlay: ClassVar[bool] = True
    back: int = 0  # How many lines lie below the last one shown.

    def input(self, app: App, event: Input) -> Transition | None:
        _, lines, rows = _layout(app)
        match event:
            case Key("escape" | "enter") | Click(right=True):
                return Pop()
            case Key(name) if app.keys.action(name) == "messages":
                return Pop()
            case Key(name):
                jumps = {"pageup": rows, "pagedown": -rows, "home": len(lines), "end": -len(lines)}
                self.back += jumps.get(name) or {"n": 1, "s": -1}.get(
                    app.keys.direction(name) or "", 0
                )
            case Scroll(down):
                self.back -= 3 * down
        self.back = max(min(self.back, len(lines) - rows), 0)
        return None

    def draw(self, app: App, console: Console) -> None:
        frame, lines, rows = _layout(app)
        first = max(len(lines) - rows - self.back, 0)
        shown = lines[first : first + rows]
        x = frame.x + 3
        widgets.panel(console, frame, "Messages")
        draw_lines(console, x, frame.y + 2, shown)
        if len(lines) > rows:
            page = f"{first + 1}-{first + len(shown)} of {len(lines)}"
            console.print(frame.x + frame.width - 3 - len(page), frame.y + 1, page, fg=theme.DIM)
        widgets.hints(console, x, frame.y + frame.height - 2, frame.width - 6, HINTS)


def _layout(app: App) -> tuple[Rect, list[Line], int]:
    """The panel, every line, and how many of them fit."""
    frame = widgets.centred(app.size, 96, app.size[1] - 2)
    return frame, log_lines(app.world.log, frame.width - 6), frame.height - 5
