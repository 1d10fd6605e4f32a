"""Small pieces that screens are drawn from, and the buttons that they offer to the mouse."""

import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.text import readable
from roguelike.engine.input import keys_labelled
from roguelike.engine.large import draw_icon
from roguelike.engine.tiles.scene import Picture, SceneConsole

HOVER_LIGHT = 38
PANEL: Colour = (24, 21, 31)
BORDER: Colour = (122, 96, 62)
SELECTED: Colour = (74, 56, 40)
CARD: Colour = (46, 41, 58)  # Behind a picture, so that its dark outline shows.

TEXT: Colour = (232, 226, 214)
DIM: Colour = (148, 144, 152)
GOLD: Colour = (255, 200, 105)


class Button(NamedTuple):
    """A place on the screen where a click stands for a key."""

    x: int
    y: int
    width: int
    key: str
    lights: bool = True  # Under the pointer.

    def contains(self, x: int, y: int) -> bool:
        """Return whether the button covers this cell."""
        return y == self.y and 0 <= x - self.x < self.width

    def light_up(self, console: Console) -> None:
        """Brighten the button, to show that the pointer is on it."""
        cells = console.bg[self.y : self.y + 1, self.x : self.x + self.width]
        cells[:] = cells.clip(max=255 - HOVER_LIGHT) + HOVER_LIGHT


class ButtonConsole(SceneConsole):
    """Draws on another console's cells, and collects the buttons that are offered meanwhile."""

    def __init__(self, console: Console) -> None:
        super().__init__(console.width, console.height, over=console)
        self.buttons: list[Button] = []
        self.pad_label: Callable[[str], str] | None = None  # For a key's, while a pad is in use.


def offer_button(
    console: Console, x: int, y: int, width: int, key: str, lights: bool = True
) -> None:
    """Make a click on these cells press `key`. A plain console is only a picture, with none."""
    if isinstance(console, ButtonConsole):
        console.buttons.append(Button(x, y, width, key, lights))


class Rect(NamedTuple):
    """An area of the console."""

    x: int
    y: int
    width: int
    height: int

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is inside."""
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


def centred(size: tuple[int, int], width: int, height: int) -> Rect:
    """Return an area in the middle of a console of `size`, shrunk if it would not fit."""
    width, height = min(width, size[0]), min(height, size[1])
    return Rect((size[0] - width) // 2, (size[1] - height) // 2, width, height)


@lru_cache(maxsize=256)
def scaled(colour: Colour, percent: int) -> Colour:
    """Return a colour at a percentage of its brightness."""
    red, green, blue = (min(channel * percent // 100, 255) for channel in colour)
    return red, green, blue


def fill(console: Console, rect: Rect, colour: Colour) -> None:
    """Blank an area to a colour."""
    console.draw_rect(*rect, ch=ord(" "), bg=colour)


def card(
    console: Console, x: int, y: int, picture: Picture, rows: int, colour: Colour = CARD
) -> None:
    """Draw a picture on a square of colour that is so many rows high."""
    fill(console, Rect(x, y, 2 * rows, rows), colour)
    draw_icon(console, x, y, picture, rows)


def selection(console: Console, row: Rect) -> None:
    """Mark the row of a list that the cursor is on."""
    fill(console, row, SELECTED)
    console.print(row.x - 1, row.y, "►", fg=GOLD)


def panel(console: Console, rect: Rect, title: str) -> None:
    """Dim the screen, and draw a framed box over it."""
    console.fg[:] //= 2
    console.bg[:] //= 2
    console.draw_frame(*rect, fg=BORDER, bg=PANEL)
    if title:
        console.print(rect.x + 2, rect.y, f" {clipped(title, rect.width - 6)} ", fg=GOLD)


def bar(console: Console, rect: Rect, share: float, colour: Colour, label: str) -> None:
    """Draw a labelled bar, filled to a share from 0 to 1."""
    x, y, width, height = rect
    fill(console, rect, scaled(colour, 28))
    if share > 0:
        fill(console, Rect(x, y, max(round(width * min(share, 1)), 1), height), colour)
    if label:
        console.print(x + 1, y, clipped(label, width - 1), fg=TEXT)


def hints_width(pairs: Iterable[tuple[str, str]]) -> int:
    """Return how many columns these hints take."""
    return sum(len(key) + len(meaning) + 3 for key, meaning in pairs) - 2


def hints(console: Console, x: int, y: int, width: int, pairs: Iterable[tuple[str, str]]) -> None:
    """Draw as many 'key meaning' pairs as fit. A click on one presses its key."""
    shown, back = list(pairs), "Esc"
    if pad_label := console.pad_label if isinstance(console, ButtonConsole) else None:
        shown = [(label, meaning) for key, meaning in shown if (label := pad_label(key))]
        back = pad_label(back)
    while shown and hints_width(shown) > width:
        # The way back is the last to go, since the mouse may have no other.
        shown.remove(next((pair for pair in reversed(shown) if pair[0] != back), shown[-1]))
    for label, meaning in shown:
        console.print(x, y, label, fg=GOLD)
        console.print(x + len(label) + 1, y, meaning, fg=DIM)
        span, keys = len(label) + len(meaning) + 3, () if pad_label else keys_labelled(label)
        if keys:
            offer_button(console, x - 1, y, span, keys[-1])
        if keys[1:]:
            offer_button(console, x - 1, y, 1 + (len(label) + 1) // 2, keys[0])
        x += span


def pager(console: Console, right: int, y: int, first: int, room: int, count: int) -> None:
    """Draw which part of something long is shown, with buttons to turn the page."""
    if count > room:
        place = f"{first + 1}-{min(first + room, count)} of {count}"
        console.print(right - len(place) - 6, y, place, fg=DIM)
        for x, arrow, key in ((right - 5, "▲", "pageup"), (right - 2, "▼", "pagedown")):
            console.print(x + 1, y, arrow, fg=GOLD)
            offer_button(console, x, y, 3, key)


def middle(console: Console, y: int, text: str, colour: Colour) -> None:
    """Print a line, centred."""
    console.print((console.width - len(text)) // 2, y, text, fg=colour)


def prose(console: Console, x: int, y: int, line: str, colour: Colour) -> None:
    """Print a line of a description, with its heading or its 'Label:' picked out."""
    console.print(x, y, line, fg=GOLD if line.isupper() else colour)
    label, colon, _ = line.partition(": ")
    if colon and label[:1].isupper() and "." not in label:
        console.print(x, y, f"{label}:", fg=GOLD)


def wrapped(text: str, width: int, hanging: bool = False) -> list[str]:
    """Break text into lines. With `hanging`, a paragraph's later lines are indented."""
    return [line for part in text.splitlines() for line in _wrap(part, width, hanging)]


@lru_cache(maxsize=512)  # The same text is drawn frame after frame.
def _wrap(paragraph: str, width: int, hanging: bool) -> list[str]:
    indent, paragraph = "  " if hanging else "", readable(paragraph)
    return textwrap.wrap(paragraph, width, subsequent_indent=indent, break_on_hyphens=False) or [""]


def clipped(text: str, width: int) -> str:
    """Shorten text to a width, with an ellipsis."""
    return readable(text if len(text) <= width else text[: width - 1] + "…")
