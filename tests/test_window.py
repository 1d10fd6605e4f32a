"""The real command in a real window: xdotool types, and Xvfb's pixels and the saves answer."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from roguelike.loop.new_game import new_world
from roguelike.storage.home import Home
from roguelike.storage.saves import load_run
from roguelike.storage.settings import Settings, write_settings
from roguelike.ui.app import App
from roguelike.ui.states import saves

SCREEN = (1366, 768)
PATIENCE = 30  # Seconds. Only a failing test waits this long.

# X key codes name physical keys, so xdotool cannot make up for what a layout lacks.
NUM_LOCK, US_I, US_Z = "77", "31", "52"
NUMPAD = ["80", "81", "85", "89", "88", "87", "83", "79"]
COMPASS_KEYS = {  # Clockwise from north.
    "arrows": ["Up", "Prior", "Right", "Next", "Down", "End", "Left", "Home"],
    "vi": list("kulnjbhy"),
    "numpad": NUMPAD,
    "numpad with NumLock": NUMPAD,
}
DOWN_UP_HELP = {
    "us": ("shift+60", "shift+59", "shift+61"),
    "de": ("shift+94", "94", "shift+20"),
    "fr": ("shift+94", "94", "shift+58"),
    "ru": ("shift+60", "shift+59", "shift+16"),
    "gr": ("shift+60", "shift+59", "shift+61"),
}


class Desktop:
    """One X server, and at most one game on it."""

    def __init__(self, display, executable, cleanup):
        self.display = display
        self.executable = executable
        self.cleanup = cleanup
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEO_DRIVER": "x11"}

    def run(self, *command):
        return subprocess.check_output(
            [str(word) for word in command], env=self.env, text=True, timeout=PATIENCE
        )

    def start(self, *arguments):
        self.until("the last window to go", lambda: not self.pixels().any())
        self.game = self.cleanup.enter_context(
            subprocess.Popen([self.executable, *arguments], env=self.env)
        )
        self.cleanup.callback(self.game.kill)
        self.until_loaded()
        self.window = self.run("xdotool", "search", "--onlyvisible", "--pid", self.game.pid).strip()

    def until_loaded(self):
        """The loader ignores keys. It alone is nearly all pure black."""

        def loaded():
            assert self.game.poll() is None, "the game has exited"
            return self.pixels()[::8, ::8].any(axis=2).mean() > 0.1

        self.until("the loader to finish", loaded)

    def until(self, what, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting for {what}"
            time.sleep(0.01)

    def pixels(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def press(self, *keys):
        """Each key must change the picture, which shows that the game has taken it."""
        for key in keys:
            old = self.pixels()
            self.run("xdotool", "key", key)
            self.until(f"{key} to show", lambda old=old: not np.array_equal(self.pixels(), old))

    def geometry(self):
        lines = self.run("xdotool", "getwindowgeometry", "--shell", self.window).split()
        values = dict(line.split("=") for line in lines)
        return [int(values[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")]

    def close(self):
        """SDL reports SIGTERM just as it does the window's close button."""
        self.game.terminate()
        assert self.game.wait(PATIENCE) == 0

    def saves(self):
        return json.loads(self.run(self.executable, "saves", "--json"))


@pytest.fixture
def desktop(home, executable):
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"needs {', '.join(missing)} (Debian: xvfb xdotool x11-xkb-utils)")
    # The picture then changes only in answer to a key.
    write_settings(home.settings, Settings(animation="off", flicker=False))
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*SCREEN)]
    with ExitStack() as cleanup:
        server = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cleanup.callback(server.terminate)
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield Desktop(f":{number}", executable, cleanup)


def loaded(path):
    app = App()
    app.stack.apply(saves.restore_run(app, load_run(Home.of_user(), Path(path))))
    return app


def screens(app):
    return [state.name for state in app.stack.states]


def test_title_to_credits_to_creation_to_play(desktop):
    desktop.start()
    desktop.press("Down", "Down")
    title = desktop.pixels()
    desktop.press("Return")
    desktop.until_loaded()
    desktop.press("Escape")
    assert np.array_equal(desktop.pixels(), title)
    desktop.press("Up", "Up", "Return", "A", "d", "a", "Return", "period")
    desktop.close()
    [save] = desktop.saves()
    assert (save["hero"], save["depth"], save["turns"]) == ("Ada", 0, 1)
    assert screens(loaded(save["path"])) == ["title", "play"]


