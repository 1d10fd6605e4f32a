"""A run that 0.1.0 saved goes on, and can be won. The hero cannot die, so tuning is no matter.

The tests try a few. `python tests/specimens/test_old_runs.py` tries every depth that was stored.
"""

import shutil
from functools import cache
from pathlib import Path

import pytest

from roguelike.bot.games import play_out
from roguelike.content.loading import standard_content
from roguelike.loop.game import Game
from roguelike.model.codec import decode
from roguelike.storage.changed_content import disguisable, fit_to_content
from roguelike.storage.migration import LAMPS_GRANTED, migrate_save
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import SavedGame, load_run, open_save

OLD = Path(__file__).parent / "0.1.0"
CLASSES = ("lamplighter", "warden", "prowler", "distiller")


@cache
def checkpoints(hero_class):
    """The last that 0.1.0 stored on each depth of a winning game."""
    content = standard_content()
    stored = read_recording(OLD / "wins" / f"{hero_class}.rec", content).checkpoints
    return {each.opening(content).level.depth: each for each in stored}


def old_game(hero_class, depth):
    world = checkpoints(hero_class)[depth].opening(standard_content())
    fit_to_content(world, disguisable(world.content))
    return Game(world, recorded=False)


def is_won_at_the_hearth(game):
    world = game.world
    game.finish()
    world.hero.invulnerable = True
    return play_out(game).outcome == "won" and not world.level.depth


@pytest.mark.parametrize(("hero_class", "depth"), [("warden", 17), ("prowler", 20)])
def test_an_old_game_is_won_and_has_lamps_on_the_way_home(hero_class, depth):
    game = old_game(hero_class, depth)
    assert is_won_at_the_hearth(game)
    cellars = game.world.left_levels["undercroft climb"].terrain
    assert (cellars.where("snuffs_to") | cellars.where("lights_to")).sum() == 4 * LAMPS_GRANTED


def test_an_old_save_is_won(home):
    shutil.copytree(OLD, home.data, dirs_exist_ok=True)
    assert is_won_at_the_hearth(load_run(home, home.save_of("late")).game)


@pytest.mark.parametrize("mode", ["classic", "custom"])
def test_an_old_game_on_a_map_gets_no_gloom_and_so_no_climb(home, content, mode):
    shutil.copytree(OLD, home.data, dirs_exist_ok=True)
    stored = migrate_save(open_save(home, home.save_of("shop")).save.game, mode, content)
    assert decode(bytes(stored), SavedGame, content).bookmark.world.gloom_acts is (
        mode == "classic"
    )


if __name__ == "__main__":
    for name in CLASSES:
        for depth in checkpoints(name):
            print(depth, name, "won" if is_won_at_the_hearth(old_game(name, depth)) else "NOT WON")
