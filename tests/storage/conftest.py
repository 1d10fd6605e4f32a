import pytest
from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map

ROOM = "-- map --\n@>......\n-- legend --\n@ = hero class=warden invulnerable\n"


@pytest.fixture
def room(content):
    return world_of_map(parse_map(ROOM, "room", content), 1)


@pytest.fixture
def show():
    """Presses keys, and returns the last frame. Nothing that follows a frame is ever done."""

    def show(app, keys=""):
        console = Console(*app.size)
        app.stack.draw(console)
        for key in keys.split():
            app.stack.input(Key(key))
            app.stack.settle()
            app.stack.draw(console)
        return console_text(console)

    return show


@pytest.fixture
def continued(start_app):
    """Continues the latest run, after the death of the process that had it."""

    def continued(killed=None):
        if killed:
            killed.run.release()
        app = start_app()
        app.stack.input(Key("enter"))
        return app

    return continued
