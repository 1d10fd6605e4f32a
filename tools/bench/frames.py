"""Presents frames at 1920x1080, and prints milliseconds of CPU. `processes.py` starts it."""

import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing

import numpy as np
import tcod.event

from roguelike.content.loading import standard_content
from roguelike.engine.input import Key
from roguelike.engine.window import FRAME, Window
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.rules.perception import visible_monsters
from roguelike.scenario import Playtest
from roguelike.storage.runs import Run
from roguelike.storage.settings import Settings
from roguelike.ui import launch
from roguelike.ui.app import App

SIZE = (1920, 1080)
CROWD, TURNS, FRAMES_A_TURN = 30, 40, 9
LAGGARDS = 3  # More than that are needed, as a few are always in each other's way.
REPEAT = 1 / 30  # Seconds between a held key's repeats.
LEGEND = """
-- legend --
@ = hero class=lamplighter invulnerable
g = goblin hunting invulnerable
w = shallow_water
m = moss
"""


def crowd(window: Window, seed: int) -> float:
    """The mean frame, as a pack chases the hero down a hall and the camera follows."""
    app, times, chasers = _in_hall(seed, CROWD + LAGGARDS, tiles=True), [], []
    window.show(app)
    for _ in range(TURNS):
        before = {monster: monster.cell for monster in app.world.level.monsters}
        app.stack.input(Key("right"))
        chasers.append(sum(m.cell != before[m] for m in visible_monsters(app.world)))
        for _ in range(FRAMES_A_TURN):
            app.clock += FRAME
            forecasting, taken = app.unfinished, _cpu(window, app)
            times += [] if forecasting else [taken]  # That has a row of its own.
    assert statistics.mean(chasers) >= CROWD, f"too few were seen to move: {chasers}"
    return statistics.mean(times)


def held(window: Window, seed: int, tiles: bool) -> float:
    """The mean from a repeat of a key to its presented frame, with the camera moving."""
    app, times = _in_hall(seed, 0, tiles), []
    window.show(app)
    for number in range(TURNS):
        app.clock += REPEAT
        times.append(_cpu(window, app, Key("right", repeat=number > 0)))
    assert app.world.hero.actions == TURNS, "every repeat must have taken a turn"
    return statistics.mean(times)


def first_tiles(window: Window, seed: int) -> float:
    """From F3, in a process that has yet to read a sprite."""
    app = App(settings=Settings())
    launch.start(app, new_world(standard_content(), seed))
    app.stack.settle()
    window.show(app)
    return _cpu(window, app, Key("f3"))


def new_region(window: Window, seed: int) -> float:
    content, app, times = standard_content(), _in_hall(seed, 0, tiles=True), []
    window.show(app)
    for region in content.regions.values():
        app.begin(Run(Game(new_world(content, seed, depth=region.depths.low))))
        times.append(_cpu(window, app))
    return max(times)


def _in_hall(seed: int, chasers: int, tiles: bool) -> App:
    rng = np.random.default_rng(seed)
    glyphs = rng.choice(list(".wm"), (24, 90), p=(0.8, 0.1, 0.1))
    glyphs[8:16] = "."
    glyphs[12, 25] = "@"
    for number in range(chasers):
        glyphs[9 + number % 6, 22 - number // 6] = "g"
    rows = "\n".join(map("".join, glyphs.tolist()))
    app = Playtest(f"-- map --\n{rows}{LEGEND}", seed).driver.app
    app.settings.tiles, app.settings.animation, app.settings.glyph_zoom = tiles, "normal", 0
    app.redraws = True
    return app


def _cpu(window: Window, app: App, key: Key | None = None) -> float:
    list(tcod.event.get())
    start = time.process_time()
    if key:
        app.stack.input(key)
    window.show(app)
    return (time.process_time() - start) * 1000


WORK: dict[str, Callable[[Window, int], float]] = {
    "crowd": crowd,
    "held_glyphs": lambda window, seed: held(window, seed, tiles=False),
    "held_tiles": lambda window, seed: held(window, seed, tiles=True),
    "first_tiles": first_tiles,
    "new_region": new_region,
}

if __name__ == "__main__":
    with closing(Window("Benchmark", SIZE)) as opened:
        print(WORK[sys.argv[1]](opened, int(sys.argv[2])))
