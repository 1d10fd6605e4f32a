"""Hovering, and the smallest window."""

from string import ascii_lowercase

from roguelike.engine.input import Click, Hover
from roguelike.scenario import Playtest

POND = "-- map --\n@.~..g\n-- legend --\ng = goblin hunting hp=500"


def point(game, x, y, make=Hover):
    app, grid = game.driver.app, game.world.level.grid
    game.driver.draw()
    app.stack.input(make(*app.camera.to_screen(grid, game.driver.cell((x, y)), app.size)))


def test_the_forecast_follows_the_pointer():
    game = Playtest(POND)
    game.run("give maul", "use maul")
    assert "if you wait: 1 turn" in game.screen
    point(game, 2, 0)
    assert (
        f"if you step there: {game.world.content.terrain['shallow_water'].time / 100:g}"
        in game.screen
    )
    point(game, 4, 0)
    assert f"if you strike: {game.world.hero.pack[0].kind.time / 100:g}" in game.screen


def test_a_right_click_or_enter_opens_what_is_pointed_at():
    game = Playtest(POND)
    point(game, 5, 0, lambda x, y: Click(x, y, right=True))
    game.run("expect stack play details", 'expect screen "Health 500/500"', "keys escape")
    point(game, 2, 0)
    game.run("keys enter", "expect stack play details", 'expect screen "A step takes"')


def test_a_full_pack_can_be_reached_in_the_smallest_window():
    game = Playtest("@")
    game.driver.app.size = (80, 28)
    game.run(*(f"give sword bonus={n}" for n in range(1, 27)), "keys i")
    assert "+26 sword" not in game.screen
    game.run("keys end")
    assert "z ) +26 sword" in game.screen
    assert [item.letter for item in game.world.hero.pack] == list(ascii_lowercase)


def test_a_wind_up_is_not_crowded_out_of_the_smallest_window():
    legend = "@ = hero class=lamplighter invulnerable\nK = kiln_knight hunting"
    legend += "\ng = goblin asleep speed=1"
    game = Playtest(f"-- map --\nggg\ng@K\n-- legend --\n{legend}")
    game.driver.app.size = (80, 28)
    game.run("wait", "keys x")
    assert "winding up a sweep" in game.screen
    assert "You hit" in game.screen
