"""The sidebar's pen."""

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine.buttons import offer_button
from roguelike.ui import theme, widgets
from roguelike.ui.keys import Keymap, button_for
from roguelike.ui.layout import SIDEBAR_WIDTH, Rect

WIDTH = SIDEBAR_WIDTH - 4


class Column:
    """Writes line after line, and drops what does not fit."""

    def __init__(self, console: Console, top: int, bottom: int) -> None:
        self.console, self.x = console, console.width - SIDEBAR_WIDTH + 2
        self.y, self.bottom = top, bottom

    @property
    def room(self) -> int:
        return max(self.bottom - self.y, 0)

    def line(self, text: str = "", colour: Colour = theme.TEXT) -> None:
        if text and self.room:
            self.console.print(self.x, self.y, widgets.clipped(text, WIDTH + 1), fg=colour)
        self.y += 1

    def keyed(self, keys: Keymap, action: str, text: str, colour: Colour) -> None:
        key = keys.shown(action)
        self.line(f"{key} {text}", colour)
        self.mark(key, theme.GOLD, indent=0)
        self.button(action)

    def button(self, action: str) -> None:
        """Make a click on the line just written do an action."""
        if self.y <= self.bottom:
            offer_button(self.console, self.x, self.y - 1, WIDTH, button_for(action))

    def bar(self, share: float, colour: Colour, label: str) -> None:
        if self.room:
            widgets.bar(self.console, Rect(self.x, self.y, WIDTH, 1), share, colour, label)
        self.y += 1

    def mark(self, glyph: str, colour: Colour, indent: int = 1) -> None:
        """Put a glyph at the start of the line just written."""
        if self.y <= self.bottom:
            self.console.print(self.x + indent, self.y - 1, glyph, fg=colour)
