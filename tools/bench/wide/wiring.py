"""A map with many events and links: checked, played and edited."""

import statistics
from functools import cache
from pathlib import Path

import numpy as np

from bench.games import run_command
from bench.sitting import Sitting, new_folder
from bench.timing import timed
from bench.wide.probe import Case, Timings, from_python, opening, typing_at, world_of_text
from roguelike_editor.state import editor_of, state_of

SIDE = 64
CHANNELS = 10  # At the usual size, as are the lines.
LINES = 100
TYPED = (("events", "n", "on turn 5: heal 1"), ("script", "ctrl+e", "wait 3"))
TALK = """every talk K: ask K "Well?"
    answer "Again": signal again
    answer "Nothing"
every signal again: say K "As you like."
"""


@cache
def _text(case: Case) -> str:
    """The hero stands beside somebody who talks. Each lever has a gate on the row below."""
    rng, glyphs = np.random.default_rng(case.seed), np.full((SIDE, SIDE), ".")
    glyphs[1, 1:3], legend, events = ["@", "K"], ['K = elder name="Old Tom"'], []
    for number in range(CHANNELS * case.size):
        x, y = 2 + 3 * (number % 20), 4 + 3 * (number // 20)
        glyphs[y : y + 2, x] = lever, gate = chr(0x400 + 2 * number), chr(0x401 + 2 * number)
        legend += [f"{lever} = lever channel=c{number}", f"{gate} = gate channel=c{number}"]
    for number in range(LINES * case.size // 4):
        x, y = rng.integers(20, SIDE, size=2).tolist()
        events += [
            f'on enter {x},{y}: say "This is place {number}."; set been{number}',
            f"on enter {y},{x} if been{number}: signal c{number % (CHANNELS * case.size)}",
            f"on turn {100 + number}: give torch",
            f'every talk K if been{number}: say K "So you found {number}."',
        ]
    rows = map("".join, glyphs.tolist())
    return "\n".join(["-- map --", *rows, "-- legend --", *legend, "-- events --", TALK, *events])


def _file(case: Case) -> Path:
    (path := new_folder() / "wired.map").write_text(_text(case), encoding="utf-8")
    return path


def playing(case: Case) -> Timings:
    yield "map check", timed(lambda: run_command("map", "check", _file(case), allowed=(0, 1)))
    yield "starting", timed(world_of_text, _text(case), case.seed)
    sitting = Sitting.at(world_of_text(_text(case), case.seed), "custom")
    yield "a step", min(sitting.frame(key) for key in ("down", "up"))
    yield "saving", timed(sitting.app.autosave, True)
    yield from opening(sitting, "a conversation", "right")
    assert sitting.top == "conversation"
    yield "answering", sitting.frame("1")
    yield from typing_at(sitting, "talk", "answer 1")
    yield from from_python(sitting)


def editing(case: Case) -> Timings:
    path = _file(case)
    yield "opening", timed(Sitting.editing, path)
    sitting = Sitting.editing(path)
    app, state = sitting.app, state_of(sitting.app)
    yield "finding its faults, on their thread", timed(editor_of(app).findings)
    yield "moving the cursor", min(sitting.frame(key) for key in ("down", "up"))
    yield "a stroke", sitting.drag((60, 8), (62, 9))
    lever, gate = (editor_of(app).place_of(app, *point) for point in ((2, 4), (5, 5)))
    sitting.respond("a")
    yield "linking", sitting.drag(lever, gate)
    assert state.message.startswith("Linked"), state.message
    yield from opening(sitting, "properties", "x")
    sitting.respond("escape")
    state.commit(state.doc.with_lines("script", ("wait 1",) * LINES * case.size))
    for section, key, line in TYPED:
        yield from opening(sitting, section, key)
        yield f"{section}: a new first line", sitting.frame("ctrl+home", "enter", "up")
        times = [sitting.frame(letter) for letter in line]
        assert state.doc.lines(section)[0] == line
        yield f"{section}: typing, a key", statistics.median(times)
        yield f"{section}: typing, the slowest", max(times)
        sitting.respond("escape")
    yield "rotating", sitting.frame("t")
    yield "saving", sitting.frame("ctrl+s")
