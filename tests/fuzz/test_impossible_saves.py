"""Saves that are well formed, but that no game could have made."""

import pytest
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.loop.new_game import new_world
from roguelike.storage.home import Home
from roguelike.storage.saves import load_run, to_bytes
from roguelike.ui.app import App
from roguelike.ui.states.saves import restore_run


@pytest.fixture
def app(start_app, content):
    return start_app(new_world(content, 1, depth=1))


def reloaded(app, tmp_path):
    (tmp_path / "odd.save").write_bytes(to_bytes(app.control.to_save()))
    (fresh := App()).stack.apply(
        restore_run(fresh, load_run(Home.of_user(), tmp_path / "odd.save"))
    )
    return fresh


@pytest.mark.parametrize(
    ("part", "key", "value", "cause"),
    [
        (lambda w: w.level.monsters[0], "cell", 0, "off the map"),
        (lambda w: w.level.monsters[0], "goal", 10**6, "off the map"),
        (lambda w: w.level.monsters[0], "energy", 2**62, "out of range"),
        (lambda w: w.level, "entrance", -1, "off the map"),
        (lambda w: w.level, "depth", 99, "no depth"),
        (lambda w: w.hero.pack[0], "letter", "", "wrong letters"),
        (lambda w: w.hero, "hp", 0, "is dead"),
        (lambda w: w.hero, "gloom", 10**6, "out of range"),
        (lambda w: w.hero, "covered", -1, "out of range"),
        (lambda w: w.level, "lamps_waiting", [10**6], "off the map"),
        (lambda w: w.level, "lamps_granted", -1, "out of range"),
        (lambda w: w, "tick", 2**64 - 1, "out of range"),
    ],
)
def test_an_impossible_world_is_refused(app, tmp_path, part, key, value, cause):
    setattr(part(app.world), key, value)
    with pytest.raises(InputError, match=f"odd.save: .*{cause}"):
        reloaded(app, tmp_path)


def test_a_screen_that_names_a_missing_item_gives_way_to_the_map(app, tmp_path):
    for key in ("t", "enter"):
        app.stack.input(Key(key))
    assert reloaded(app, tmp_path).stack.states[-1].name == "targeting"
    app.world.hero.pack.clear()
    assert [state.name for state in reloaded(app, tmp_path).stack.states] == ["title", "play"]


def test_the_overview_of_an_unknown_level_is_drawn(app):
    app.stack.input(Key("M"))
    app.world.level.known[:] = False
    app.stack.draw(console := Console(*app.size))
    assert app.world.level.title in console_text(console)
