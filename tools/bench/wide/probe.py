"""What each group of measurements is given, and gives back."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bench.sitting import Sitting
from bench.timing import timed, typical
from roguelike import api
from roguelike.content.loading import standard_content
from roguelike.engine.input import Input
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal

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


def typing_at(sitting: Sitting, *lines: str) -> Timings:
    """Text mode takes over the game, for these lines."""
    shell = Shell(Session(sitting.app.control, Terminal()))
    for line in lines:
        yield f"text mode: {line}", timed(shell.obey, line)


def from_python(sitting: Sitting) -> Timings:
    """An observation is worked out as it is read, so the usual parts of it are read."""

    def observe() -> object:
        seen = game.observe()
        return seen.hero, seen.monsters, seen.pack, seen.items, seen.layers

    game = api.Game.around(sitting.app.game)
    yield "Python: clone", typical(game.clone, 3)
    yield "Python: clone, reshuffled", timed(game.clone, True)
    yield "Python: observe", typical(observe, 3)
    yield "Python: actions", typical(game.actions, 3)


def world_of_text(text: str, seed: int) -> World:
    return world_of_map(parse_map(text, "the benchmark", standard_content()), seed)
