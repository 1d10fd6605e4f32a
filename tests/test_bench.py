"""The benchmark checks that it does the work that it claims. These keep those checks running."""

from itertools import islice

import pytest
from bench import agents, games, processes, targets, turns
from bench.sitting import Sitting
from bench.wide import adventures, maps, mods, screens, terrain, wiring
from bench.wide.probe import Case

from roguelike.bot.games import commands, new_game
from roguelike.content.loading import standard_content
from roguelike.storage.mods import content_with
from roguelike_editor.actions import ACTIONS


@pytest.fixture(scope="module")
def short_game():
    game = new_game(standard_content(), 1, "warden")
    for command in islice(commands(game), 300):
        game.play(command)
    return game


@pytest.mark.parametrize("row", [turns.quiet, turns.burning, turns.gassed])
def test_a_row_still_does_the_work_that_it_claims(row, monkeypatch):
    monkeypatch.setattr(turns, "REPEATS", 1)
    assert row(1) > 0


def test_the_environments_row_takes_steps(monkeypatch):
    monkeypatch.setattr(agents, "EPISODES", 1)
    monkeypatch.setattr(agents, "EPISODE_STEPS", 20)
    assert agents.stepping(1) > 0


def test_the_screens_play_the_same_game_as_the_bot(short_game, content):
    checkpoints = short_game.history.checkpoints
    sitting = Sitting.at(checkpoints[0].opening(content))
    assert len(sitting.play(games.commands_of(checkpoints))) >= 300
    assert sitting.app.game.history.last_check == short_game.history.last_check


def test_the_start_is_timed_to_the_title():
    assert processes.python("-c", processes.TO_TITLE) == ""  # Or it would never end.


def test_a_row_that_needs_a_display_says_so(monkeypatch, capsys):
    monkeypatch.setattr(processes, "has_display", lambda: False)
    targets.report(1, "unfocused", 1)
    _, row = capsys.readouterr().out.splitlines()
    assert row.endswith("skipped: needs a display")


def test_the_screens_are_opened_with_a_full_pack(short_game, monkeypatch):
    monkeypatch.setattr(games, "won_game", lambda seed: short_game)
    assert len(screens.world_at(Case(1, 10)).hero.pack) == len(screens.PACK_LETTERS)
    assert {"pack: a key in it", "explore: its first step"} < dict(
        screens.actions(Case(1, 10))
    ).keys()


def test_every_editor_action_is_timed():
    assert {action.label for action in ACTIONS} < dict(maps.editor(Case(1, 1))).keys()


@pytest.mark.parametrize(
    "group", [terrain.crowds, wiring.playing, wiring.editing, adventures.many_mods]
)
def test_a_wide_group_still_does_the_work_that_it_claims(group):
    assert all(taken > 0 for _, taken in group(Case(1, 1)))


def test_the_mod_multiplies_the_content(content):
    doubled = content_with(mods.modded_home(2), ["many"])
    assert len(doubled.items) == 2 * len(content.items)
