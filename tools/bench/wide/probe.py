"""What each group of measurements is given, and gives back."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bench.sitting import Sitting
from roguelike.engine.input import Input
from roguelike.storage.home import Home

Timings: TypeAlias = Iterator[tuple[str, float]]  # What was done, and its milliseconds.


class Case(NamedTuple):
    seed: int
    size: int  # 1, or 10.
    grid: Path | None = None  # In place of the large generated map.


def continuing(home: Home) -> tuple[Sitting, float]:
    sitting = Sitting.at(None, home=home)
    taken = sitting.frame("enter")
    assert sitting.top == "play", "the run did not go on"
    return sitting, taken


def opening(sitting: Sitting, name: str, *events: Input | str) -> Timings:
    """These lead to a screen. Then a key is pressed on it, and it is left open."""
    yield name, sitting.frame(*events)
    yield a_key_in(sitting, name)


def a_key_in(sitting: Sitting, name: str) -> tuple[str, float]:
    return f"{name}: a key in it", min(sitting.frame(key) for key in ("down", "up") * 2)
