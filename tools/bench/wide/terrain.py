"""Maps that are full of one region's terrain, or of monsters."""

import statistics

import numpy as np

from bench.sitting import Sitting
from bench.timing import timed
from bench.wide.probe import Case, Timings, from_python, typing_at, world_of_text
from roguelike.control.forecast import forecast
from roguelike.control.plans import usual_plan
from roguelike.model.commands import WAIT
from roguelike.rules.perception import visible_foes

SHAPES = {1: (40, 60), 10: (126, 190)}
# What is strewn, and on what share of the cells.
STREWN = {
    "draughts": ("draught_e | draught_s | draught_w | draught_n", 0.4),
    "beams": ("limelight | rising_mirror | falling_mirror | prism", 0.04),
    "wax": ("12*wax_floor | 2*banked_wax | brazier", 0.6),
    "machinery": ("press | track_east | track_south | shutter", 0.3),
}
CROWDS = {
    "goblins": ("goblin",),
    "a mixed crowd": ("goblin", "jackal", "goblin_slinger", "sump_boar"),
}
HERO = "@ = hero class=lamplighter invulnerable"
TURNS = 12


def _playing(case: Case, glyphs: np.ndarray, meaning: str) -> Sitting:
    """The hero stands in the middle, on clear ground."""
    y, x = (side // 2 for side in glyphs.shape)
    glyphs[y - 1 : y + 2, x - 1 : x + 2] = "."
    glyphs[y, x] = "@"
    rows = "\n".join(map("".join, glyphs.tolist()))
    text = f"-- map --\n{rows}\n-- legend --\n{HERO}\nx = {meaning}"
    return Sitting.at(world_of_text(text, case.seed), "custom")


def regions(case: Case) -> Timings:
    for name, (meaning, share) in STREWN.items():
        rng = np.random.default_rng(case.seed)
        sitting = _playing(case, np.where(rng.random(SHAPES[case.size]) < share, "x", "."), meaning)
        yield from _named(name, _waiting(sitting))
        taken = sitting.frame("o") + timed(sitting.app.stack.update, 1)
        yield f"{name}: starting to explore", taken


def crowds(case: Case) -> Timings:
    for name, kinds in CROWDS.items():
        rng, glyphs = np.random.default_rng(case.seed), np.full((25, 25), ".")
        glyphs.flat[rng.choice(glyphs.size, 20 * case.size, replace=False)] = "x"
        sitting = _playing(case, glyphs, " | ".join(f"{k} hunting invulnerable" for k in kinds))
        yield from _named(name, _waiting(sitting))
        world = sitting.app.world
        assert len(visible_foes(world)) > 10 * case.size, "too few are in view"
        yield f"{name}: the forecast", timed(forecast, world, usual_plan(world))
        yield from _named(name, typing_at(sitting, "forecast", "monsters"))


def _waiting(sitting: Sitting) -> Timings:
    """Turns pass, and are shown by each front end."""
    game, turns = sitting.app.game, []
    for view in ("glyphs", "tiles"):
        frames = []
        for _ in range(TURNS):
            turns.append(timed(game.play, WAIT))
            frames.append(sitting.frame())
        yield f"a frame in {view}", statistics.median(frames)
        sitting.show_tiles()
    yield "a turn", statistics.mean(turns)
    yield from typing_at(sitting, "look", "wait")
    yield from from_python(sitting)


def _named(name: str, timings: Timings) -> Timings:
    return ((f"{name}: {what}", taken) for what, taken in timings)
