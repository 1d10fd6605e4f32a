"""The map in tiles, by its pixels."""

import numpy as np
import pytest

from roguelike.base.errors import InputError
from roguelike.engine.screenshots import frame_pixels
from roguelike.scenario import Playtest
from roguelike.storage.mods import new_run_content
from roguelike.ui.app import App
from roguelike.ui.map.art import Art

LEGEND = "\n-- legend --\n@ = hero {}\nL = lava\nW = deep_water\ng = goblin asleep hp=1"


def tiled(rows, hero=""):
    game = Playtest(f"light: dark\n-- map --\n{rows}{LEGEND.format(hero)}")
    game.driver.app.settings.tiles = True
    return game


def map_pixels(game, clock=0):
    game.driver.app.clock, game.driver.app.settings.motion = clock, False
    console = game.driver.draw()
    _, _, columns, rows = console.scenes[0].area
    return frame_pixels(console, 16)[: rows * 16, : columns * 8]


@pytest.mark.parametrize(("rows", "moves"), [("@.WW.LL", True), ("@#WW.LL", False)])
def test_what_is_seen_moves_and_memory_is_still(rows, moves):
    game = tiled(rows)
    game.run("reveal")
    assert np.array_equal(map_pixels(game), map_pixels(game, 1.3)) != moves


def test_remains_are_shown_after_a_save():
    game = tiled("@g..", "class=warden")
    game.run("move e", "expect monsters = 0")
    before = map_pixels(game)
    game.run("saveload")
    assert np.array_equal(map_pixels(game), before)
    game.world.level.remains = {}
    assert not np.array_equal(map_pixels(game), before)


@pytest.mark.parametrize("scheme", ["red-green", "blue-yellow", "high contrast"])
def test_a_colour_scheme_applies_to_tiles(scheme):
    before = map_pixels(game := tiled("@.WW.LL"))
    game.driver.app.settings.colours = scheme
    assert not np.array_equal(map_pixels(game), before)


def test_a_broken_sprite_stops_a_new_game_but_not_one_under_way(home):
    (folder := home.mods / "art" / "sprites").mkdir(parents=True)
    (folder / "monsters.txt").write_text("== goblin\nk?\n", "utf-8")
    with pytest.raises(InputError, match=r"monsters\.txt:2: '\?' is not one of the inks"):
        App(home).modded()
    content = new_run_content(home)
    assert Art(content).monster(content.monsters["goblin"]).icon.height > 8
