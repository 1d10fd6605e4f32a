"""`roguelike bot --player`, and our own bot as one such player."""

import ast
import json
import sys
from pathlib import Path

import pytest

from roguelike import api, bot
from roguelike.api import definitions, model, queries
from roguelike.cli import main

PLAYERS = """
from roguelike.api import Step

def onward(game):
    print("thinking")
    return game.actions()[0]

def clumsy(game):
    return Step("n") if game.turn else "wait"

def faulty(game):
    return ["wait"][game.turn]

class Counter:
    def __init__(self):
        self.script = iter(["east", "east", "down"])

    def __call__(self, game):
        return next(self.script)
"""


@pytest.fixture
def run(tmp_path, map_file, monkeypatch, capsys):
    """Plays two seeds of a small map, from the folder that the players are in."""
    (tmp_path / "my_players.py").write_text(PLAYERS, "utf-8")
    task = map_file("light: lit\n-- map --\n#@.>#")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def command(player, *more):
        usual = ["--seeds=3..4", f"--map={task}", "--one-level", "--jobs=1"]
        return main(["bot", *usual, "--player", player, *more]), *capsys.readouterr()

    yield command
    sys.modules.pop("my_players", None)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_function_plays_on_two_cores_and_leaves_only_recordings_that_replay(run, home):
    status, out, _ = run("my_players:onward", "--jobs=2", "--json", "--record=games")
    results = [json.loads(line) for line in out.splitlines()]
    assert (status, [(r["seed"], r["outcome"]) for r in results]) == (0, [(3, "won"), (4, "won")])
    assert main(["replay", "--verify", "games/hero-4.rec"]) == 0
    assert not list(home.data.iterdir())


@pytest.mark.parametrize("player", ["my_players.py:Counter", "roguelike.bot.player:Bot"])
def test_a_class_is_made_afresh_for_each_game(run, player):
    status, out, _ = run(player)
    assert (status, out.splitlines()[-1]) == (0, "2 won")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("clumsy", "the illegal action Step(direction='n')"), ("faulty", "line 12 of my_players.py")],
)
def test_a_fault_names_the_seed_and_turn_and_the_other_games_go_on(run, name, cause):
    status, out, _ = run(f"my_players:{name}")
    first, _, total = out.splitlines()
    assert (status, total) == (1, "2 crashed")
    assert first.startswith("seed 3") and cause in first.partition("on turn 1, with ")[2]


@pytest.mark.parametrize(
    ("player", "why"),
    [
        ("my_players", "MODULE:NAME"),
        ("", "MODULE:NAME"),
        ("nobody:play", "no module 'nobody'"),
        ("my_players:onwards", "did you mean 'onward'"),
        ("json.py:loads", "another module"),
        ("broken:play", "line 1"),
        ("roguelike.api:play", "must take only the game"),
    ],
)
def test_a_player_that_cannot_be_found_is_explained(run, player, why):
    Path("broken.py").write_text("def play(:", "utf-8")
    status, out, error = run(player)
    assert (status, out) == (2, "") and why in error


def test_our_bot_uses_only_what_the_api_publishes():
    """import-linter keeps it from other packages. This keeps it from the API's own insides."""
    published = {each.__name__: each.__all__ for each in (api, definitions, model, queries)}
    for path in Path(bot.__file__).parent.glob("*.py"):
        for node in () if path.name == "games.py" else ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("roguelike.api"):
                assert {each.name for each in node.names} <= set(published[node.module]), path
            elif isinstance(node, ast.ImportFrom | ast.Import):
                assert "games" not in ast.unparse(node), path
            elif isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                is_own = ast.unparse(node.value) in ("self", "super()")
                assert is_own or node.attr in ("_replace", "__getitem__"), path
