"""The journal: a frame with a tab for each page, and the pages that are lists of topics."""

from itertools import groupby
from typing import ClassVar, NamedTuple

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.describe.journal import NONE_MET, Topic, bestiary, character_sheet, discoveries
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.large import draw_icon
from roguelike.engine.screens import PORTRAIT_ROWS
from roguelike.engine.state import Pop, Replace, Transition, state_types
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.widgets import Rect, offer_button
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.icons import icon_of, portrait_of
from roguelike.ui.keys import button_for

# By name, which is that of the screen and of the action that opens it.
PAGES = {
    "sheet": "Hero", "overview": "Map", "discoveries": "Discoveries", "bestiary": "Bestiary",
    "messages": "Messages",
}  # fmt: skip


class JournalPage(Screen, kw_only=True):
    """A panel with the journal's tabs. A subclass fills its body."""

    overlay = True
    largest: ClassVar[tuple[int, int]] = (112, 44)

    def body_input(self, app: App, event: Input) -> Transition | None:
        """Handle input that is not for the frame or its tabs."""
        raise NotImplementedError

    def draw_body(self, app: App, console: Console, body: Rect) -> None:
        """Draw the page's own content."""
        raise NotImplementedError

    def hints(self, app: App) -> list[tuple[str, str]]:
        """Return the page's own keys to suggest."""
        return []

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key(name) if (action := app.keys.action(name)) in PAGES:
                return Pop() if action == self.name else _turn_to(action)
            case Key(name) if name == "tab" or app.direction(name) in ("e", "w"):
                names, step = list(PAGES), -1 if app.direction(name) == "w" else 1
                return _turn_to(names[(names.index(self.name) + step) % len(names)])
            case Click(x, y) if not self._frame(app).contains(x, y):
                return Pop()
        return self.body_input(app, event)

    def body(self, app: App) -> Rect:
        """Return the area inside the frame."""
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
            key = _tab_key(app, name)
            console.print(tab.x + 1, tab.y, key, fg=theme.GOLD)
            colour = theme.TEXT if name == self.name else theme.DIM
            console.print(tab.x + tab.width - 1 - len(PAGES[name]), tab.y, PAGES[name], fg=colour)
        if pad := app.stack.pad_names:
            first, *_, last = self._tabs(app).values()
            console.print(first.x - 1 - len(pad["lb"]), first.y, pad["lb"], fg=theme.GOLD)
            console.print(last.x + last.width + 1, last.y, pad["rb"], fg=theme.GOLD)
        self.draw_body(app, console, body)
        hints = [("Esc", "back"), *self.hints(app), ("←→", "section")]
        widgets.hints(console, body.x + 1, frame.y + frame.height - 2, body.width - 1, hints)

    def _frame(self, app: App) -> Rect:
        return widgets.centred(app.size, *self.largest)

    def _tabs(self, app: App) -> dict[str, Rect]:
        """In the middle, so that they stay put when pages differ in width."""
        widths = {
            name: len(f"{_tab_key(app, name)} {label}".strip()) + 2 for name, label in PAGES.items()
        }
        x, tabs = (app.size[0] - sum(widths.values())) // 2, {}
        for name, width in widths.items():
            tabs[name] = Rect(x, self._frame(app).y + 1, width, 1)
            x += width
        return tabs


def _tab_key(app: App, page: str) -> str:
    return "" if app.stack.pad_names else app.keys.shown(page)


def _turn_to(name: str) -> Transition:
    return Replace(state_types()[name]())


class _IndexRow(NamedTuple):
    heading: str = ""
    topic: int | None = None


