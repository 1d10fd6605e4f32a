"""The base of every screen that offers a list to choose from."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine.input import Click, Hover, Input, Key, Scroll
from roguelike.engine.state import Pop, Transition
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.keys import MOVES
from roguelike.ui.layout import Rect


class Entry(NamedTuple):
    """Made afresh whenever it is needed, so the screen itself holds no callbacks."""

    label: str
    choose: Callable[[], Transition | None]
    key: str = ""
    note: str = ""  # Shown at the right.
    about: str = ""  # Shown below, while the cursor is here.
    glyph: tuple[str, Colour] | None = None
    muted: bool = False


class ListScreen(Screen, kw_only=True):
    overlay: ClassVar[bool] = True
    width: ClassVar[int] = 44
    about_lines: ClassVar[int] = 0
    cursor: int = 0

    def entries(self, app: App) -> list[Entry]:
        raise NotImplementedError

    def heading(self, app: App) -> str:
        return self.name.capitalize()

    def intro(self, app: App) -> str:
        """Text above the list."""
        return ""

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose"), ("Esc", "back")]

    def cancel(self, app: App) -> Transition | None:
        return Pop()

    def input(self, app: App, event: Input) -> Transition | None:
        entries = self.entries(app)
        match event:
            case Key("escape") | Click(right=True):
                return self.cancel(app)
            case Key("enter" | " ") if entries:
                return entries[self.selected(entries)].choose()
            case Key(name):
                for index, entry in enumerate(entries):
                    if entry.key == name:
                        self.cursor = index
                        return entry.choose()
                step = {"n": -1, "s": 1}.get(MOVES.get(name, ""), 0)
                self.cursor = (self.selected(entries) + step) % max(len(entries), 1)
            case Scroll(lines):
                self.cursor = max(self.selected(entries) + lines, 0)
            case Hover(x, y) | Click(x, y):
                rows, first = self.rows(app, entries)
                if rows.contains(x, y) and first + y - rows.y < len(entries):
                    self.cursor = first + y - rows.y
                    return entries[self.cursor].choose() if isinstance(event, Click) else None
        return None

    def selected(self, entries: list[Entry]) -> int:
        return max(min(self.cursor, len(entries) - 1), 0)

    def frame(self, app: App, entries: list[Entry]) -> Rect:
        return widgets.centred(app.size, self.width, len(entries) + sum(self._margins(app)))

    def rows(self, app: App, entries: list[Entry]) -> tuple[Rect, int]:
        """Where the list is, and which entry is at its top: a long one is shown in pages."""
        frame, (above, below) = self.frame(app, entries), self._margins(app)
        height = max(frame.height - above - below, 1)
        first = self.selected(entries) // height * height
        return Rect(frame.x + 2, frame.y + above, frame.width - 4, height), first

    def _margins(self, app: App) -> tuple[int, int]:
        intro = len(widgets.wrapped(self.intro(app), self.width - 6))
        return 2 + intro + bool(intro), 3 + self.about_lines + bool(self.about_lines)

    def draw(self, app: App, console: Console) -> None:
        entries = self.entries(app)
        frame = self.frame(app, entries)
        x, width = frame.x + 3, frame.width - 6
        widgets.panel(console, frame, self.heading(app))
        for y, line in enumerate(widgets.wrapped(self.intro(app), width), frame.y + 2):
            console.print(x, y, line, fg=theme.TEXT)
        rows = self.draw_entries(app, console, entries)
        about = widgets.wrapped(entries[self.selected(entries)].about if entries else "", width)
        for y, line in enumerate(about[: self.about_lines], rows.y + rows.height + 1):
            console.print(x, y, line, fg=theme.DIM)
        widgets.hints(console, x, frame.y + frame.height - 2, width, self.hints())

    def draw_entries(self, app: App, console: Console, entries: list[Entry]) -> Rect:
        rows, first = self.rows(app, entries)
        for y, entry in enumerate(entries[first : first + rows.height], rows.y):
            x = rows.x + 1
            if first + y - rows.y == self.selected(entries):
                widgets.fill(console, Rect(rows.x, y, rows.width, 1), theme.SELECTED)
                console.print(rows.x - 1, y, "►", fg=theme.GOLD)
            key = (entry.key, theme.GOLD) if entry.key else None
            for mark, colour in filter(None, (key, entry.glyph)):
                console.print(x, y, mark, fg=colour)
                x += 2
            note_x = rows.x + rows.width - 1 - len(entry.note)
            label = widgets.clipped(entry.label, note_x - x)
            console.print(x, y, label, fg=theme.DIM if entry.muted else theme.TEXT)
            console.print(note_x, y, entry.note, fg=theme.DIM if entry.muted else theme.GOLD)
        if len(entries) > rows.height:
            page = f"{first + 1}-{min(first + rows.height, len(entries))} of {len(entries)}"
            console.print(rows.x + rows.width - len(page) - 1, rows.y - 1, page, fg=theme.DIM)
        return rows
