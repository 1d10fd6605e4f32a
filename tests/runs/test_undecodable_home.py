"""A home whose name holds bytes that the locale cannot decode."""

import sys

import pytest

from roguelike.model.commands import STEPS, Get
from roguelike.storage.home import Home

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others refuse such a name")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "Zo\udceb", tmp_path / "Zo\udceb")


def test_a_bug_report_names_its_file(player, brink):
    game = player(brink()).press("f12")
    assert "\ufffd" in game.top.text
    assert "Bug report" in game.screen


def test_an_ending_names_its_morgue_file(player, brink):
    assert "Zo\ufffd" in player(brink()).play(STEPS["w"], Get()).screen


def test_the_scores_name_an_unreadable_one(player, brink, home):
    home.scores.mkdir(parents=True)
    home.score_of("bad").write_bytes(b"?")
    game = player(brink()).play(STEPS["w"], Get()).click("Scores").press("down")
    assert "\ufffd" in game.screen
