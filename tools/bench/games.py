"""Rows that need whole games, which the bot supplies."""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from tcod.console import Console

from bench.timing import timed
from roguelike.bot.games import commands
from roguelike.cli import main
from roguelike.content.loading import standard_content
from roguelike.loop.new_game import new_world
from roguelike.loop.playback import Playback
from roguelike.loop.travel import change_level
from roguelike.mapgen.generate import generate_level
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.storage.recordings import read_recording
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.saving import load
from roguelike.ui.states.play import Play

GAMES = 4
SCRATCH = tempfile.TemporaryDirectory()
# Plays as the real command does, and leaves as soon as the title has been presented.
TO_TITLE = """
import os, roguelike.cli, roguelike.ui.app as a
a.App.after_frame = lambda app: app.stack.states[-1].name == "title" and os._exit(0)
roguelike.cli.main([])
"""


def _started(world: World, folder: str) -> App:
    home = Path(SCRATCH.name) / folder
    app = launch.players_app(Home(home, home))
    app.settings.animation = "off"
    launch.start(app, world)
    app.stack.settle()
    return app


@cache
def _played(seed: int) -> tuple[list[float], list[Path], int]:
    """The time from each command to its frame and autosave, the recordings, and the turns."""
    times, turns = [], 0
    classes = list(standard_content().classes.values())
    for game_seed in range(seed, seed + GAMES):
        hero_class = classes[game_seed % len(classes)]
        app = _started(new_world(standard_content(), game_seed, hero_class=hero_class), "games")
        play, console = app.stack.states[-1], Console(*app.size)
        assert isinstance(play, Play)
        for command in commands(app.world):
            times.append(
                timed(lambda: app.stack.apply(play.issue(app, command)))  # noqa: B023
                + timed(lambda: app.stack.draw(console))  # noqa: B023
                + timed(app.after_frame)
            )
        assert app.world.ending, "a stuck game is thousands of cheap turns, and would flatter us"
        turns += app.world.hero.actions
    return times, list(Path(SCRATCH.name).glob("games/recordings/*.rec")), turns


def generating(seed: int) -> float:
    content = standard_content()
    levels = [(s, depth) for s in range(seed, seed + 10) for depth in range(1, content.deepest + 1)]
    return timed(lambda: [generate_level(content, *level) for level in levels]) / len(levels)


def key_to_frame(seed: int) -> float:
    return float(np.percentile(_played(seed)[0], 99))


def replaying(seed: int) -> float:
    _, recordings, turns = _played(seed)

    def verify_all() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            assert not any(main(["replay", str(path), "--verify"]) for path in recordings)

    return timed(verify_all) / turns


def seeking(seed: int) -> float:
    longest = max(_played(seed)[1], key=lambda path: path.stat().st_size)
    playback = Playback(read_recording(longest, standard_content()).chapters, standard_content())
    targets = np.random.default_rng(seed).integers(playback.last_turn, size=50).tolist()
    return max(timed(lambda: playback.seek(playback.position_of(turn))) for turn in targets)  # noqa: B023


@cache
def _late_game(seed: int) -> App:
    world = new_world(standard_content(), seed)
    for depth in range(1, world.content.deepest + 1):
        change_level(world, depth)
    return _started(world, "late")


def saving(seed: int) -> float:
    app = _late_game(seed)
    return statistics.median(timed(lambda: app.keep(True)) for _ in range(15))


def loading(seed: int) -> float:
    _late_game(seed).keep(True)
    (path,) = Path(SCRATCH.name).glob("late/saves/*.save")
    return statistics.median(timed(lambda: load(App(), path)) for _ in range(15))


def starting(seed: int) -> float:
    """On the real display if there is one, and otherwise on SDL's invisible one."""
    environment = os.environ | {"ROGUELIKE_HOME": str(Path(SCRATCH.name) / "empty")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A player's Python keeps its bytecode.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & environment.keys():
        environment["SDL_VIDEO_DRIVER"] = "dummy"
    command = [sys.executable, "-c", TO_TITLE]
    return statistics.median(
        timed(lambda: subprocess.run(command, env=environment, check=True)) for _ in range(9)
    )
