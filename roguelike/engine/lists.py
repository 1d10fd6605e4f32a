"""Menus: a list to choose from by key or mouse, and one that narrows as the player types."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple, TypeVar

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine import widgets
from roguelike.engine.host import Host
from roguelike.engine.input import Click, Hover, Input, Key, Scroll
from roguelike.engine.keypad import Keypad
from roguelike.engine.large import draw_icon
from roguelike.engine.pad_layout import TYPE, PadLayout
from roguelike.engine.screens import PORTRAIT_ROWS, Details
from roguelike.engine.state import Pop, Push, SavedState, Transition
from roguelike.engine.widgets import Rect

HostT = TypeVar("HostT", bound=Host)

GROUP_WIDTH = 10
LONGEST_SEARCH = 30


class MenuEntry(NamedTuple):
    """One row of a menu. It is made afresh when needed, so a screen holds no callbacks."""

    label: str
    choose: Callable[[], Transition | None]
    key: str = ""
    note: str = ""  # Shown at the right.
    about: str = ""  # Shown below, while the cursor is here.
    glyph: tuple[str, Colour] | None = None
    muted: bool = False
    group: str = ""  # Shown at the left of the first of a run.
    data: object = None  # Anything that the program wants to keep with it.
    explain: Callable[[], str] | None = None  # For an `about` too costly to make for every entry.
    icon: str = ""  # The name of a picture, which takes the place of the glyph if the host has it.
    flavour: str | None = None  # If given, the description is rules, and this paragraph is not.

    @property
    def description(self) -> str:
        """The text to show below the list."""
        return self.about or (self.explain() if self.explain else "")


class ListMenu(SavedState[HostT], kw_only=True):
    """A panel with a list in it. A subclass needs only `entries`."""

    overlay: ClassVar[bool] = True
    caption: ClassVar[str] = ""  # By default, the state's name.
    key_hints: ClassVar[list[tuple[str, str]]] = [("Enter", "choose"), ("Esc", "back")]
    width: ClassVar[int] = 44
    height: ClassVar[int] = 0  # If set, the panel keeps still as its list shrinks.
    about_lines: ClassVar[int] = 0
    lettered: ClassVar[bool] = False  # Letters pick entries, so j and k never move the cursor.
    ignores_held_keys: ClassVar[bool] = False  # For a list that a held key may have opened.
    cursor: int = 0

    def entries(self, app: HostT) -> list[MenuEntry]:
        """Return the rows, as they are now."""
        raise NotImplementedError

    def heading(self, app: HostT) -> str:
        """Return the panel's title. Override it if a fixed `caption` will not do."""
        return self.caption or self.name.capitalize()

    def intro(self, app: HostT) -> str:
        """Return any text to show above the list."""
        return ""

    def about_height(self) -> int:
        """Return how many lines are kept for the selected entry's description."""
        return self.about_lines

    def hints(self) -> list[tuple[str, str]]:
        """Return the keys to suggest. Override it if fixed `key_hints` will not do."""
        return self.key_hints

    def cancel(self, app: HostT) -> Transition | None:
        """Handle Esc or a right click."""
        return Pop()

    def input(self, app: HostT, event: Input) -> Transition | None:
        entries = self.entries(app)
        match event:
            case Key(repeat=True) if self.ignores_held_keys:
                return None
            case Click(x, y, right=True):
                index = self.index_at(app, entries, x, y)
                if index is None or not entries[index].description:
                    return self.cancel(app)
                self.cursor = index
                return self._details(app, entries)
            case Key("escape"):
                return self.cancel(app)
            case Key("enter" | " ") if entries:
                return entries[self.selected(entries)].choose()
            case Key("?") if entries and entries[self.selected(entries)].description:
                return self._details(app, entries)
            case Key("pageup" | "pagedown" | "home" | "end" as name):
                page = self.rows(app, entries)[0].height // self._entry_height(app, entries)
                moved = self.selected(entries) + app.lines_scrolled(name, page)
                self.cursor = max(min(moved, len(entries) - 1), 0)
            case Key(name):
                for index, entry in enumerate(entries):
                    if entry.key == name:
                        self.cursor = index
                        return entry.choose()
                if self.lettered and len(name) == 1:
                    return None
                step = app.lines_scrolled(name, 0)
                self.cursor = (self.selected(entries) + step) % max(len(entries), 1)
            case Scroll(lines):
                self.cursor = max(self.selected(entries) + lines, 0)
            case Hover(x, y) | Click(x, y):
                if (index := self.index_at(app, entries, x, y)) is not None:
                    self.cursor = index
                    return entries[index].choose() if isinstance(event, Click) else None
        return None

    def index_at(self, app: HostT, entries: list[MenuEntry], x: int, y: int) -> int | None:
        """Return which entry is at a place on the console, if any."""
        rows, first = self.rows(app, entries)
        index = first + (y - rows.y) // self._entry_height(app, entries)
        return index if rows.contains(x, y) and index < len(entries) else None

    def left_arrow_at(self, app: HostT, click: Click) -> int | None:
        """Return the entry, if any, whose note is like "◄ on ►" and has its arrow clicked."""
        entries = self.entries(app)
        index = self.index_at(app, entries, click.x, click.y)
        if click.right or index is None or not entries[index].note.startswith("◄"):
            return None
        arrow = _note_x(self.rows(app, entries)[0], entries[index])
        return index if abs(click.x - arrow) <= 1 else None

    def selected(self, entries: list[MenuEntry]) -> int:
        """Return the cursor's index, kept within a list that may have shrunk."""
        return max(min(self.cursor, len(entries) - 1), 0)

    def subject(self, app: HostT, entries: list[MenuEntry]) -> str:
        """Return the heading for the selected entry's full description."""
        return entries[self.selected(entries)].label

    def frame(self, app: HostT, entries: list[MenuEntry]) -> Rect:
        """Return where the panel is."""
        height = len(entries) * self._entry_height(app, entries) + sum(self.margins(app))
        return widgets.centred(app.size, self.width, self.height or height)

    def rows(self, app: HostT, entries: list[MenuEntry]) -> tuple[Rect, int]:
        """Return where the list is, and which entry is at its top: a long one is in pages."""
        frame, (above, below) = self.frame(app, entries), self.margins(app)
        height = max(frame.height - above - below, 1)
        first = self.selected(entries) // height * height
        return Rect(frame.x + 2, frame.y + above, frame.width - 4, height), first

    def _details(self, app: HostT, entries: list[MenuEntry]) -> Transition:
        entry = entries[self.selected(entries)]
        return Push(Details(self.subject(app, entries), entry.description, icon=entry.icon))

    def _entry_height(self, app: HostT, entries: list[MenuEntry]) -> int:
        """Entries with pictures get two rows each, if they then all fit on one page."""
        pictured = next((entry.icon for entry in entries if entry.glyph), "")
        if self.height or not app.icon(pictured):
            return 1
        return 2 if 2 * len(entries) + sum(self.margins(app)) <= app.size[1] else 1

    def margins(self, app: HostT) -> tuple[int, int]:
        """Return how many of the panel's rows are above the list, and how many below."""
        intro = len(widgets.wrapped(self.intro(app), self.width - 6))
        return 3 + intro if intro else 2, 4 + self.about_height() if self.about_lines else 3

    def draw(self, app: HostT, console: Console) -> None:
        entries = self.entries(app)
        frame = self.frame(app, entries)
        x, width = frame.x + 3, frame.width - 6
        widgets.panel(console, frame, self.heading(app))
        for y, line in enumerate(widgets.wrapped(self.intro(app), width), frame.y + 2):
            console.print(x, y, line, fg=widgets.TEXT)
        rows = self.draw_entries(app, console, entries)
        widgets.hints(console, x, frame.y + frame.height - 2, width, self.hints())
        if entries:
            below = Rect(x, rows.y + rows.height + 1, width, self.about_height())
            self.draw_about(app, console, below, entries[self.selected(entries)])

    def draw_about(self, app: HostT, console: Console, area: Rect, entry: MenuEntry) -> None:
        """Draw as much of the selected entry's description as fits below the list."""
        x, top, width, room = area
        if room and (picture := app.icon(entry.icon)):
            side = min(room, PORTRAIT_ROWS)
            widgets.card(console, x, top, picture, side)
            x, width = x + 2 * side + 2, width - 2 * side - 2
        about = _about_lines(entry, width)
        for y, (line, is_rule) in enumerate(about[:room], top):
            if y == top + room - 1 and len(about) > room:
                line = widgets.clipped(f"{line} …", width)
            if is_rule:
                widgets.prose(console, x, y, line, widgets.TEXT)
            else:
                console.print(x, y, line, fg=widgets.DIM)

    def draw_entries(self, app: HostT, console: Console, entries: list[MenuEntry]) -> Rect:
        """Draw the page of the list that has the cursor, and return where it is."""
        rows, first = self.rows(app, entries)
        indent = GROUP_WIDTH if any(entry.group for entry in entries) else 0
        group, height = "", self._entry_height(app, entries)
        for number, entry in enumerate(entries[first : first + rows.height]):
            x, y = rows.x + 1 + indent, rows.y + number * height
            if first + number == self.selected(entries):
                widgets.selection(console, Rect(rows.x, y, rows.width, height))
            if entry.group != group:
                group = entry.group
                console.print(rows.x + 1, y, group, fg=widgets.DIM)
            key = (entry.key, widgets.GOLD) if entry.key and not app.stack.pad_names else None
            picture = app.icon(entry.icon) if entry.glyph else None
            for mark, colour in filter(None, (key, None if picture else entry.glyph)):
                console.print(x, y, mark, fg=colour)
                x += 2
            if picture:
                draw_icon(console, x, y, picture, height)
                x += 2 * height + 1
            if picture and height > 1:
                gist = entry.description.partition("\n")[0].partition(". ")[0].rstrip(".")
                gist = widgets.clipped(gist, rows.x + rows.width - 1 - x)
                console.print(x, y + 1, gist, fg=widgets.DIM)
            note_x = _note_x(rows, entry)
            label = widgets.clipped(entry.label, note_x - x)
            console.print(x, y, label, fg=widgets.DIM if entry.muted else widgets.TEXT)
            console.print(note_x, y, entry.note, fg=widgets.DIM if entry.muted else widgets.GOLD)
        right = rows.x + rows.width - 1
        widgets.pager(console, right, rows.y - 1, first, rows.height, len(entries))
        return rows


