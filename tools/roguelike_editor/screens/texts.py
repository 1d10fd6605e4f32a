"""Editing the events or the script under the map, with each line's fault shown as it is typed."""

import re
from functools import cached_property
from itertools import takewhile

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.input import Click, Hover, Input, Key, Scroll
from roguelike.engine.state import Pop, Replace, Transition
from roguelike.engine.widgets import Rect
from roguelike.maps.events import EXAMPLE, PLACE
from roguelike.maps.words import MAX_LINE, masked
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH
from roguelike_editor import adventure
from roguelike_editor.checking import idle_wiring, line_faults
from roguelike_editor.completion import completions
from roguelike_editor.document import MapDocument
from roguelike_editor.painting import Point, box_between
from roguelike_editor.screens import browser
from roguelike_editor.sections import EDITED, Lines
from roguelike_editor.state import editor_of, state_of

HEIGHT, MARGIN = 15, 6  # The margin holds the lines' numbers.
ROWS = HEIGHT - 5
EXAMPLES = {"events": EXAMPLE, "script": "move e 3, and on the next line: expect at @ 4,1"}


class TextEditor(Screen, tag="text", dict=True):
    """A small text editor. Each key changes the map at once, and a line's typing is one step."""

    section: str
    row: int = 0
    column: int = 0
    first: int = 0  # The top row that is shown.
    typing_in: int = -1  # The row whose undo step is still growing.

    @cached_property
    def _checked(self) -> dict[int, tuple[MapDocument, dict[int, str]]]:
        return {}

    @property
    def _other(self) -> str:
        return EDITED[1 - EDITED.index(self.section)]

    def _faults(self, app: App) -> dict[int, str]:
        """By row. They are found once for each change."""
        state = state_of(app)
        if id(doc := state.doc) not in self._checked:
            faults = line_faults(doc, self.section)
            if self.section == "events" and not faults:
                faults = idle_wiring(doc, adventure.level_of(state.path))
            ours = (f for f in reversed(faults) if f.line.source == self.section)
            self._checked.clear()
            self._checked[id(doc)] = doc, {line.number - 1: cause for line, cause in ours}
        return self._checked[id(doc)][1]

    def _lines(self, app: App) -> Lines:
        """The section's lines, and blank ones down to the caret."""
        lines = state_of(app).doc.lines(self.section)
        lines += ("",) * (self.row + 1 - len(lines))
        return (*lines[: self.row], lines[self.row].ljust(self.column), *lines[self.row + 1 :])

    def _area(self, app: App) -> Rect:
        return Rect(0, app.size[1] - HEIGHT, app.size[0], HEIGHT)

    def _map_size(self, app: App) -> tuple[int, int]:
        return app.size[0] + SIDEBAR_WIDTH, app.size[1] - HEIGHT + LOG_HEIGHT

    def _shift(self, app: App) -> int:
        """How far the lines are scrolled sideways."""
        return max(self.column - (app.size[0] - MARGIN - 3), 0)

    def wants_text(self) -> bool:
        return True

    def input(self, app: App, event: Input) -> Transition | None:
        state, area = state_of(app), self._area(app)
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key("ctrl+s"):
                self.typing_in = -1
                return browser.save(app)
            case Key("ctrl+e"):
                return Replace(TextEditor(self._other, len(state.doc.lines(self._other))))
            case Key("ctrl+z" | "ctrl+y" | "ctrl+shift+z" as name):
                (state.history.undo if name == "ctrl+z" else state.history.redo)()
                state.cancel_gesture()
                self._go(app, self.row, self.column)
            case Key(name):
                state.message = ""
                self._key(app, name)
            case Scroll(lines):
                self._go(app, self.row + lines, self.column)
            case Click(x, y) if area.y < y <= area.y + ROWS:
                self._go(app, self.first + y - area.y - 1, max(x - MARGIN, 0) + self._shift(app))
            case Click() | Hover():
                point = state.viewport.to_point(event.x, event.y, self._map_size(app), event.within)
                if point and state.doc.contains(*point):
                    state.move_to(point)
                    if isinstance(event, Click):
                        self._type_place(app, point)
        return None

    def _key(self, app: App, name: str) -> None:
        lines, row, column = self._lines(app), self.row, self.column
        line, before = (
            lines[row],
            (row, column - 1) if column or not row else (row - 1, len(lines[row - 1])),
        )
        after = (row, column + 1) if column < len(line) else (row + 1, 0)
        moves = {
            "left": before, "right": after, "up": (row - 1, column), "down": (row + 1, column),
            "home": (row, 0), "end": (row, len(line)), "pageup": (row - ROWS, column),
            "pagedown": (row + ROWS, column), "ctrl+home": (0, 0), "ctrl+end": (len(lines), 0),
            "ctrl+left": (row, line[:column].rstrip().rfind(" ") + 1),
            "ctrl+right": (row, len(line) - len(re.sub(r"^\s*\S*", "", line[column:]))),
        }  # fmt: skip
        if name in moves:
            self._go(app, *moves[name])
        elif name in ("backspace", "ctrl+backspace") and (row or column):
            self._replace(
                app, before if name == "backspace" else moves["ctrl+left"], (row, column), ""
            )
        elif name == "delete" and after[0] < len(lines):
            self._replace(app, (row, column), after, "")
        elif name == "ctrl+k":
            self._replace(app, (row, 0), (row + 1, 0) if row + 1 < len(lines) else moves["end"], "")
        elif name == "tab":
            typed, words = completions(self.section, line[:column])
            shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
            rest = "".join(each[0] for each in shared)[len(typed) :] + " " * (len(words) == 1)
            self._replace(app, (row, column), (row, column), rest)
        elif name == "enter" or (len(name) == 1 and name.isprintable() and len(line) < MAX_LINE):
            self._replace(app, (row, column), (row, column), "\n" if name == "enter" else name)

    def _type_place(self, app: App, point: Point) -> None:
        front = self._lines(app)[self.row][: self.column]
        gap = "" if front.endswith((" ", "..")) or not front else " "
        caret = self.row, self.column
        self._replace(app, caret, caret, "{}{},{}".format(gap, *point))

    def _replace(self, app: App, start: Point, end: Point, text: str) -> None:
        """Put text in place of what is between two carets, each a row and a column."""
        state, lines = state_of(app), self._lines(app)
        new = (lines[start[0]][: start[1]] + text).split("\n")
        self.row, self.column = start[0] + len(new) - 1, len(new[-1])
        new[-1] += lines[end[0]][end[1] :]
        doc = state.doc.with_lines(self.section, (*lines[: start[0]], *new, *lines[end[0] + 1 :]))
        if self.typing_in == start[0] == end[0] == self.row:
            state.history.doc = doc
        elif not doc.same_as(state.doc):
            state.commit(doc)
            self.typing_in = self.row
        else:
            self.typing_in = -1

    def _go(self, app: App, row: int, column: int) -> None:
        lines = (*state_of(app).doc.lines(self.section), "")
        self.row, self.typing_in = min(max(row, 0), len(lines) - 1), -1
        self.column = min(max(column, 0), len(lines[self.row]))

    def draw(self, app: App, console: Console) -> None:
        lines, area, faults = self._lines(app), self._area(app), self._faults(app)
        editor_of(app).draw_map(app, console, self._map_size(app), _places(lines[self.row]))
        console.draw_frame(*area, fg=theme.BORDER, bg=theme.PANEL)
        console.print(2, area.y, f" {self.section.capitalize()} ", fg=theme.GOLD)
        self.first = min(max(self.first, self.row - ROWS + 1), self.row)
        for row, line in enumerate(lines[self.first : self.first + ROWS], self.first):
            y, colour = area.y + 1 + row - self.first, theme.BAD if row in faults else theme.TEXT
            console.print(1, y, f"{row + 1:>4}", fg=theme.BAD if row in faults else theme.DIM)
            text = widgets.clipped(
                line[self._shift(app) :].replace("\t", " "), area.width - MARGIN - 1
            )
            console.print(MARGIN, y, text, fg=theme.DIM if line.lstrip()[:1] == "#" else colour)
        caret = area.y + 1 + self.row - self.first, MARGIN + self.column - self._shift(app)
        console.fg[caret], console.bg[caret] = theme.VOID, theme.GOLD
        self._draw_advice(app, console, lines[self.row], faults)

    def _draw_advice(self, app: App, console: Console, line: str, faults: dict[int, str]) -> None:
        y, width = console.height - 4, console.width - 4
        row = self.row if self.row in faults else min(faults, default=None)
        verdict = "No faults" if row is None else f"Line {row + 1}: {faults[row]}"
        console.print(2, y, widgets.clipped(verdict, width), fg=theme.BAD if faults else theme.GOOD)
        _, words = completions(self.section, line[: self.column])
        advice = " · ".join(f"{word} {form}".strip() for word, form in words.items())
        advice = advice if line.strip() else f"Such as: {EXAMPLES[self.section]}"
        console.print(
            2, y + 1, widgets.clipped(state_of(app).message or advice, width), fg=theme.DIM
        )
        hints = [("Esc", "done"), ("Tab", "complete"), ("Click the map", "type its X,Y")]
        hints += [("Ctrl+Z", "undo"), ("Ctrl+K", "delete line"), ("Ctrl+E", self._other)]
        widgets.hints(console, 2, y + 2, width, hints)


def _places(line: str) -> list[tuple[slice, slice]]:
    """The cells and areas that a line names."""
    corners = (found.groups() for found in PLACE.finditer(masked(line[:MAX_LINE])))
    return [box_between((int(x), int(y)), (int(r or x), int(b or y))) for x, y, r, b in corners]
