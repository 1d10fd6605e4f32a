"""The base of the journal's pages that are a list of topics, each with its text."""

from itertools import groupby
from typing import ClassVar, NamedTuple

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.describe.journal import Topic
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.ui import theme, widgets
from roguelike.ui.app import App
from roguelike.ui.frames.journal import Page
from roguelike.ui.layout import Rect


class Row(NamedTuple):
    heading: str = ""
    topic: int | None = None


class Reference(Page, kw_only=True):
    """Topics on the left, and the chosen one's text on the right."""

    when_empty: ClassVar[str] = ""
    cursor: int = 0
    top: int = 0  # The first row of the list that is shown.
    first: int = 0  # The first line of the text.

    def topics(self, app: App) -> list[Topic]:
        raise NotImplementedError

    def hints(self, app: App) -> list[tuple[str, str]]:
        return [("↑↓", "choose"), ("PgUp/Dn", "page")]

    def read(self, app: App, event: Input) -> None:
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
                cursor += widgets.scrolled(app.keys, name, index.height - 4)
            case Scroll(down) if 0 <= self.first + (1 if down > 0 else -1) <= hidden:
                self.first += 3 * down
            case Scroll(down):
                cursor += down
            case Click(x, y) if index.contains(x, y) and self.top + y - index.y < len(rows):
                topic = rows[self.top + y - index.y].topic
                cursor = cursor if topic is None else topic
        cursor = max(min(cursor, len(topics) - 1), 0)
        self.first = max(min(self.first, hidden), 0) if cursor == self.cursor else 0
        self.cursor, row = cursor, rows.index(Row(topic=cursor))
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
                _draw_topic(console, place, topics[row.topic], row.topic == self.cursor)
        _draw_scrollbar(console, index, self.top, len(rows))
        lines = self._lines(app, topics)
        for y, line in enumerate(lines[self.first : self.first + text.height], text.y):
            widgets.prose(console, text.x, y, line, theme.TEXT)
        if len(lines) > text.height:
            _draw_scrollbar(console, text, self.first, len(lines))

    def _panes(self, app: App) -> tuple[Rect, Rect]:
        x, y, width, height = self.body(app)
        left = max(width * 2 // 5, 33)
        return Rect(x, y, left, height), Rect(x + left + 2, y, width - left - 2, height)

    def _lines(self, app: App, topics: list[Topic]) -> list[str]:
        topic = topics[min(self.cursor, len(topics) - 1)]
        text = f"{topic.label.upper()}\n\n{topic.explain()}"
        return widgets.wrapped(text, self._panes(app)[1].width, hanging=True)


def _rows(topics: list[Topic]) -> list[Row]:
    rows: list[Row] = []
    for group, members in groupby(range(len(topics)), lambda index: topics[index].group):
        rows += [Row(), Row(group), *(Row(topic=index) for index in members)]
    return rows[1:]


def _draw_topic(console: Console, row: Rect, topic: Topic, chosen: bool) -> None:
    if chosen:
        widgets.fill(console, row, theme.SELECTED)
        console.print(row.x - 1, row.y, "►", fg=theme.GOLD)
    if topic.drawn:
        console.print(row.x + 1, row.y, topic.drawn.glyph, fg=topic.drawn.colour)
    note = widgets.clipped(topic.note, max(row.width - 5 - len(topic.label), 8))
    note_x = row.x + row.width - 1 - len(note)
    label = widgets.clipped(capitalised(topic.label), note_x - row.x - 3 - bool(note))
    console.print(row.x + 3, row.y, label, fg=theme.DIM if topic.muted else theme.TEXT)
    console.print(note_x, row.y, note, fg=theme.DIM)


def _draw_scrollbar(console: Console, pane: Rect, first: int, total: int) -> None:
    """Down the pane's right edge. It is a plain rule if everything fits."""
    for row in range(pane.height):
        thumb = total > pane.height and first <= row * total // pane.height < first + pane.height
        console.print(pane.x + pane.width, pane.y + row, "█" if thumb else "│", fg=theme.BORDER)
