"""The state that loads things, and then gives way to the state that needs them."""

from typing import Any, Protocol

from msgspec import Struct
from tcod.console import Console

from roguelike.engine.state import Replace, State, Transition

BAR_WIDTH = 30


class Loads(Protocol):
    def load(self, asset: str) -> object:
        """Load an asset by its name, and keep it."""


class Loader(State[Loads], Struct, tag="loader"):
    assets: list[str]
    then: State[Any]
    done: int = 0

    def due_in(self, app: Loads) -> float:
        """Ask for time at once."""
        return 0

    def update(self, app: Loads, seconds: float) -> Transition | None:
        """Load the next asset. It is one for each frame, so that the bar moves."""
        if self.done < len(self.assets):
            app.load(self.assets[self.done])
            self.done += 1
        return Replace(self.then) if self.done >= len(self.assets) else None

    def draw(self, app: Loads, console: Console) -> None:
        """Draw the progress bar, and the name of the next asset."""
        x, y = (console.width - BAR_WIDTH) // 2, console.height // 2
        filled = BAR_WIDTH * self.done // max(len(self.assets), 1)
        console.print(x, y - 1, f"Loading {' '.join(self.assets[self.done :][:1])}", fg=(150,) * 3)
        console.print(x, y, "█" * filled + "░" * (BAR_WIDTH - filled), fg=(200, 140, 60))
