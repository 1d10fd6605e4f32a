"""The example in the manual, played with no window."""

import ast
import runpy
from pathlib import Path

import pytest
from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.host import Host
from roguelike.engine.input import Click, Key
from roguelike.engine.state import Push

EXAMPLE = Path(__file__).parents[2] / "examples" / "tiny_game.py"
GAME = runpy.run_path(str(EXAMPLE))
SAVE = GAME["SAVE"]
HALF_WAY, THE_REST = "right right down right right", "up right right down right right up"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(keys):
    host = Host()
    host.stack.apply(Push(GAME["MainMenu"]()))
    for key in keys.split():
        host.stack.input(Key(key))
    return host


def shown(host):
    console = Console(*host.size)
    host.stack.draw(console)
    return console_text(console)


def names(host):
    return [state.name for state in host.stack.states]


def test_it_is_short_and_needs_only_the_engine():
    source = EXAMPLE.read_text(encoding="utf-8")
    imported = [node.module for node in ast.parse(source).body if isinstance(node, ast.ImportFrom)]
    assert len(source.splitlines()) < 60
    assert all(name.startswith(("roguelike.engine", "tcod", "pathlib")) for name in imported)


def test_walls_stop_the_hero():
    assert "#@..#" in shown(play("enter up left x"))


def test_a_saved_game_goes_on_and_is_won():
    assert names(play(f"enter {HALF_WAY} escape")) == ["mainmenu"]
    resumed = play("down enter")
    assert names(resumed) == ["mainmenu", "cave"]
    assert "#.#..@#" in shown(resumed)
    assert "The gem is yours." in shown(play(f"down enter {THE_REST}"))
    assert names(play(f"down enter {THE_REST} escape end enter")) == []


def test_the_mouse_chooses_and_saves():
    host = play("")
    for label in ("New game", "Esc save"):
        y, line = next(row for row in enumerate(shown(host).split("\n")) if label in row[1])
        host.stack.input(Click(line.index(label), y))
    assert SAVE.exists()


@pytest.mark.parametrize("data", [None, b"", b"\x91\x81\xa4type\xa1x", b"\x91" * 9])
def test_a_missing_or_damaged_save_is_named(data):
    if data is not None:
        SAVE.write_bytes(data)
    host = play("down enter")
    assert names(host) == ["mainmenu", "details"]
    assert "Cannot load" in shown(host)
    assert SAVE.name in shown(host)


def test_a_game_that_cannot_be_saved_stays_open():
    SAVE.mkdir()
    host = play("enter escape")
    assert names(host) == ["mainmenu", "cave", "details"]
    assert "Cannot save" in shown(host)
