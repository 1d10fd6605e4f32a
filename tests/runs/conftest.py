import pytest
from tcod.console import Console

from roguelike.cli import main, mod_check
from roguelike.engine.font import console_text
from roguelike.engine.input import Click, Key
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.ui import launch
from roguelike.ui.app import App

BRINK = """
-- map --
########
#*@>.%.#
########
-- legend --
@ = hero class=warden
* = first_ember
% = lava
"""


class Player:
    """Uses the game as the window does, keeping its files after each frame."""

    def __init__(self, home, world=None, mode="classic"):
        self.app = App(home)
        self.app.size = (80, 28)
        launch.start(self.app, world, mode)
        self.give()

    def give(self, *events):
        for event in events or [None]:
            self.app.stack.input(event) if event else None
            self.app.stack.settle()
            self.app.autosave()
        return self

    def press(self, keys):
        return self.give(*map(Key, keys.split()))

    def click(self, text):
        lines = enumerate(self.screen.splitlines())
        return self.give(next(Click(line.index(text), y) for y, line in lines if text in line))

    def play(self, *commands):
        for command in commands:
            self.app.stack.apply(self.app.stack.states[-1].issue(self.app, command))
            self.give()
        return self

    @property
    def screen(self):
        self.app.stack.draw(console := Console(*self.app.size))
        return console_text(console)

    @property
    def top(self):
        return self.app.stack.states[-1]


@pytest.fixture
def player(home):
    return lambda world=None, mode="classic": Player(home, world, mode)


@pytest.fixture
def brink(content):
    """A world in which three steps east are death, and the Ember is one step west."""
    return lambda content=content: world_of_map(parse_map(BRINK, "brink", content), 1)


@pytest.fixture
def command(capsys):
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def every_level():
    """Ask for this to have `mod check` make its levels in spite of `no_levels`."""


@pytest.fixture
def no_levels(request, monkeypatch):
    """Spares `mod check` the same hundred levels, in tests that are about something else."""
    if "every_level" not in request.fixturenames:
        monkeypatch.setattr(mod_check, "LEVEL_SEEDS", ())


@pytest.fixture
def write_mod():
    def write(folder, files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        return folder

    return write
