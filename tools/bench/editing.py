"""The editor on a large map, from each input to its composed frame."""

import statistics

import numpy as np
from tcod.console import Console

from bench.timing import timed
from roguelike.engine.input import Click, Hover, Input, Key, Release
from roguelike.ui.app import App
from roguelike_editor.launch import start_scenario

SIDE = 512


class Bench:
    def __init__(self, seed: int, side: int = SIDE) -> None:
        self.rng = np.random.default_rng(seed)
        glyphs = self.rng.choice(list('.#"gt'), (side, side), p=[0.83, 0.15, 0.01, 0.005, 0.005])
        rows = "\n".join(map("".join, glyphs.tolist()))
        self.app = App()
        start_scenario(
            self.app, f"-- map --\n{rows}\n-- legend --\ng = goblin | rat\nt = torch lit"
        )
        self.app.stack.update(0)
        self.console = Console(*self.app.size)
        self.frame()

    def frame(self, *events: Input) -> float:
        def respond() -> None:
            for event in events:
                self.app.stack.input(event)
            self.app.stack.draw(self.console)

        return timed(respond)

    def anywhere(self) -> tuple[int, int]:
        return int(self.rng.integers(90)), int(self.rng.integers(28))

    def drag(self) -> float:
        """The slowest frame of one."""
        events: list[Input] = [
            Click(*self.anywhere()),
            *(Hover(*self.anywhere()) for _ in range(4)),
            Release(),
        ]
        return max(self.frame(event) for event in events)


def stroke(seed: int, side: int = SIDE) -> float:
    bench = Bench(seed, side)
    return statistics.median(bench.drag() for _ in range(15))


def undo(seed: int) -> float:
    """Of a fill of the whole floor, which is the largest step there is."""
    bench = Bench(seed)
    return statistics.median(_fill_and_undo(bench)[1] for _ in range(15))


def fill(seed: int) -> float:
    bench = Bench(seed)
    return statistics.median(_fill_and_undo(bench)[0] for _ in range(15))


def _fill_and_undo(bench: Bench) -> tuple[float, float]:
    filled = bench.frame(Key("i"), Click(*bench.anywhere()), Release())
    return filled, bench.frame(Key("ctrl+z"))