@pytest.mark.parametrize("scheme", COMPASS_KEYS)
def test_moving(desktop, content, save_run, scheme):
    world = new_world(content, 1)
    level, grid = world.level, world.level.grid
    x, y = grid.width // 2, grid.height // 2
    for cell in grid.cells_where(np.ones((9, 9)), grid.around(grid.cell(x, y), 4)):
        level.terrain.set(cell, content.terrain["floor"])
    level.move(world.hero, grid.cell(x, y))
    level.monsters.clear()
    path = save_run(world)
    keys = COMPASS_KEYS[scheme]
    desktop.start()
    desktop.press("Return")
    if "NumLock" in scheme:
        desktop.run("xdotool", "key", NUM_LOCK)
    desktop.press(*keys, keys[4], keys[5])  # Round a ring, then south and south-west.
    desktop.close()
    hero = loaded(path).world.hero
    assert (grid.xy(hero.cell), hero.actions) == ((x - 1, y + 2), 10)


@pytest.mark.parametrize("layout", DOWN_UP_HELP)
def test_stairs_and_help_keys(desktop, content, save_run, layout):
    world = new_world(content, 1)
    world.level.move(world.hero, world.level.stairs(1))
    world.deepest = 1  # So that no talent is offered on arrival.
    world.hero.invulnerable = True
    path = save_run(world)
    down, up, help_key = DOWN_UP_HELP[layout]
    desktop.run("setxkbmap", layout)
    desktop.start()
    desktop.press("Return")
    for key, depth in ((down, 1), (up, 0)):
        desktop.press(key)
        desktop.until(f"depth {depth}", lambda depth=depth: loaded(path).world.level.depth == depth)
    desktop.press(help_key)
    desktop.close()
    assert screens(loaded(path)) == ["title", "play", "help"]


@pytest.mark.parametrize(("layout", "name"), [("ru", "Яш"), ("gr", "Ζι"), ("de", "Yi")])
def test_a_name_is_typed_in_the_layouts_alphabet_and_letters_are_still_commands(
    desktop, layout, name
):
    desktop.run("setxkbmap", layout)
    desktop.start()
    desktop.press("Return", f"shift+{US_Z}", US_I, "Return", US_I)
    desktop.close()
    [save] = desktop.saves()
    assert save["hero"] == name
    assert screens(loaded(save["path"])) == ["title", "play", "inventory"]


def test_closing_saves_the_whole_stack_and_enter_continues(desktop):
    desktop.start("--seed", "7")
    desktop.press("period", "Escape", "Down", "Down", "Return")
    before = desktop.pixels()
    desktop.close()
    [save] = desktop.saves()
    assert screens(loaded(save["path"])) == ["title", "play", "menu", "help"]

    desktop.start()
    desktop.press("Return")
    assert np.array_equal(desktop.pixels(), before)
    desktop.press("Escape", "Escape", "period")
    desktop.close()
    assert desktop.saves() == [save | {"turns": 2}]


def test_a_seeded_game_leaves_other_saves_alone(desktop, content, save_run, home):
    other = save_run(new_world(content, 7, "Ada"))
    before = other.read_bytes()
    desktop.start("--seed", "7")
    desktop.press("period")
    desktop.close()
    [new] = set(home.saves.iterdir()) - {other}
    world = loaded(new).world
    assert (world.seed, world.hero.actions) == (7, 1)
    assert other.read_bytes() == before


def test_the_window_fits_a_small_screen_and_resizes(desktop):
    desktop.start("--seed", "7")
    x, y, width, height = desktop.geometry()
    assert 0 <= x <= SCREEN[0] - width
    assert 0 <= y <= SCREEN[1] - height

    def fills(width, height):
        """A picture that was only scaled would keep its shape, between black bars."""
        drawn = desktop.pixels().any(axis=2)
        spans = (drawn.any(axis=0).sum(), drawn.any(axis=1).sum())
        return 0 <= width - spans[0] < 32 and 0 <= height - spans[1] < 32

    desktop.run("xdotool", "windowmove", desktop.window, 0, 0)
    for size in ((700, 640), SCREEN):
        desktop.run("xdotool", "windowsize", desktop.window, *size)
        desktop.until(f"the picture to fill {size}", lambda size=size: fills(*size))
    desktop.close()
    assert len(desktop.saves()) == 1
