"""Places on the screen where a click stands for a key. States offer them as they draw."""

from typing import NamedTuple

from tcod.console import Console

HOVER_LIGHT = 38


class Button(NamedTuple):
    x: int
    y: int
    width: int
    key: str

    def contains(self, x: int, y: int) -> bool:
        """Return whether the button covers this cell."""
        return y == self.y and 0 <= x - self.x < self.width

    def light_up(self, console: Console) -> None:
        """Brighten the button, to show that the pointer is on it."""
        cells = console.bg[self.y : self.y + 1, self.x : self.x + self.width]
        cells[:] = cells.clip(max=255 - HOVER_LIGHT) + HOVER_LIGHT


class ButtonConsole(Console):
    """Draws on another console's cells, and collects the buttons that are offered meanwhile."""

    def __init__(self, console: Console) -> None:
        super().__init__(console.width, console.height, buffer=console.rgba)
        self.buttons: list[Button] = []


def offer_button(console: Console, x: int, y: int, width: int, key: str) -> None:
    """Make a click on these cells press `key`. A plain console is only a picture, with none."""
    if isinstance(console, ButtonConsole):
        console.buttons.append(Button(x, y, width, key))
