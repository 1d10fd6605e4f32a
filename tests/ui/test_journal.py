"""The reference screens: what they say, what they keep back, and how they are worked."""

import pytest

from roguelike.describe.hero import stat_breakdown, summary
from roguelike.engine.input import Click
from roguelike.rules import odds
from roguelike.scenario import Playtest
from roguelike.ui.states.journal import PAGES

ROOM = """
items: unknown
-- map --
###########
#@!..>S#x.#
#...g..#..#
###########
-- legend --
@ = hero class=lamplighter
S = shop
! = haste_potion
g = goblin hp=1 asleep
x = {hidden}
"""
SIZES = [(80, 28), (320, 90)]


def room(hidden="floor", size=SIZES[0]):
    game = Playtest(ROOM.format(hidden=hidden))
    game.driver.app.size = size
    return game


def click(game, text):
    rows = game.screen.splitlines()
    x, y = next((row.index(text), y) for y, row in enumerate(rows) if text in row)
    game.driver.app.stack.input(Click(x, y))
    game.driver.settle()


def every_frame(game):
    frames = []
    game.run("keys @")
    for _ in PAGES:
        for _ in range(26):
            frames.append(game.driver.draw().rgb.tobytes())
            game.run("keys down")
        game.run("keys tab")
    return frames


def test_nothing_hidden_shows():
    plain, other = room(), room("jackal asleep, sword")
    unknown = other.world.unknown
    lying = other.world.content.items["haste_potion"]
    kinds = [kind for kind in unknown if kind.family is lying.family]
    looks = [unknown[kind] for kind in kinds]
    unknown.update(zip(kinds, looks[1:] + looks[:1], strict=True))
    for pile in other.world.level.items.values():  # Another kind now has the look that lies here.
        if pile[0].kind is lying:
            pile[0].kind = kinds[kinds.index(lying) - 1]
    other.run("wait")
    plain.run("wait")
    frames = every_frame(plain)
    assert len(set(frames)) > 30
    assert every_frame(other) == frames


@pytest.mark.parametrize("size", SIZES)
def test_the_mouse_reaches_every_page_and_leaves(size):
    game = room(size=size)
    game.run("keys m")
    for name, label in PAGES.items():
        click(game, f" {label} ")
        game.run(f"expect stack play {name}")
    click(game, "Esc back")
    game.run("expect stack title play")


def test_discoveries_give_a_look_only_once_it_is_known():
    game = room()
    look = game.world.unknown[game.world.content.items["haste_potion"]].name
    game.run("keys D", 'expect screen "POTIONS: 2 OF"', f'expect not screen "{look.split()[0]}"')
    game.run("keys escape", "move e", "get", "use haste_potion", "keys D")
    click(game, "Potion of haste")
    game.run('expect screen "POTIONS: 3 OF"', f'expect screen "{look.split()[0]}"')


def test_the_bestiary_counts_kills_and_gives_the_odds_now():
    game = room()
    goblin = game.world.content.monsters["goblin"]
    game.run("keys tab until not alive g within 9", "keys E", 'expect screen "1 slain"')
    hit = goblin.accuracy - game.world.hero.traits.dodge
    game.run(f'expect screen "It hits {hit}%"', f'expect screen "Health {goblin.hp}"')
    game.run("keys escape", "give evasion_ring", "use evasion_ring", "keys E")
    game.run(f'expect not screen "It hits {hit}%"')


def test_the_sheet_adds_up():
    game = room()
    game.run("give sword bonus=2", "use sword", "give anchor_ring bonus=2", "use anchor_ring")
    world, [goblin] = game.world, game.world.level.monsters
    goblin.mind = type(goblin.mind).HUNTING
    assert f"Accuracy: {odds.hit_chance(world.hero, goblin)}," in summary(world)
    [line] = [line for line in stat_breakdown(world.hero).splitlines() if line.startswith("Armour")]
    shares = [int(share.split()[-1]) for share in line.partition(": ")[2].split(", ")]
    assert len(shares) == 2
    assert sum(shares) == odds.armour(world.hero)


def test_messages_are_searched_by_key_or_by_mouse():
    game = room()
    game.run("drop hardtack", "drop spark_wand", "keys m /", 'type "HARD"')
    game.run('expect screen "You drop"', 'expect not screen "You drop a wand"')
    game.run('type "m"', 'expect screen "No such message"', "keys escape")
    click(game, "Search:")
    for letter in "wand":
        click(game, f" {letter}  ")
    click(game, "Done")
    game.run('expect screen "You drop a wand"', 'expect not screen "hardtack"')


def test_the_map_shows_other_depths_and_travels_to_a_mark():
    game = room()
    game.run("keys tab until not alive g within 9", "travel 5,1", "descend", "keys M")
    game.run('expect screen "Depth 2"', "keys pageup", 'expect screen "Depth 1"')
    game.run('expect screen "Stairway down, a"', "keys down down enter")
    game.run("expect depth = 1", "expect stack play shop")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("side", [3, 45, 77, 300])
def test_a_level_of_any_size_fits(size, side):
    rows = ["@" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + ">"]
    game = Playtest("\n".join(rows))
    game.driver.app.size = size
    game.run("reveal", "keys M")
    body = game.driver.app.stack.states[-1].body(game.driver.app)
    picture = "".join(game.screen.splitlines()[body.y : body.y + body.height])
    assert picture.count("@") == picture.count(">") == 1
