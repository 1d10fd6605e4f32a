"""The last act as a whole: saves, falls, mods and adventures."""

from itertools import islice

import pytest

from roguelike.base.errors import InputError
from roguelike.bot import games
from roguelike.content.effects import Fall
from roguelike.loop.game import Bookmark, Game
from roguelike.loop.new_game import new_world
from roguelike.loop.travel import change_level
from roguelike.model import events
from roguelike.model.codec import decode, encode
from roguelike.model.commands import WAIT, Get
from roguelike.model.item import Item
from roguelike.model.world import Trigger
from roguelike.rules import ember
from roguelike.scenario import Playtest
from roguelike.storage.changed_content import disguisable, fit_to_content
from roguelike.storage.mods import players_content
from roguelike.storage.validation import check_world


def homeward(content, seed, level):
    world = new_world(content, seed)
    world.hero.invulnerable, world.deepest = True, content.deepest
    change_level(world, "1")
    world.level.lamps_granted = 3
    ember.take(world, Item.new(content.items["first_ember"]))
    change_level(world, level)
    return world


def at_the_prize(content):
    """On the last depth, over what lies at its far end."""
    world = new_world(content, 1, depth=content.deepest)
    level, world.hero.invulnerable = world.level, True
    level.move(world.hero, next(c for c, pile in level.items.items() if pile[-1].kind.wins))
    return world


def slay_all(world):
    for monster in list(world.level.monsters):
        world.level.dismiss(monster)


def reloaded(game, content):
    bookmark = decode(encode(game.bookmark()), Bookmark, content)
    check_world(bookmark.world)
    fit_to_content(bookmark.world, disguisable(content))
    return Game.resume(bookmark)


@pytest.mark.parametrize("seed", [1, 2])
def test_saving_at_any_moment_of_the_climb_and_the_homecoming_changes_nothing(content, seed):
    plain, saved = (Game(homeward(content, seed, "undercroft climb")) for _ in range(2))
    pauses = set()
    for command in islice(games.commands(plain), 1000):
        plain.play(command)
        saved.submit(command)
        while saved.busy:
            if saved.world.level.depth == 0 or type(saved.paused_at) not in pauses:
                pauses.add(type(saved.paused_at))
                saved = reloaded(saved, content)
            saved.advance()
        if not saved.world.ending:
            saved = reloaded(saved, content)
    assert plain.world.ending.won
    assert {events.HearthLit, events.CameOut, events.TownWoke} <= pauses
    assert encode(saved.world) == encode(plain.world)


@pytest.mark.parametrize(("level", "lands_on"), [("undercroft climb",) * 2, ("0", "1")])
def test_a_fall_does_not_lose_the_way_home(content, level, lands_on):
    game = Game(world := homeward(content, 3, level))
    drop = next(e for e in content.terrain["chasm"].on_enter if isinstance(e, Fall))
    world.triggers.append(Trigger((drop,), content.terrain["chasm"], world.hero.cell))
    game.play(WAIT)
    assert any(isinstance(event, events.Fell) for event in game.events)
    assert (world.level.id, bool(world.hero.ember)) == (lands_on, True)
    assert games.play_out(game).outcome == "won"


@pytest.mark.parametrize("outrun", [False, True])
def test_a_robbed_miser_follows_to_the_town_and_cannot_stop_the_hearth(content, outrun):
    game = Game(world := at_the_prize(content))
    (miser,) = [monster for monster in world.level.monsters if monster.kind.boss]
    game.play(Get())
    while world.level.depth:
        for monster in [each for each in world.level.monsters if each is not miser]:
            world.level.dismiss(monster)
        level = world.level
        if (stairs := level.stairs(-1)) != world.hero.cell:
            level.move(world.hero, stairs)
        change_level(world, level.place.up if level.place.climb else "kiln climb")
        if outrun and world.level.depth:
            continue
        for _ in range(1000):
            if miser not in world.level.monsters:
                game.play(WAIT)
        assert miser in world.level.monsters, world.level.id
    miser.invulnerable = True
    (hearth,) = world.level.grid.cells_where(world.level.terrain.where("hearth"))
    list(ember.light_hearth(world, hearth))
    assert world.ending.won


def test_the_bot_makes_room_for_the_ember(content):
    game = Game(world := at_the_prize(content))
    slay_all(world)
    while world.hero.has_room_for(dagger := Item.new(content.items["dagger"])):
        world.hero.receive(dagger)
    for command in islice(games.commands(game), 2000):
        game.play(command)
        if world.hero.ember:
            break
    assert world.hero.ember


@pytest.mark.parametrize(
    "crown", ['like = "first_ember"', 'glyph = "c"\ncolour = [9, 9, 9]\nwins = true']
)
def test_a_mods_prize_still_wins_when_it_is_picked_up(home, write_mod, crown):
    write_mod(home.mods, {"items.toml": f"[crown]\n{crown}"})
    content = players_content()
    game = Game(world := at_the_prize(content))
    slay_all(world)
    game.play(Get())
    game.play(Get())
    assert (world.ending.won, world.ending.cause) == (True, "the crown")


@pytest.mark.parametrize(
    "files",
    [
        {"regions.toml": '[town]\ngenerators = ["caves"]'},
        {"terrain.toml": "[hearth]\nhearth = false"},
        {"items.toml": "[first_ember]\nhomeward = false"},
    ],
)
def test_the_ember_wins_at_once_if_a_mod_leaves_no_way_home(home, write_mod, files):
    write_mod(home.mods, files)
    game = Game(world := at_the_prize(players_content()))
    slay_all(world)
    game.play(Get())
    assert world.ending.won


def test_a_mods_price_does_not_let_it_be_sold(home, write_mod):
    write_mod(home.mods, {"items.toml": "[first_ember]\nprice = 900"})
    game = Playtest("gloom: on\n-- map --\n@S\n-- legend --\nS = shop")
    game.run("give first_ember", "sell first_ember at 1,0", "expect event refused wont_part")


def test_a_mods_deeper_region_is_climbed_too(home, write_mod):
    write_mod(home.mods, {"regions.toml": '[abyss]\nlike = "kiln"\ndepths = [21, 21]\narena = ""'})
    game = Game(world := at_the_prize(players_content()))
    world.barren = True
    slay_all(world)
    assert games.play_out(game).outcome == "won"
    assert {"abyss climb", "kiln climb", "undercroft climb"} <= world.left_levels.keys()


@pytest.mark.parametrize(("key", "rises"), [("", "="), ("gloom = true", ">")])
def test_an_adventure_has_the_gloom_if_it_asks_and_never_a_climb(home, write_mod, key, rises):
    files = {
        "mod.toml": f'name = "Cave"\nversion = "1"\n[adventure]\nstart = "a"\n{key}',
        "levels/a.map": "light: dark\n-- map --\n@E\n-- legend --\nE = first_ember",
    }
    write_mod(home.mods / "cave", files)
    game = Playtest("start: adventure cave\n-- script --")
    game.run("use torch", "wait 20", f"expect gloom {rises} 0", "move e", "get", "expect won")


@pytest.mark.parametrize("line", ["wins = false", "fuel = 0"])
def test_a_mod_that_spoils_the_ember_is_told_its_own_line(home, write_mod, line):
    write_mod(home.mods, {"items.toml": f"[first_ember]\n{line}"})
    with pytest.raises(InputError, match=r"items\.toml:2: .*set homeward = false"):
        players_content()
