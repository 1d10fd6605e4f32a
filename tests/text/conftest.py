import os
import subprocess
import sys
import textwrap

import pytest

from roguelike.control.controller import Controller
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import read_map
from roguelike.storage.runs import Run
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.terminal import Terminal


@pytest.fixture
def shell_in():
    """A shell on a world, which writes no files. `opening` is what it first said."""

    def start(world, mode="classic"):
        shell = Shell(Session(Controller(Run(Game(world), mode=mode)), Terminal()))
        shell.opening = shell.greeting()
        return shell

    return start


@pytest.fixture
def map_file(tmp_path):
    def write(grid, *legend, header=""):
        path = tmp_path / "text.map"
        rows = textwrap.dedent(grid).strip("\n").rstrip()
        path.write_text("\n".join([header, "-- map --", rows, "-- legend --", *legend, ""]))
        return path

    return write


@pytest.fixture
def on_map(shell_in, map_file, content):
    def start(grid, *legend, header="", mode="classic"):
        found = read_map(map_file(grid, *legend, header=header), content)
        return shell_in(world_of_map(found, 1), mode)

    return start


@pytest.fixture
def text_command():
    return [sys.executable, "-m", "roguelike", "text"]


@pytest.fixture
def typing(text_command):
    """Runs the real command with these lines piped in. Any use of SDL's devices would fail."""

    def run(lines, *options, **environment):
        missing = {"SDL_VIDEODRIVER": "none", "SDL_AUDIODRIVER": "none"}
        done = subprocess.run(
            [*text_command, *map(str, options)],
            input=lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode(),
            capture_output=True,
            env=os.environ | missing | {"PYTHONIOENCODING": "utf-8"} | environment,
            timeout=60,
        )
        done.said = done.stdout.decode().replace("\r\n", "\n")
        done.complaint = done.stderr.decode()
        return done

    return run
