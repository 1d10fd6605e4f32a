"""The bot, through its command."""

import json
import re

import pytest

from roguelike.base.files import data_folder
from roguelike.bot import games
from roguelike.bot.habits import Plan
from roguelike.bot.player import Bot
from roguelike.cli import main
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording, write_recording

# Each class plays one whole game. These two are made to win theirs, by opposite routes.
WINNERS = {"lamplighter": 0, "warden": -1}


def lines_of(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_games_end_and_their_recordings_verify(capsys, tmp_path, content):
    assert main(["bot", "--seeds", "2..3", "--jobs", "2", "--json", "--record", str(tmp_path)]) == 0
    results = lines_of(capsys)
    assert [result["seed"] for result in results] == [2, 3]
    assert {result["class"] for result in results} == content.classes.keys() - WINNERS
    manual = (data_folder().parent / "docs" / "commands.md").read_text("utf-8")
    documented = re.search(r"A line for each game: `{(.*?)}`", manual)[1].split(", ")
    for result in results:
        assert list(result) == documented
        assert result["outcome"] in ("won", "died")
        path = tmp_path / f"{result['class']}-{result['seed']}.rec"
        assert main(["replay", str(path), "--verify"]) == 0
        assert f"to turn {result['turns']}" in capsys.readouterr().out


def test_charging_loses_and_does_so_alike_on_any_number_of_cores(capsys, content):
    played = []
    for jobs in ("1", "2"):
        assert main(["bot", "--seeds", "1..4", "--charge", "--jobs", jobs, "--json"]) == 0
        played.append(lines_of(capsys))
    assert played[0] == played[1]
    assert {result["outcome"] for result in played[0]} == {"died"}
    assert {result["class"] for result in played[0]} == set(content.classes)


def test_a_game_that_goes_nowhere_is_stuck(capsys, monkeypatch):
    monkeypatch.setattr(games, "STUCK_AFTER", 5)
    assert main(["bot", "--seeds", "1", "--class", "Warden", "--json"]) == 1
    [result] = lines_of(capsys)
    assert (result["class"], result["outcome"], result["depth"]) == ("warden", "stuck", 0)


def test_a_crash_is_reported_and_the_other_games_go_on(capsys, monkeypatch):
    monkeypatch.setattr(Bot, "decide", lambda bot, game: 1 / 0)
    assert main(["bot", "--seeds", "1..2", "--jobs", "1", "--json"]) == 1
    results = lines_of(capsys)
    assert [result["outcome"] for result in results] == ["crashed", "crashed"]
    assert "ZeroDivisionError" in results[0]["cause"]


def test_an_unknown_class_is_refused(capsys):
    assert main(["bot", "--seeds", "1", "--class", "wardn"]) == 2
    assert "did you mean 'warden'" in capsys.readouterr().err


@pytest.mark.parametrize("hero_class", WINNERS)
def test_a_fresh_win_replays_exactly(content, hero_class, tmp_path):
    """The hero cannot die, so that every depth is played however the game is tuned."""
    world = new_world(content, 1, hero_class=content.classes[hero_class])
    world.hero.invulnerable = True
    game = Game(world)
    forks = (content.rivals(content.region_at(depth)) for depth in (5, 9, 13, 17))
    route = [rivals[WINNERS[hero_class]] for rivals in forks]
    result = games.play_out(game, plan=Plan(route))
    assert (result.outcome, result.route[1:]) == ("won", [region.id for region in route])
    write_recording(path := tmp_path / "win.rec", game.history)
    playback = Playback(read_recording(path, content).checkpoints, content)
    assert (playback.start, playback.first_gap()) == (0, None)
    assert all(playback.replays_exactly(each.start) for each in playback.checkpoints)
    assert playback.seek(playback.end).world.ending.won
