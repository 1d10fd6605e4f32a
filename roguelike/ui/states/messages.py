"""The journal's page of past messages."""

from tcod.console import Console

from roguelike.describe.log import messages_about
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.keypad import Keypad
from roguelike.engine.pad_layout import TYPE, PadLayout
from roguelike.engine.state import Pop, Push, Transition
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.hud.log import LogLine, draw_lines, log_lines
from roguelike.ui.states.journal import JournalPage

QUERY_LENGTH = 30
ABOVE_LINES = 2  # The search row, and a gap.


def _asks_for_keypad(event: Key | Click, search_row: int) -> bool:
    return event.y == search_row if isinstance(event, Click) else event.name == TYPE


class Messages(JournalPage):
    """Past messages, to scroll through and search."""

    back: int = 0  # How many lines lie below the last one shown.
    query: str = ""
    typing: bool = False

    def hints(self, app: App) -> list[tuple[str, str]]:
        search = ("Enter", "done") if self.typing else ("/", "search")
        return [search, ("↑↓", "scroll"), ("PgUp/Dn", "page")]

    def wants_text(self) -> bool:
        return self.typing

    def pad_layout(self, app: App) -> PadLayout:
        return super().pad_layout(app).with_buttons(y=TYPE)

    def uncover(self, app: App) -> None:
        self.typing = self.typing and not app.stack.pad_names  # Its keypad has closed.

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("escape") if self.typing or self.query:
                self.query, self.typing = "", False
            case Key("enter") if self.typing:
                self.typing = False
            case Key("backspace") if self.typing:
                self.query = self.query[:-1]
            case Key(name) if self.typing and len(letter := name.removeprefix("kp")) == 1:
                if letter.isprintable():
                    self.query = (self.query + letter)[:QUERY_LENGTH]
            case _:
                return super().input(app, event)
        self.back = 0
        return None

    def body_input(self, app: App, event: Input) -> Transition | None:
        body = self.body(app)
        total, rows = len(self._lines(app)), body.height - ABOVE_LINES
        match event:
            case Key("enter"):
                return Pop()
            case Key("/"):
                self.typing = True
            case Key() | Click() if _asks_for_keypad(event, body.y):
                self.typing = True
                return Push(Keypad())
            case Key(name):
                self.back -= app.lines_scrolled(name, rows)
            case Scroll(down):
                self.back -= 3 * down
        self.back = max(min(self.back, total - rows), 0)
        return None

    def draw_body(self, app: App, console: Console, body: Rect) -> None:
        lines, rows = self._lines(app), body.height - ABOVE_LINES
        first = max(len(lines) - rows - self.back, 0)
        draw_lines(console, body.x + 1, body.y + ABOVE_LINES, lines[first : first + rows])
        widgets.fill(console, body._replace(height=1), theme.SELECTED if self.typing else theme.LOG)
        console.print(body.x + 1, body.y, "Search:", fg=theme.GOLD)
        if self.typing or self.query:
            query = f"{self.query}_" if self.typing else self.query
            console.print(body.x + 9, body.y, query, fg=theme.TEXT)
        else:
            pad = app.stack.pad_names
            advice = f"press {pad['y']}" if pad else "press /, or click here"
            console.print(body.x + 9, body.y, advice, fg=theme.DIM)
        widgets.pager(console, body.x + body.width, body.y, first, rows, len(lines))
        if not lines:
            widgets.middle(console, body.y + ABOVE_LINES + 1, "No such message.", theme.DIM)

    def _lines(self, app: App) -> list[LogLine]:
        return log_lines(messages_about(app.world, self.query), self.body(app).width - 2)
