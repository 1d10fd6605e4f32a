"""Keeping a part of one frame for the next, so that it need not be laid out again."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray
from tcod.console import Console

from roguelike.engine.widgets import Button, ButtonConsole, Rect


class KeptArea:
    """An area of the console as it was last drawn, with the buttons that it offered."""

    def __init__(self) -> None:
        self._key: object = None
        self._cells: NDArray[Any] | None = None
        self._buttons: list[Button] = []

    def draw(self, console: Console, area: Rect, key: object, paint: Callable[[], None]) -> None:
        """Have `paint` fill the area, unless it last did so for an equal `key`, other than None."""
        cells = console.rgba.view("V12")[area.y :, area.x :][: area.height, : area.width]
        buttons = console.buttons if isinstance(console, ButtonConsole) else []
        if key is not None and (area, key) == self._key:
            cells[:] = self._cells
            buttons += self._buttons
        else:
            before = len(buttons)
            paint()
            self._key, self._cells, self._buttons = (area, key), cells.copy(), buttons[before:]
