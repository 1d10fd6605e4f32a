import pytest

from roguelike.cli import main
from roguelike.engine.input import Key
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map

HALL = """
-- map --
############
#@......+..#
#$>.\"\"\"\"#g.#
#.....t.#.h#
############
-- legend --
@ = hero invulnerable gold=900, torch count=5
g = goblin asleep hp=500
h = goblin hunting hp=500
t = torch lit
$ = shop
"""


@pytest.fixture
def hall():
    return HALL


@pytest.fixture
def begin(start_app, content):
    """Starts a game on a map, keeping its files as the real command does."""
    return lambda text=HALL: start_app(world_of_map(parse_map(text, "m", content), 1))


@pytest.fixture
def press():
    def press(app, keys):
        for key in keys.split():
            app.stack.input(Key(key))
            app.autosave()
            app.stack.settle()
        app.autosave()

    return press


@pytest.fixture
def command(capsys):
    """Runs `roguelike ...` in this process. Returns its status and all that it printed."""
    return lambda *words: (main([str(word) for word in words]), "".join(capsys.readouterr()))
