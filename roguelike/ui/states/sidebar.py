"""All that the sidebar has to say, for when it has no room."""

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.state import Pop, Push, Transition
from roguelike.engine.widgets import Rect
from roguelike.ui.app import App, Screen
from roguelike.ui.blocks import Block
from roguelike.ui.layout import SIDEBAR_WIDTH
from roguelike.ui.states.playing import Playing


class WholeSidebar(Screen, tag="sidebar"):
    """The sidebar of the screen beneath, in as many columns as it takes."""

    overlay = True
    first: int = 0  # The first column that is shown.

    def input(self, app: App, event: Input) -> Transition | None:
        _, columns, room = _layout(app)
        match event:
            case Key("escape" | "enter" | " ") | Click():
                return Pop()
            case Key(name) if app.keys.action(name) == "sidebar":
                return Pop()
            case Key(name):
                self.first += app.lines_scrolled(name, room) or app.delta(name)[0]
            case Scroll(down):
                self.first += down
        self.first = max(min(self.first, len(columns) - room), 0)
        return None

    def draw(self, app: App, console: Console) -> None:
        frame, columns, room = _layout(app)
        first = min(self.first, len(columns) - room)
        widgets.panel(console, frame, "You, and what is in view")
        for number, column in enumerate(columns[first : first + room]):
            for y, block in column:
                block.draw(console, frame.x + 3 + number * SIDEBAR_WIDTH, frame.y + 2 + y)
        if isinstance(console, widgets.ButtonConsole):
            console.buttons.clear()  # The sidebar's own act only in play.
        widgets.pager(console, frame.x + frame.width - 3, frame.y + 1, first, room, len(columns))
        hints = [("Esc", "back"), *([("←→", "more")] if len(columns) > room else [])]
        widgets.hints(console, frame.x + 3, frame.y + frame.height - 2, frame.width - 6, hints)


def toggle_sidebar(app: App) -> Transition | None:
    """Open the whole sidebar over any screen that has one, or close it."""
    if isinstance(app.stack.states[-1], WholeSidebar):
        return Pop()
    in_play = app.sidebar or isinstance(app.stack.states[-1], Playing)
    return Push(WholeSidebar()) if in_play else None


def _layout(app: App) -> tuple[Rect, list[list[tuple[int, Block]]], int]:
    """The panel, each column's blocks with their rows, and how many columns fit."""
    columns: list[list[tuple[int, Block]]] = [[]]
    y = tallest = 0
    for block in app.sidebar:
        y += block.gap
        if y + block.height > app.size[1] - 5:
            columns.append([])
            y = 0
        columns[-1].append((y, block))
        y += block.height
        tallest = max(tallest, y)
    room = min(len(columns), (app.size[0] - 3) // SIDEBAR_WIDTH)
    return widgets.centred(app.size, room * SIDEBAR_WIDTH + 3, tallest + 5), columns, room
