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
        return y == self.y and 0 <= x - self.x < self.width

    def light_up(self, console: Console) -> None:
        cells = console.bg[self.y : self.y + 1, self.x : self.x + self.width]
        cells[:] = cells.clip(max=255 - HOVER_LIGHT) + HOVER_LIGHT


def offer_button(console: Console, x: int, y: int, width: int, key: str) -> None:
    """It travels with the console, which is all that a widget is given."""
    vars(console).setdefault("buttons", []).append(Button(x, y, width, key))


def take_buttons(console: Console) -> list[Button]:
    buttons: list[Button] = vars(console).pop("buttons", [])
    return buttons