def _about_lines(entry: MenuEntry, width: int) -> list[tuple[str, bool]]:
    """The lines of an entry's description, each with whether it is part of a rule."""
    found = []
    for paragraph in entry.description.splitlines():
        is_rule = entry.flavour is not None and paragraph not in entry.flavour
        found += [(line, is_rule) for line in widgets.wrapped(paragraph, width, is_rule) or [""]]
    return found


def _note_x(rows: Rect, entry: MenuEntry) -> int:
    return rows.x + rows.width - 1 - len(entry.note)


class SearchMenu(ListMenu[HostT], kw_only=True):
    """A list that takes typed text, by which `entries` should narrow it."""

    typed: str = ""

    def wants_text(self) -> bool:
        return True

    def pad_layout(self, app: HostT) -> PadLayout:
        return super().pad_layout(app).with_buttons(x="backspace", y=TYPE)

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints(), ("Type", "to search")]

    def input(self, app: HostT, event: Input) -> Transition | None:
        match event:
            case Key(name) if name == TYPE:
                return Push(Keypad())
            case Key("backspace"):
                self.typed, self.cursor = self.typed[:-1], 0
            case Key(letter) if len(letter) == 1:
                if letter.isprintable():
                    self.typed, self.cursor = (self.typed + letter).lstrip()[:LONGEST_SEARCH], 0
            case _:
                return super().input(app, event)
        return None
