"""A full pack, and whatever falls on the Ember, never keep anyone from it."""

from itertools import islice

from roguelike.bot import games
from roguelike.loop.game import Game
from roguelike.model.codec import decode, encode
from roguelike.model.world import World
from roguelike.scenario import Playtest


def full_pack_and_a_buried_ember():
    game = Playtest("-- map --\n#@...E#\n-- legend --\nE = first_ember, spark_wand")
    game.run(*["give dagger"] * 26)
    game.world.barren = False  # As in `--map` play, where with no stairs up it wins at once.
    return game.world


def test_the_bot_takes_the_ember_with_a_full_pack():
    game = Game(full_pack_and_a_buried_ember())
    for command in islice(games.commands(game), 60):
        game.play(command)
    assert game.world.ending.won


def test_a_save_with_the_ember_under_a_wand_opens_with_it_on_top(content):
    world = full_pack_and_a_buried_ember()
    (pile,) = world.level.items.values()
    pile.sort(key=lambda item: not item.kind.wins)
    (loaded,) = decode(encode(world), World, content).level.items.values()
    assert [item.kind.id for item in loaded] == ["spark_wand", "first_ember"]
