"""Ready-made screens: a loading bar, and a long text to scroll through."""

from typing import Any, ClassVar, Protocol

from tcod.console import Console

from roguelike.base.grammar import capitalised
from roguelike.engine import widgets
from roguelike.engine.host import Host
from roguelike.engine.input import Click, Input, Key, Scroll
from roguelike.engine.state import Pop, Replace, SavedState, State, Transition
from roguelike.engine.widgets import Rect

BAR_WIDTH = 30
TEXT_WIDTH = 74
PORTRAIT_ROWS = 5


class AssetSource(Protocol):
    """What a `Loader` needs of the program."""

    def load(self, asset: str) -> object:
        """Load an asset by its name, and keep it."""


class Loader(SavedState[AssetSource]):
    """Loads assets behind a progress bar, and then gives way to the state that needs them."""

    assets: list[str]
    then: State[Any]
    done: int = 0

    def due_in(self, app: AssetSource) -> float:
        """Ask for time at once."""
        return 0

    def update(self, app: AssetSource, seconds: float) -> Transition | None:
        """Load the next asset. It is one for each frame, so that the bar moves."""
        if self.done < len(self.assets):
            app.load(self.assets[self.done])
            self.done += 1
        return Replace(self.then) if self.done >= len(self.assets) else None

    def draw(self, app: AssetSource, console: Console) -> None:
        """Draw the progress bar, and the name of the next asset."""
        x, y = (console.width - BAR_WIDTH) // 2, console.height // 2
        asset = self.assets[self.done] if self.done < len(self.assets) else ""
        filled = BAR_WIDTH * self.done // max(len(self.assets), 1)
        console.print(x, y - 1, f"Loading {asset}", fg=(150,) * 3)
        console.print(x, y, "█" * filled + "░" * (BAR_WIDTH - filled), fg=(200, 140, 60))


class Details(SavedState[Host]):
    """A text in full, for when a list or a sidebar has room for only its beginning."""

    overlay: ClassVar[bool] = True
    heading: str
    text: str
    first: int = 0
    icon: str = ""  # The name of a picture to show beside it.

    def input(self, app: Host, event: Input) -> Transition | None:
        _, lines, rows = self._layout(app)
        match event:
            case Key("escape" | "enter" | " " | "?") | Click():
                return Pop()
            case Key(name):
                self.first += app.lines_scrolled(name, rows)
            case Scroll(down):
                self.first += 3 * down
        self.first = max(min(self.first, len(lines) - rows), 0)
        return None

    def draw(self, app: Host, console: Console) -> None:
        frame, lines, rows = self._layout(app)
        widgets.panel(console, frame, capitalised(self.heading))
        x = frame.x + 3
        if picture := app.icon(self.icon):
            widgets.card(console, x, frame.y + 2, picture, PORTRAIT_ROWS)
            x += 2 * PORTRAIT_ROWS + 2
        for y, line in enumerate(lines[self.first : self.first + rows], frame.y + 2):
            widgets.prose(console, x, y, line, widgets.TEXT)
        widgets.pager(console, frame.x + frame.width - 3, frame.y + 1, self.first, rows, len(lines))
        hints = [("Esc", "back")]
        if len(lines) > rows:
            hints.append(("↑↓", "scroll"))
        widgets.hints(console, frame.x + 3, frame.y + frame.height - 2, frame.width - 6, hints)

    def _layout(self, app: Host) -> tuple[Rect, list[str], int]:
        portrait = PORTRAIT_ROWS if app.icon(self.icon) else 0
        indent = 2 * portrait + 2 if portrait else 0
        width = min(TEXT_WIDTH + indent, app.size[0])
        lines = widgets.wrapped(self.text, width - indent - 6, hanging=True)
        frame = widgets.centred(app.size, width, max(len(lines), portrait) + 5)
        return frame, lines, frame.height - 5
