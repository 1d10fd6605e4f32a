"""What a program's states share, and what the window needs of the program."""

import sys
from typing import Any

from tcod.console import Console

from roguelike.base.geometry import DELTAS, Direction
from roguelike.engine.input import MOVES
from roguelike.engine.pad.pads import Pads
from roguelike.engine.stack import Stack
from roguelike.engine.tiles.scene import Picture


class Host:
    """The `app` that every state is given. It works as it is; subclass it to share more."""

    def __init__(self) -> None:
        self.stack: Stack[Any] = Stack(self)
        self.pads = Pads()
        self.size = (130, 36)  # In console cells. The window keeps this and the next three.
        self.font_size = 0  # In pixels, once there is a window.
        self.clock = 0.0  # Seconds, for ambient animation.
        self.focused = True  # Whether the window has the keyboard.
        self.flickering = False  # Set while drawing, by anything that wants frames with no input.
        self.animating = False  # Likewise, by anything that wants them at the full rate.
        self.redraws = False  # Whether a window is there to heed `unfinished`.
        self.unfinished = False  # Set while drawing, by anything that wants another frame at once.
        self.version: int | None = None  # In `draw_frame`. It stays while only the clock moves.

    @property
    def text_size(self) -> int:
        """The wanted font size in pixels, or 0 to fit the text to the window."""
        return 0

    @property
    def fullscreen(self) -> bool:
        """Whether the window should fill the screen."""
        return False

    def icon(self, name: str) -> Picture | None:
        """Return the picture that a list's entry or a text names, if pictures are wanted."""
        return None

    def draw_frame(self, console: Console) -> None:
        """Draw the next of a run of frames, between which only input and updates change things."""
        self.stack.changes += self.unfinished
        self.flickering = self.animating = self.unfinished = False
        self.version = self.stack.changes
        self.stack.draw(console)
        self.version = None

    def after_frame(self) -> None:
        """Do the work that must not come between a key and its frame."""

    def direction(self, key: str) -> Direction | None:
        """Return which way a key steers: by default the arrows, the numpad and the vi keys do."""
        return MOVES.get(key)

    def delta(self, key: str) -> tuple[int, int]:
        """Return how far a key moves something in x and y, which for most keys is (0, 0)."""
        direction = self.direction(key)
        return DELTAS[direction] if direction else (0, 0)

    def lines_scrolled(self, key: str, page: int) -> int:
        """Return how many lines down a key moves a text or a list that shows `page` of them."""
        jumps = {"pageup": -page, "pagedown": page, "home": -sys.maxsize, "end": sys.maxsize}
        return jumps.get(key) or {"n": -1, "s": 1}.get(self.direction(key) or "", 0)
