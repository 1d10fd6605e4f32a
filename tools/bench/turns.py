"""Single turns, timed from the key through the play state, with no drawing."""

import statistics
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bench.timing import timed
from roguelike.engine.input import Key
from roguelike.engine.stack import Stack
from roguelike.model.terrain import GAS_FELT, Terrain
from roguelike.scenario import Playtest
from roguelike.ui.app import App
from roguelike.ui.states.dialogs import ConfirmStep

REPEATS = 9
LEGEND = """
-- legend --
@ = hero class=lamplighter invulnerable
g = goblin hunting
z = goblin asleep
w = goblin
f = fire
m = moss
p = poison_gas
"""

Glyphs = NDArray[np.str_]


def quiet(seed: int) -> float:
    """Half of the monsters sleep and half wander, in a part of the level that is walled off."""

    def draw(rng: np.random.Generator) -> Glyphs:
        glyphs = _pillared(rng, 80, 43, walk=40)
        glyphs[32] = "#"
        _scatter(rng, glyphs[33:], "z", 6)
        _scatter(rng, glyphs[33:], "w", 6)
        return glyphs

    return _per_turn(seed, draw, (["right"] * 40 + ["left"] * 40) * 4)


def hunted(seed: int, hunters: int, width: int, height: int) -> float:
    def draw(rng: np.random.Generator) -> Glyphs:
        glyphs = _pillared(rng, width, height, walk=10)
        _scatter(rng, glyphs, "g", hunters)
        return glyphs

    return _per_turn(seed, draw, ["right"] * 10)


def burning(seed: int) -> float:
    """Fires all over a meadow. For these turns, more than a quarter of it is alight."""
    return _per_turn(seed, lambda rng: _covered(rng, "f", '"'), ["right"] * 4, _alight)


def gassed(seed: int) -> float:
    """The hero is asked about stepping into it, and says yes. That is timed too."""
    return _per_turn(seed, lambda rng: _covered(rng, "p", "."), ["right"] * 10, _under_gas)


def _alight(terrain: Terrain) -> int:
    return int(terrain.where("aflame").sum())


def _under_gas(terrain: Terrain) -> int:
    return sum(int((density >= GAS_FELT).sum()) for density in terrain.gases.values())


def _covered(rng: np.random.Generator, glyph: str, rest: str) -> Glyphs:
    glyphs = _pillared(rng, 80, 50, walk=10)
    glyphs[25, 36:46] = "m"  # Moss, so that the hero is never asked about stepping into flames.
    _scatter(rng, glyphs, "z", 12)
    _scatter(rng, glyphs, glyph, glyphs.size // 4)
    glyphs[glyphs == "."] = rest
    return glyphs


def _pillared(rng: np.random.Generator, width: int, height: int, walk: int) -> Glyphs:
    """15% pillars, except along the hero's walk."""
    glyphs = np.where(rng.random((height, width)) < 0.15, "#", ".")
    x, y = (width - walk) // 2, height // 2
    glyphs[y, x : x + walk + 1] = "."
    glyphs[y, x] = "@"
    return glyphs


def _scatter(rng: np.random.Generator, glyphs: Glyphs, glyph: str, count: int) -> None:
    glyphs.flat[rng.choice(np.flatnonzero(glyphs == "."), count, replace=False)] = glyph


def _per_turn(
    seed: int,
    draw: Callable[[np.random.Generator], Glyphs],
    keys: list[str],
    covered: Callable[[Terrain], int] | None = None,
) -> float:
    """The mean turn on each of several fresh maps, and the median of those."""
    rng = np.random.default_rng(seed)

    def once() -> float:
        rows = "\n".join(map("".join, draw(rng).tolist()))
        test = Playtest(f"light: dark\n-- map --\n{rows}{LEGEND}", seed)
        stack, terrain = test.driver.app.stack, test.world.level.terrain
        taken = sum(timed(_press, stack, key) for key in keys)
        assert test.world.hero.actions == len(keys), "every key must have taken a turn"
        assert not covered or covered(terrain) >= 80 * 50 // 4, "it has died down"
        return taken / len(keys)

    return statistics.median(once() for _ in range(REPEATS))


def _press(stack: Stack[App], key: str) -> None:
    stack.input(Key(key))
    if isinstance(stack.states[-1], ConfirmStep):
        stack.input(Key("down"))
        stack.input(Key("enter"))
        stack.settle()
