"""The map in tiles, by its pixels."""

import os
import subprocess

import numpy as np
import pytest
from filming import frames
from PIL import Image

from roguelike.base.errors import InputError
from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.engine.widgets import Rect, card
from roguelike.scenario import Playtest
from roguelike.storage.mods import new_run_content
from roguelike.ui.app import App
from roguelike.ui.layout import Projection
from roguelike.ui.map.art import Art, art_of
from roguelike.ui.map.tile_figures import MARK
from roguelike.ui.map.tile_view import TileView

LEGEND = """
-- legend --
@ = hero {}
L = lava
W = deep_water
B = bridge
C = crystal
g = goblin asleep hp=1"""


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


@pytest.mark.parametrize("scheme", ["red-green", "blue-yellow", "high contrast"])
def test_a_colour_scheme_applies_to_icons(scheme, content):
    card(
        console := SceneConsole(4, 2),
        0,
        0,
        art_of(content).monster(content.monsters["goblin"]).icon,
        2,
    )
    before, console.scheme = frame_pixels(console), scheme
    assert not np.array_equal(frame_pixels(console), before)


@pytest.mark.parametrize(
    "command",
    [["map", "convert", "--tiles", "a.map", "a.png"], ["scenario", "a.scenario", "--out", "."]],
)
def test_pictures_in_tiles_need_no_display(command, executable, tmp_path):
    rows = "-- map --\n@.g\n-- legend --\ng = goblin\n"
    (tmp_path / "a.map").write_text(rows, "utf-8")
    (tmp_path / "a.scenario").write_text(
        f"{rows}-- script --\nkeys f3\nscreenshot a\nexpect alive g", "utf-8"
    )
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    env["SDL_VIDEO_DRIVER"] = "none"
    subprocess.run([executable, *command], cwd=tmp_path, env=env, check=True)
    with Image.open(tmp_path / "a.png") as picture:
        colours = {
            colour
            for _, colour in picture.crop((0, 0, picture.width * 3 // 4, picture.height)).getcolors(
                1 << 24
            )
        }
    assert len(colours) > 50  # Glyphs have two for each cell.


def ground_at(game, x, y):
    """The cell's pixels, unlit."""
    game.run("reveal")
    console, (left, top) = SceneConsole(2, 1), game.world.level.grid.xy(game.world.hero.cell)
    TileView(console, game.world, Projection(Rect(0, 0, 2, 1), left + x, top + y)).draw()
    return console.scenes[0].ground.picture.pixels[..., :3].astype(int)


@pytest.mark.parametrize(("rows", "across"), [("@W.\n.B.\n.W.", True), ("@..\nWBW\n...", False)])
def test_a_bridges_planks_lie_across_the_way_over_it(rows, across):
    pixels = ground_at(tiled(rows, "class=warden"), 1, 1)
    down, along = (abs(np.diff(pixels, axis=axis)).sum() for axis in (0, 1))
    assert (along > down) == across


def test_a_fixture_that_stands_free_has_floor_around_it():
    crystal, floor = (
        ground_at(tiled(f"@....\n..{sign}..\n.....", "class=warden"), 2, 1) for sign in "C."
    )
    assert np.array_equal(crystal[:2], floor[:2])
    assert not np.array_equal(crystal, floor)


def test_an_arrow_at_the_edge_hides_nobody():
    game = tiled(".....\n@..g.\n....g", "class=lamplighter")
    grid, console = game.world.level.grid, SceneConsole(8, 3)
    x, y = grid.xy(game.world.hero.cell)
    view = TileView(console, game.world, Projection(Rect(0, 0, 8, 3), x, y - 1))
    view.draw()
    assert view.edge_towards(grid.cell(x + 4, y + 1)) == (x + 3, y + 1)
    assert view.edge_towards(grid.cell(x + 4, y)) in [(x + 3, y - 1), (x + 3, y + 1)]


def test_a_kept_sidebar_is_the_one_that_would_have_been_drawn():
    game = tiled("@...g", "class=warden")
    app = game.driver.app
    app.settings.animation = "normal"
    list(frames(app))
    for step in ("move e", "keys f3", "keys x right", "keys escape", "move e"):
        game.run(step, settle=False)
        for _ in range(3):
            app.draw_frame(kept := SceneConsole(*app.size))
        buttons = app.stack.buttons
        app.panels = type(app.panels)()
        app.draw_frame(fresh := SceneConsole(*app.size))
        assert np.array_equal(kept.rgba, fresh.rgba)
        assert buttons == app.stack.buttons


def test_a_broken_sprite_stops_a_new_game_but_not_one_under_way(home):
    (folder := home.mods / "art" / "sprites").mkdir(parents=True)
    (folder / "monsters.txt").write_text("== goblin\nk?\n", "utf-8")
    with pytest.raises(InputError, match=r"monsters\.txt:2: '\?' is not one of the inks"):
        App(home).modded()
    content = new_run_content(home)
    assert Art(content).monster(content.monsters["goblin"]).icon.height > 8


def test_a_mark_under_the_hero_is_framed_over_the_hero():
    game = tiled("@c.", "invulnerable\nc = goblin_cooper hunting")
    before = (map_pixels(game)[..., :3] == MARK).all(axis=2)
    game.run("wait until marked 0,0 within 9")
    red = (map_pixels(game)[..., :3] == MARK).all(axis=2)
    rows, columns = np.nonzero(red & ~before)
    assert red[rows.min() : rows.max() + 1, columns.min()].all()
