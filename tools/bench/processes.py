"""Rows that need a process of their own, with a real window in it. `windowed.py` is that side."""

import os
import subprocess
import sys
from pathlib import Path

from bench import games
from bench.sitting import new_folder
from bench.timing import Skipped, typical

TOOLS = Path(__file__).resolve().parent.parent
# Plays as the real command does, and leaves as soon as the title has been presented.
TO_TITLE = """
import os, sys, roguelike.cli as cli
def imported(argv, usual=cli._imported):
    command, window = usual(argv), sys.modules["roguelike.engine.window"].Window
    window.show = lambda self, host, show=window.show: show(self, host) or os._exit(0)
    return command
cli._imported = imported
cli.main()
"""


def has_display() -> bool:
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def python(*arguments: object, home: Path | None = None) -> str:
    """Its output. Sound is made but not heard, and with no display so are frames."""
    environment = os.environ | {
        "ROGUELIKE_HOME": str(home or new_folder()),
        "PYTHONPATH": os.pathsep.join([str(TOOLS.parent), str(TOOLS)]),
        "SDL_AUDIO_DRIVER": "dummy",
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A player's Python keeps its bytecode.
    if not has_display():
        environment["SDL_VIDEO_DRIVER"] = "dummy"
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, env=environment, input="", text=True)


def roguelike(*arguments: object, home: Path) -> str:
    return python("-m", "roguelike", *arguments, home=home)


def starting(seed: int) -> float:
    return typical(lambda: python("-c", TO_TITLE))


def waiting(seed: int, focus: str, view: str = "glyphs") -> float:
    if not has_display():
        raise Skipped("needs a display")
    return float(python("-m", "bench.windowed", "wait", seed, focus, view))


def presenting(seed: int, work: str) -> float:
    return float(python("-m", "bench.frames", work, seed))


def memory(seed: int) -> float:
    if sys.platform != "linux":
        raise Skipped("needs Linux's /proc")
    return float(python("-m", "bench.windowed", "win", games.recording_of(games.won_game(seed))))
