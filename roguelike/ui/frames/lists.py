"""The base of every screen that offers a list to choose from."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.control.forecast import PlannedAction, forecast, plan_text
from roguelike.engine.input import Click, Hover, Input, Key, Scroll
from roguelike.engine.state import Pop, Push, Transition
from roguelike.rules.perception import visible_foes
from roguelike.ui import theme, widgets
from roguelike.ui.app import App, Screen
from roguelike.ui.frames.details import Details
from roguelike.ui.hud.forecast_row import draw_forecast
from roguelike.ui.keys import button_for
from roguelike.ui.layout import Rect

GROUP_WIDTH = 10


class Entry(NamedTuple):
    """Made afresh whenever it is needed, so the screen itself holds no callbacks."""

    label: str
    choose: Callable[[], Transition | None]
    key: str = ""
    note: str = ""  # Shown at the right.
    about: str = ""  # Shown below, while the cursor is here.
    glyph: tuple[str, Colour] | None = None
    muted: bool = False
    group: str = ""  # Shown at the left of the first of a run.
    plan: PlannedAction | None = None  # The time that choosing it would take, for the forecast.
    explain: Callable[[], str] | None = None  # For an `about` too costly to make for every entry.

    @property
    def description(self) -> str:
        return self.about or (self.explain() if self.explain else "")


class ListScreen(Screen, kw_only=True):
    overlay: ClassVar[bool] = True
    width: ClassVar[int] = 44
    about_lines: ClassVar[int] = 0
    lettered: ClassVar[bool] = False  # Letters pick entries, so j and k never move the cursor.
    cursor: int = 0

    def entries(self, app: App) -> list[Entry]:
        raise NotImplementedError

    def heading(self, app: App) -> str:
        return self.name.capitalize()

    def intro(self, app: App) -> str:
        """Text above the list."""
        return ""

    def about_height(self) -> int:
        return self.about_lines

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose"), ("Esc", "back")]

    def cancel(self, app: App) -> Transition | None:
        return Pop()

    def input(self, app: App, event: Input) -> Transition | None:
        entries = self.entries(app)
        match event:
            case Click(x, y, right=True) if (
                index := self.index_at(app, entries, x, y)
            ) is not None and entries[index].description:
                self.cursor = index
                return Push(Details(self.subject(app, entries), entries[index].description))
            case Key("escape") | Click(right=True):
                return self.cancel(app)
            case Key("enter" | " ") if entries:
                return entries[self.selected(entries)].choose()
            case Key("?") if entries and (about := entries[self.selected(entries)].description):
                return Push(Details(self.subject(app, entries), about))
            case Key("pageup" | "pagedown" | "home" | "end" as name):
                page = self.rows(app, entries)[0].height
                jumps = {"pageup": -page, "pagedown": page, "home": -len(entries)}
                self.cursor = max(self.selected(entries) + jumps.get(name, len(entries)), 0)
            case Key(name):
                for index, entry in enumerate(entries):
                    if entry.key == name:
                        self.cursor = index
                        return entry.choose()
                if self.lettered and len(name) == 1:
                    return None
                step = {"n": -1, "s": 1}.get(app.keys.direction(name) or "", 0)
                self.cursor = (self.selected(entries) + step) % max(len(entries), 1)
            case Scroll(lines):
                self.cursor = max(self.selected(entries) + lines, 0)
            case Hover(x, y) | Click(x, y):
                if (index := self.index_at(app, entries, x, y)) is not None:
                    self.cursor = index
                    return entries[index].choose() if isinstance(event, Click) else None
        return None

    def index_at(self, app: App, entries: list[Entry], x: int, y: int) -> int | None:
        rows, first = self.rows(app, entries)
        index = first + y - rows.y
        return index if rows.contains(x, y) and index < len(entries) else None

    def is_on_left_arrow(self, app: App, entries: list[Entry], index: int, x: int) -> bool:
        """For an entry whose note is a value to turn, as in "◄ on ►"."""
        return abs(x - _note_x(self.rows(app, entries)[0], entries[index])) <= 1

    def selected(self, entries: list[Entry]) -> int:
        return max(min(self.cursor, len(entries) - 1), 0)

    def subject(self, app: App, entries: list[Entry]) -> str:
        """What the description under the list is of."""
        return entries[self.selected(entries)].label

    def plan(self, app: App) -> PlannedAction | None:
        entries = self.entries(app)
        return entries[self.selected(entries)].plan if entries else None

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
        return 2 + intro + bool(intro), 3 + self.about_height() + bool(self.about_lines)

    def draw(self, app: App, console: Console) -> None:
        entries = self.entries(app)
        frame = self.frame(app, entries)
        x, width = frame.x + 3, frame.width - 6
        widgets.panel(console, frame, self.heading(app))
        for y, line in enumerate(widgets.wrapped(self.intro(app), width), frame.y + 2):
            console.print(x, y, line, fg=theme.TEXT)
        rows = self.draw_entries(app, console, entries)
        widgets.hints(console, x, frame.y + frame.height - 2, width, self.hints())
        if not entries:
            return
        entry, room = entries[self.selected(entries)], self.about_height()
        about = widgets.wrapped(entry.description, width)
        if len(about) > room > 0:
            about[room - 1] = widgets.clipped(f"{about[room - 1]} …", width)
        for y, line in enumerate(about[:room], rows.y + rows.height + 1):
            console.print(x, y, line, fg=theme.DIM)
        if entry.plan and visible_foes(app.world):  # A panel may cover the sidebar's forecast.
            y, label = (
                frame.y + frame.height - 3,
                f"Before your next turn, {plan_text(entry.plan)} ",
            )
            console.print(x, y, label, fg=theme.TEXT)
            acts = forecast(app.world, entry.plan)
            draw_forecast(console, x + len(label) + 1, y, width - len(label) - 1, acts)

    def draw_entries(self, app: App, console: Console, entries: list[Entry]) -> Rect:
        rows, first = self.rows(app, entries)
        indent, group = GROUP_WIDTH * any(entry.group for entry in entries), ""
        for y, entry in enumerate(entries[first : first + rows.height], rows.y):
            x = rows.x + 1 + indent
            if first + y - rows.y == self.selected(entries):
                widgets.fill(console, Rect(rows.x, y, rows.width, 1), theme.SELECTED)
                console.print(rows.x - 1, y, "►", fg=theme.GOLD)
            if entry.group != group:
                group = entry.group
                console.print(rows.x + 1, y, group, fg=theme.DIM)
            key = (entry.key, theme.GOLD) if entry.key else None
            for mark, colour in filter(None, (key, entry.glyph)):
                console.print(x, y, mark, fg=colour)
                x += 2
            note_x = _note_x(rows, entry)
            label = widgets.clipped(entry.label, note_x - x)
            console.print(x, y, label, fg=theme.DIM if entry.muted else theme.TEXT)
            console.print(note_x, y, entry.note, fg=theme.DIM if entry.muted else theme.GOLD)
        widgets.pager(
            console, rows.x + rows.width - 1, rows.y - 1, first, rows.height, len(entries)
        )
        return rows


def _note_x(rows: Rect, entry: Entry) -> int:
    return rows.x + rows.width - 1 - len(entry.note)


def act_in_play(app: App, action: str) -> None:
    """Close the panels that lie over play, and do an action there."""
    while app.stack.states[-1].overlay:
        app.stack.apply(Pop())
    app.stack.input(Key(button_for(action)))
