"""Waiting beside a foe, by presses of the key."""

import pytest

from roguelike.scenario import Playtest


def press_wait(game, times, seconds_apart):
    for _ in range(times):
        game.driver.app.clock += seconds_apart
        game.run("keys .")


@pytest.mark.parametrize("row", ["@g", "@.p"])
def test_quick_presses_stop_short_of_death_and_a_considered_one_goes_ahead(row):
    legend = "@ = hero hp=40\ng = goblin hunting\np = goblin_pikeman hunting"
    game = Playtest(f"-- map --\n{row}\n-- legend --\n{legend}")
    hero = game.world.hero
    press_wait(game, 60, 0.1)
    assert 0 < hero.hp < 20
    assert "kill you" in game.screen
    before = hero.actions
    press_wait(game, 1, 2)
    assert hero.actions == before + 1


def test_an_explorer_run_names_the_rewind_key():
    game = Playtest("@.")
    assert "Explorer" not in game.screen
    game.driver.app.run.mode = "explorer"
    assert "Bksp rewinds (Explorer)" in game.screen
