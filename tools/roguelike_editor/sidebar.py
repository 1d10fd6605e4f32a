"""The sidebar: the brush, recent brushes, a palette of pictures, and the commonest actions."""

from pathlib import Path

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.layout import SIDEBAR_WIDTH
from roguelike_editor import adventure
from roguelike_editor.actions import BUTTONS, BY_KEY, short_key
from roguelike_editor.mods import loaded_content
from roguelike_editor.pictures import draw_brush
from roguelike_editor.shelves import SHELVES, brushes_on
from roguelike_editor.state import EditorState

ACROSS = 7  # Pictures in a row. Each is two rows of text high, and four columns wide.
RECENT_TOP, TABS_TOP = 6, 9
BUTTON_ROWS, BUTTON_WIDTH = len(BUTTONS) // 2, 15


class Sidebar:
    """Where its parts are on a console of some size, for drawing and for the mouse alike."""

    def __init__(self, size: tuple[int, int], state: EditorState) -> None:
        self.state, self.area = state, Rect(size[0] - SIDEBAR_WIDTH, 0, SIDEBAR_WIDTH, size[1])
        self.left, self.buttons_top = self.area.x + 2, size[1] - BUTTON_ROWS
        self.brushes = brushes_on(state.shelf)
        self.room = ACROSS * ((self.buttons_top - TABS_TOP - 2) // 2)

    def scroll(self, rows: int) -> None:
        """Scroll the palette, no farther than it goes."""
        last = -(-max(len(self.brushes) - self.room, 0) // ACROSS) * ACROSS
        self.state.first_shown = min(max(self.state.first_shown + rows * ACROSS, 0), last)

    def show_brush(self) -> None:
        """Scroll the palette as far as shows the brush in hand."""
        if self.state.brush in self.brushes:
            row = self.brushes.index(self.state.brush) // ACROSS * ACROSS
            self.state.first_shown = min(max(self.state.first_shown, row - self.room + ACROSS), row)

    def brush_at(self, x: int, y: int) -> tuple[str, bool] | None:
        """The brush whose picture is at a console cell, and whether it stands for a whole cell."""
        return next((brush for area, brush in self._pictures() if area.contains(x, y)), None)

    def click(self, x: int, y: int) -> None:
        """Take up a brush, turn to a shelf, or scroll."""
        if brush := self.brush_at(x, y):
            self.state.set_brush(*brush)
        for shelf, tab in enumerate(self._tabs()):
            if tab.contains(x, y):
                self.state.shelf, self.state.first_shown = shelf, 0
        if y == self.buttons_top - 1 and x >= self.left + 22:
            self.scroll(self.room // ACROSS * (1 if x >= self.left + 25 else -1))

    def _pictures(self) -> list[tuple[Rect, tuple[str, bool]]]:
        shown = [(name, False) for name in self.brushes[self.state.first_shown :][: self.room]]
        return [
            (Rect(self.left + index % ACROSS * 4, top + index // ACROSS * 2, 4, 2), brush)
            for top, brushes in ((RECENT_TOP, self.state.recent), (TABS_TOP + 1, shown))
            for index, brush in enumerate(brushes)
        ]

    def _tabs(self) -> list[Rect]:
        starts = (sum(len(name) + 2 for name in SHELVES[:index]) for index in range(len(SHELVES)))
        pairs = zip(starts, SHELVES, strict=True)
        return [Rect(self.area.x + start, TABS_TOP, len(name) + 2, 1) for start, name in pairs]

    def draw(self, console: Console, tiles: bool) -> None:
        """Draw it, with sprites or with glyphs."""
        state = self.state
        widgets.fill(console, self.area, theme.SIDEBAR)
        self._draw_heading(console, tiles)
        self.scroll(0)
        for area, brush in self._pictures():
            draw_brush(console, area, brush[0], tiles, chosen=brush == (state.brush, state.whole))
        for index in range(len(state.recent)):
            console.print(self.left + 4 * index + 1, RECENT_TOP - 1, str(index + 1), fg=theme.DIM)
        for shelf, tab in enumerate(self._tabs()):
            is_open = shelf == state.shelf
            widgets.fill(console, tab, theme.SELECTED if is_open else theme.SIDEBAR)
            console.print(tab.x + 1, tab.y, SHELVES[shelf], fg=theme.GOLD if is_open else theme.DIM)
        if (count := len(self.brushes)) > self.room:
            place = (
                f"{state.first_shown + 1}-{min(state.first_shown + self.room, count)} of {count}"
            )
            console.print(self.left + 21 - len(place), self.buttons_top - 1, place, fg=theme.DIM)
            console.print(self.left + 23, self.buttons_top - 1, "▲  ▼", fg=theme.GOLD)
        self._draw_buttons(console)

    def _draw_heading(self, console: Console, tiles: bool) -> None:
        state, doc, left, room = self.state, self.state.doc, self.left, SIDEBAR_WIDTH - 3
        name = widgets.clipped(Path(state.path).name or "Untitled", room - 2)
        console.print(left, 0, name + (" *" if state.unsaved else ""), fg=theme.GOLD)
        use = f"vault, depths {doc.header['depths']}" if "depths" in doc.header else "level"
        if (whole := loaded_content().adventure) and adventure.level_of(state.path):
            use = f"in {whole.name}"
        size = f"{doc.width}x{doc.height} {use}"
        console.print(left, 1, widgets.clipped(size, room), fg=theme.DIM)
        draw_brush(console, Rect(left, 3, 4, 2), state.brush, tiles)
        for y, line in enumerate(widgets.wrapped(state.brush, room - 5)[:2], 3):
            console.print(left + 5, y, line, fg=theme.TEXT)
            widgets.offer_button(console, left + 5, y, len(line), "b")

    def _draw_buttons(self, console: Console) -> None:
        for index, key in enumerate(BUTTONS):
            column, row = divmod(index, BUTTON_ROWS)
            x, y, action = (
                self.left - 1 + column * BUTTON_WIDTH,
                self.buttons_top + row,
                BY_KEY[key],
            )
            if action.label == self.state.tool:
                widgets.fill(console, Rect(x, y, BUTTON_WIDTH, 1), theme.SELECTED)
            console.print(x, y, f"{short_key(key):>3}", fg=theme.GOLD)
            console.print(x + 4, y, action.label, fg=theme.TEXT)
            widgets.offer_button(console, x, y, BUTTON_WIDTH, key)
