"""The ladder: opening it, choosing a rung, and what a run keeps of the choice."""

import json

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.control.forecast import forecast
from roguelike.control.plans import PlannedAction, usual_plan
from roguelike.loop.new_game import new_world
from roguelike.model.commands import STEPS, WAIT
from roguelike.rules.challenges import take_on
from roguelike.scenario import Playtest
from roguelike.storage.ladder import open_rungs, remembered_rung
from roguelike.storage.scores import points, read_table
from roguelike.ui.states.create import Create
from roguelike.ui.states.ladder import Ladder


@pytest.fixture
def win(player, brink):
    def play(rung, mode="classic"):
        take_on(world := brink(), rung)
        return player(world, mode).play(STEPS["w"]).press("g")

    return play


def duel(rung, hero):
    legend = f"@ = hero {hero}\ng = goblin hunting"
    return Playtest(f"challenge: {rung}\n-- map --\n@g\n-- legend --\n{legend}\n")


def test_rungs_stack_and_gentle_stands_alone(content):
    assert content.rungs == list(range(-1, 11))
    assert [len(content.challenges_at(rung)) for rung in content.rungs] == [1, *range(11)]


def test_only_a_classic_win_opens_the_next_rung(win, home, content):
    win(-1), win(0, "explorer")
    assert open_rungs(home, content) == [-1, 0]
    win(0)
    assert open_rungs(home, content) == [-1, 0, 1]
    win(1)
    assert open_rungs(home, content) == [-1, 0, 1, 2]


def test_a_shut_rung_says_what_opens_it_and_cannot_be_chosen(player, home, content):
    game = player().click("New game").click("Challenge").click("2: Second").press("enter")
    assert isinstance(game.top, Ladder)
    assert "win a Classic run on challenge 1" in game.screen
    game.click("Gentle").click("Begin")
    assert game.app.world.challenge == remembered_rung(home, content) == -1
    assert "Reprieve in hand" in game.screen


def test_a_daily_run_has_no_challenge(player):
    game = player().click("New game").press("up up up left")
    assert "◄ Gentle ►" in game.screen
    assert game.press("down down right down enter").app.world.challenge == 0


def test_the_rung_is_in_the_ending_and_its_files_and_is_played_again(win, home, command):
    win(0)
    game = win(1)
    assert "Challenge 1" in game.screen
    harder, plain = read_table(home).scores
    assert harder.points == round(plain.points * 1.1)
    assert "Thin light" in harder.morgue
    assert "(challenge 1)" in command("scores")[1]
    assert [row["challenge"] for row in json.loads(command("scores", "--json")[1])] == [1, 0]
    assert isinstance(game.click("Play again").top, Create)
    assert "◄ 1: Thin light ►" in game.screen


@pytest.mark.parametrize(
    ("words", "cause"),
    [("text --challenge 3", "on challenge 2"), ("bot --seeds 1 --challenge 11", "no challenge")],
)
def test_the_option_refuses_what_is_shut_or_unknown(command, words, cause):
    status, _, complaint = command(*words.split())
    assert status == 2
    assert cause in complaint


def test_a_challenge_leaves_the_dungeon_as_it_is(content):
    plain, hard = (new_world(content, 4, depth=3, challenge=rung) for rung in (0, 10))
    assert plain.level.terrain.digest == hard.level.terrain.digest
    assert [m.kind for m in plain.level.monsters] == [m.kind for m in hard.level.monsters]
    assert all(monster.challenges for monster in hard.level.monsters)
    assert points(hard) == 2 * points(plain)


def test_the_forecast_counts_on_a_reprieve_only_while_it_is_in_hand():
    world = duel("gentle", "hp=30").world
    world.hero.hp = 1
    assert not forecast(world, usual_plan(world)).fatal
    world.hero.reprieve_in = 1
    assert forecast(world, usual_plan(world)).fatal


def test_the_forecast_allows_for_a_reprieve_that_comes_late():
    """A weak first blow spends no reprieve, so no ward softens the second."""
    legend = "@ = hero hp=30\ng = goblin hunting\nh = goblin hunting\n"
    world = Playtest(f"challenge: gentle\n-- map --\ng@h\n-- legend --\n{legend}").world
    world.hero.hp = high = world.level.monsters[0].kind.damage.high
    assert forecast(world, PlannedAction(WAIT, 100)).loss == 2 * high - 1


def test_an_ally_is_not_touched():
    game = Playtest("challenge: 10\n-- map --\n@ag\n-- legend --\na = goblin ally\ng = goblin\n")
    assert {m.ally: bool(m.traits.on_hit) for m in game.world.level.monsters} == {
        True: False,
        False: True,
    }


def test_a_mod_adds_a_rung_and_is_refused_rung_zero(write_mod, tmp_path):
    text = '[glass]\nrung = {}\nrule = "You are frail."\nfrailty = 20\n'
    mod = write_mod(tmp_path / "steep", {"challenges.toml": text.format(11)})
    world = new_world(load_content(data_folder(), [mod]), 1, challenge=11)
    assert (world.hero.traits.frailty, len(world.level.challenges)) == (20, 11)
    write_mod(mod, {"challenges.toml": text.format(0)})
    with pytest.raises(InputError, match=r"challenges.toml:2: .*rung"):
        load_content(data_folder(), [mod])