class TopicPage(JournalPage, kw_only=True):
    """Topics on the left, and the chosen one's text on the right."""

    when_empty = ""
    cursor: int = 0
    top: int = 0  # The first row of the list that is shown.
    first: int = 0  # The first line of the text.

    def topics(self, app: App) -> list[Topic]:
        """Return the topics to list."""
        raise NotImplementedError

    def hints(self, app: App) -> list[tuple[str, str]]:
        return [("↑↓", "choose"), ("PgUp/Dn", "page")]

    def body_input(self, app: App, event: Input) -> None:
        if not (topics := self.topics(app)):
            return
        index, text = self._panes(app)
        rows, cursor = _rows(topics), self.cursor
        hidden = max(len(self._lines(app, topics)) - text.height, 0)
        match event:
            case Key("pagedown") if self.first < hidden:  # A long text is paged before the list.
                self.first += text.height - 2
            case Key("pageup") if self.first:
                self.first -= text.height - 2
            case Key(name):
                cursor += app.lines_scrolled(name, index.height - 4)
            case Scroll(down) if 0 <= self.first + (1 if down > 0 else -1) <= hidden:
                self.first += 3 * down
            case Scroll(down):
                cursor += down
            case Click(x, y) if index.contains(x, y) and self.top + y - index.y < len(rows):
                topic = rows[self.top + y - index.y].topic
                cursor = cursor if topic is None else topic
        cursor = max(min(cursor, len(topics) - 1), 0)
        self.first = max(min(self.first, hidden), 0) if cursor == self.cursor else 0
        self.cursor, row = cursor, rows.index(_IndexRow(topic=cursor))
        top = min(max(self.top, row + 2 - index.height), row - 1)  # With a row to spare each way.
        self.top = max(min(top, len(rows) - index.height), 0)

    def draw_body(self, app: App, console: Console, body: Rect) -> None:
        if not (topics := self.topics(app)):
            widgets.middle(console, body.y + body.height // 2, self.when_empty, theme.DIM)
            return
        index, text = self._panes(app)
        rows = _rows(topics)
        for y, row in enumerate(rows[self.top : self.top + index.height], index.y):
            if row.topic is None:
                console.print(index.x + 1, y, row.heading.upper(), fg=theme.GOLD)
            else:
                place = index._replace(y=y, height=1)
                _draw_topic(app, console, place, topics[row.topic], row.topic == self.cursor)
        _draw_scrollbar(console, index, self.top, len(rows))
        if not self.first and (picture := self._portrait(app, topics)):
            widgets.card(console, text.x, text.y, picture, PORTRAIT_ROWS)
        lines = self._lines(app, topics)
        for y, line in enumerate(lines[self.first : self.first + text.height], text.y):
            indent = len(line) - len(line.lstrip())
            widgets.prose(console, text.x + indent, y, line[indent:], theme.TEXT)
        if len(lines) > text.height:
            _draw_scrollbar(console, text, self.first, len(lines))

    def _panes(self, app: App) -> tuple[Rect, Rect]:
        x, y, width, height = self.body(app)
        left = max(width * 2 // 5, 33)
        return Rect(x, y, left, height), Rect(x + left + 2, y, width - left - 2, height)

    def _lines(self, app: App, topics: list[Topic]) -> list[str]:
        topic = topics[min(self.cursor, len(topics) - 1)]
        width, heading = self._panes(app)[1].width, topic.label.upper()
        top = widgets.wrapped(heading, width, hanging=True)
        if self._portrait(app, topics):
            indent = 2 * PORTRAIT_ROWS + 2
            beside = widgets.wrapped(f"\n{heading}\n{topic.note}", width - indent)
            top = [" " * indent + line for line in beside] + [""] * (PORTRAIT_ROWS - len(beside))
        return [*top, "", *widgets.wrapped(topic.explain(), width, hanging=True)]

    def _portrait(self, app: App, topics: list[Topic]) -> Picture | None:
        kind = topics[min(self.cursor, len(topics) - 1)].drawn
        return portrait_of(app.world, kind) if kind and app.settings.tiles else None


def _rows(topics: list[Topic]) -> list[_IndexRow]:
    rows: list[_IndexRow] = []
    for group, members in groupby(range(len(topics)), lambda index: topics[index].group):
        rows += [_IndexRow(), _IndexRow(group), *(_IndexRow(topic=index) for index in members)]
    return rows[1:]


def _draw_topic(app: App, console: Console, row: Rect, topic: Topic, chosen: bool) -> None:
    if chosen:
        widgets.selection(console, row)
    if topic.drawn and app.settings.tiles:
        draw_icon(console, row.x, row.y, icon_of(app.world, topic.drawn))
    elif topic.drawn:
        console.print(row.x + 1, row.y, topic.drawn.glyph, fg=topic.drawn.colour)
    note = widgets.clipped(topic.note, max(row.width - 5 - len(topic.label), 8))
    note_x = row.x + row.width - 1 - len(note)
    label = widgets.clipped(capitalised(topic.label), note_x - row.x - (4 if note else 3))
    console.print(row.x + 3, row.y, label, fg=theme.DIM if topic.muted else theme.TEXT)
    console.print(note_x, row.y, note, fg=theme.DIM)


def _draw_scrollbar(console: Console, pane: Rect, first: int, total: int) -> None:
    """Down the pane's right edge. It is a plain rule if everything fits."""
    for row in range(pane.height):
        thumb = total > pane.height and first <= row * total // pane.height < first + pane.height
        console.print(pane.x + pane.width, pane.y + row, "█" if thumb else "│", fg=theme.BORDER)


class CharacterSheet(TopicPage, tag="sheet"):
    def topics(self, app: App) -> list[Topic]:
        return character_sheet(app.world)


class Discoveries(TopicPage):
    def topics(self, app: App) -> list[Topic]:
        return discoveries(app.world)


class Bestiary(TopicPage):
    when_empty = NONE_MET

    def topics(self, app: App) -> list[Topic]:
        return bestiary(app.world)
