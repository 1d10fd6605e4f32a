"""A large map: checked, converted, played and edited."""

from functools import cache, partial
from pathlib import Path

import numpy as np

from bench.games import run_command
from bench.sitting import Sitting, new_folder
from bench.timing import timed
from bench.wide.probe import Case, Timings, from_python, opening, typing_at
from roguelike.content.loading import standard_content
from roguelike.engine.input import Click, Hover, Input, Release
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import read_map
from roguelike.model.commands import Reveal
from roguelike_editor.actions import ACTIONS
from roguelike_editor.canvas import OVERLAYS
from roguelike_editor.state import state_of
from roguelike_editor.viewport import MAX_ZOOM

SIDES = {1: 162, 10: 512}  # A tenth of the cells, and all.
ROOM = 16
TOOLS = ("cell", "line", "rectangle", "oval", "fill", "select", "paste")
DRAG: tuple[Input, ...] = (Click(20, 8), Hover(40, 20), Release())
SELECT = ("s", Click(0, 0), Hover(30, 12), Release())
PREPARATIONS: dict[str, tuple[Input | str, ...]] = {
    "undo": DRAG, "redo": (*DRAG, "ctrl+z"), "save": DRAG, "clear": SELECT, "copy": SELECT,
    "cut": SELECT, "paste": (*SELECT, "ctrl+c"), "zoom in": ("-",),
}  # fmt: skip
FAULTS_ALLOWED = (0, 1)


def _grid(case: Case) -> Path:
    """In Moving AI's format: square rooms, with a gap in each wall."""
    if case.grid and case.size > 1:
        return case.grid
    rng, side = np.random.default_rng(case.seed), SIDES[case.size]
    cells = np.full((side, side), ".")
    cells[::ROOM] = cells[:, ::ROOM] = "@"
    for wall in range(ROOM, side, ROOM):
        for corner in range(0, side - 1, ROOM):
            y, x = np.minimum(corner + rng.integers(1, ROOM, size=2), side - 1)
            cells[y, wall] = cells[wall, x] = "."
    header = ["type octile", f"height {side}", f"width {side}", "map"]
    path = new_folder() / "grid.txt"
    path.write_text("\n".join([*header, *map("".join, cells.tolist())]), encoding="utf-8")
    return path


@cache
def _map(case: Case) -> Path:
    """The grid, with the hero in its first corner and stairs in its last."""
    run_command("map", "convert", _grid(case), path := new_folder() / "grid.map")
    head, mark, rest = path.read_text(encoding="utf-8").partition("-- map --")
    rows, dashes, tail = rest.partition("\n--")
    rows = ">".join(rows.replace(".", "@", 1).rsplit(".", 1))
    path.write_text(head + mark + rows + dashes + tail, encoding="utf-8")
    return path


def commands(case: Case) -> Timings:
    grid, ours, out = _grid(case), _map(case), new_folder()
    yield "map check", timed(lambda: run_command("map", "check", ours, allowed=FAULTS_ALLOWED))
    for source, target in ((grid, ".map"), (ours, ".xp"), (out / "a.xp", ".map"), (ours, ".png")):
        taken = timed(run_command, "map", "convert", source, out / f"a{target}", "--force")
        yield f"map convert, {source.suffix} to {target}", taken


def playing(case: Case) -> Timings:
    path = _map(case)

    def start() -> Sitting:
        return Sitting.at(world_of_map(read_map(path, standard_content()), case.seed), "custom")

    yield "starting", timed(start)
    sitting = start()
    app = sitting.app
    yield "a step", min(sitting.frame(key) for key in ("right", "left"))
    yield from _activity(sitting, "exploring", "o")
    yield "saving", timed(app.autosave, True)
    yield "text mode: exits, with little known", next(typing_at(sitting, "exits"))[1]
    app.game.play(Reveal())
    yield from _activity(sitting, "crossing it, once it is known", ">")
    app.world.level.examined[-ROOM:, -ROOM:] = app.world.level.known[-ROOM:, -ROOM:] = False
    yield from _activity(sitting, "exploring the last corner", "o")
    yield "pointing at a cell", min(sitting.frame(Hover(40 + x, 20)) for x in range(3))
    for name, key in (("whole map", "M"), ("places", "G"), ("look", "x")):
        yield from opening(sitting, name, key)
        sitting.respond("escape")
    yield from typing_at(sitting, "look", "exits", "places", "wait")
    yield from from_python(sitting)
    sitting.show_tiles()
    yield "a step in tiles", min(sitting.frame(key) for key in ("left", "right"))
    yield "zooming right out in tiles, the slowest", max(sitting.frame("[") for _ in range(3))
    yield "a step from there", min(sitting.frame(key) for key in ("left", "right"))


def _activity(sitting: Sitting, name: str, key: str, steps: int = 60) -> Timings:
    stack, hero, times = sitting.app.stack, sitting.app.world.hero, []
    before = hero.actions
    for _ in range(steps):
        asked = sitting.frame(key) if stack.due_in() is None else 0
        times.append(asked + timed(stack.update, 1) + sitting.frame())
    assert hero.actions - before > steps // 2, f"{name}: the hero hardly moved"
    if stack.due_in() is not None:
        sitting.respond(".")
    yield f"{name}: a step", float(np.median(times))
    yield f"{name}: the slowest", max(times)


def editor(case: Case) -> Timings:
    """Each figure runs to the end of the recovery copy that follows the frame."""
    (path := new_folder() / "copy.map").write_bytes(_map(case).read_bytes())

    start = partial(Sitting.editing, path)
    yield "opening", timed(start)
    for action in ACTIONS:
        sitting = start()
        sitting.respond(*PREPARATIONS.get(action.label, ()))
        yield action.label, sitting.frame(action.keys[0])
        if action.label in TOOLS:
            before = (state := state_of(sitting.app)).doc
            yield f"{action.label}: using it", max(map(sitting.frame, DRAG))
            assert state.selection or state.doc is not before, f"{action.label} did nothing"
    sitting = start()
    for overlay in OVERLAYS[1:]:
        yield f"overlay: {overlay}", sitting.frame("w")
    sitting = start()
    yield "zooming right out, the slowest", max(sitting.frame("-") for _ in range(MAX_ZOOM))
    yield "the fill tool, from there", sitting.frame("i", "right")
    sitting = start()
    sitting.show_tiles()
    yield "a stroke in tiles", max(map(sitting.frame, DRAG))
    yield "panning in tiles", sitting.frame("end")
