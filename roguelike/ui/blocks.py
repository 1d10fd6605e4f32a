"""The sidebar's lines, in blocks that are shown whole or not at all. Text is never cut."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, auto

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine import widgets
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.widgets import Rect, offer_button
from roguelike.ui import theme
from roguelike.ui.keys import Keymap, button_for
from roguelike.ui.layout import SIDEBAR_WIDTH

WIDTH = SIDEBAR_WIDTH - 3
ICON_ROWS = 2
BESIDE_ICON = 2 * ICON_ROWS + 1


class Need(IntEnum):
    """How much a block is needed. When there is no room for all, the last of these go first."""

    VITAL = auto()
    FORECAST = auto()
    FIRST_MONSTER = auto()
    POINTED_AT = auto()  # The start of the description at the foot.
    THREAT = auto()
    HERO = auto()
    MONSTER = auto()
    DESCRIPTION = auto()
    THING = auto()


@dataclass
class Line:
    text: str = ""
    colour: Colour = theme.TEXT
    indent: int = 0
    right: str = ""  # At the far end.
    bar: tuple[float, Colour] | None = None  # Behind the text: its share and its colour.
    marks: list[tuple[int, str, Colour]] = field(default_factory=list)  # Printed over it, by x.
    action: str = ""  # What a click on it does.

    def draw(self, console: Console, x: int, y: int, bar_start: int) -> None:
        """Draw the line, with any bar starting so far in."""
        if self.bar:
            widgets.bar(console, Rect(x + bar_start, y, WIDTH - bar_start, 1), *self.bar, "")
        console.print(x + self.indent, y, self.text, fg=self.colour)
        if self.right:
            console.print(x + WIDTH - len(self.right), y, self.right, fg=self.colour)
        for offset, text, colour in self.marks:
            console.print(x + offset, y, text, fg=colour)
        if self.action:
            offer_button(console, x, y, WIDTH, button_for(self.action))


@dataclass
class Block:
    need: Need
    icon: Picture | None = None  # At the left of its first lines.
    gap: bool = False  # Whether a blank line should come before it.
    at_foot: bool = False
    heading: str = ""  # On a line of its own, above all else.
    lines: list[Line] = field(default_factory=list)
    paint: Callable[[Console, int, int], None] | None = None  # For what is not text.

    @property
    def height(self) -> int:
        return bool(self.heading) + max(len(self.lines), ICON_ROWS if self.icon else 0)

    def write(self, text: str, colour: Colour = theme.TEXT, indent: int = 0) -> "Block":
        """Add text, on as many lines as it takes."""
        self.lines += [Line(part, colour, indent) for part in widgets.wrapped(text, WIDTH - indent)]
        return self

    def spread(self, text: str, right: str, colour: Colour, indent: int = 0) -> list[Line]:
        """Add text with something at the far end of its last line, and return the new lines."""
        first = len(self.lines)
        self.write(text, colour, indent)
        if right and indent + len(self.lines[-1].text) + len(right) >= WIDTH:
            self.lines.append(Line("", colour))
        self.lines[-1].right = right
        return self.lines[first:]

    def bar(
        self, share: float, colour: Colour, label: str, action: str = "", right: str = ""
    ) -> None:
        """Add a labelled bar."""
        for line in self.spread(label, right, theme.TEXT, indent=1):
            line.bar, line.action = (share, colour), action

    def keyed(self, keys: Keymap, action: str, text: str, colour: Colour, right: str = "") -> None:
        """Add text that starts with an action's key, and is a button for it."""
        key = keys.shown(action)
        lines = self.spread(f"{key} {text}", right, colour)
        lines[0].marks.append((0, key, theme.GOLD))
        for line in lines:
            line.action = action

    def draw(self, console: Console, x: int, y: int) -> None:
        """Draw the block with its top left here."""
        if self.heading:
            console.print(x, y, self.heading, fg=theme.GOLD)
            y += 1
        if self.icon:
            widgets.card(console, x, y, self.icon, ICON_ROWS)
        for row, line in enumerate(self.lines, y):
            line.draw(console, x, row, 2 * ICON_ROWS if self.icon else 0)
        if self.paint:
            self.paint(console, x, y)


def fitting(blocks: list[Block], rows: int, gaps: bool) -> list[Block]:
    """Return the most needed blocks that fit, in their own order."""
    kept: set[int] = set()
    for index, block in sorted(enumerate(blocks), key=lambda each: each[1].need):
        if (height := block.height + (gaps and block.gap)) <= rows:
            kept.add(index)
            rows -= height
        elif block.need > Need.HERO:
            break  # A list or a description has no holes in it.
    return [block for index, block in enumerate(blocks) if index in kept]
