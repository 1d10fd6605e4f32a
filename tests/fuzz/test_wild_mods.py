# ruff: noqa: E501
"""The smallest mods that once hung or crashed the game."""

import pytest
from fuzz.harness import patience

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.content.loading import load_content
from roguelike.loop.game import Game
from roguelike.loop.new_game import new_world, world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.codec import decode, encode
from roguelike.model.commands import STEPS, WAIT
from roguelike.model.world import World

BLAST = '{ do = "blast", radius = 20, colour = [0, 0, 0], effects = [%s] }'
RENEWS = 'on_end = [{ do = "inflict", status = "stuck", turns = %d }]'
STUCK = '[stuck]\ncolour = [0, 0, 0]\nbegins = "stick"\nends = "move"\nhelpless = true\n' + RENEWS


@pytest.fixture
def modded(tmp_path):
    def load(table, text):
        (tmp_path / f"{table}.toml").write_text(text)
        return load_content(data_folder(), [tmp_path])

    with patience(20):
        yield load


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        ("regions", "[kiln]\ndepths = [17, 1000000]", "depths: over the limit of 99"),
        ("regions", "[kiln]\nitems = [0, 1000000]", "items: over the limit of 200"),
        ("regions", '[kiln]\nprops = [{ terrain = "wall", count = [0, 201] }]', "props: over"),
        ("regions", '[kiln]\nlamp = "marsh_gas"', "lamp: marsh_gas is a gas"),
        ("monsters", "[rat]\ngroup = [1, 1000000]", "group: over the limit of 50"),
        ("monsters", "[rat]\ndamage = [1, 9223372036854775807]", "damage: .* at most 1000000"),
        ("monsters", "[hero]\nhelpless = true", "helpless: the hero would never act"),
        ("monsters", "[rat]\non_hit = [%s]" % (BLAST % BLAST % '{ do = "ignite" }'), "on_hit: .*multiply"),
        ("items", "[dagger]\nhelpless = true", "helpless: the hero would never act"),
        ("statuses", STUCK % 101, "on_end: nobody may be helpless for over 100"),
        ("terrain", "[floor]\ntime = 1000000", "time: .* at most 1000"),
        ("terrain", "[rock]\nwalkable = true", "walkable: this is what keeps"),
    ],
)  # fmt: skip
def test_a_mod_that_could_not_be_played_is_refused(modded, table, text, cause):
    with pytest.raises(InputError, match=rf"{table}\.toml:\d: \[\w+\] {cause}"):
        modded(table, text)


def test_a_region_with_no_usable_level_is_named(modded):
    content = modded("regions", "[kiln]\nsupplies = [%s]" % ('"torch", ' * 2200))
    with pytest.raises(InputError, match=r"regions\.toml:1: \[kiln\] gave no usable depth 17"):
        new_world(content, 1, depth=17)


@pytest.mark.parametrize(
    ("table", "text", "legend"),
    [
        ("monsters", '[rat]\non_death = [{ do = "summon", monster = "rat", effects = [{ do = "kill" }] }]\non_turn = [{ do = "kill" }]', "x = rat"),
        ("terrain", '[floor]\non_enter = [{ do = "teleport" }]', "x = floor"),
        ("terrain", '[marsh_gas]\nexplodes = [{ do = "release", gas = "marsh_gas", amount = 500 }, { do = "ignite" }]', "x = marsh_gas, torch lit"),
        ("terrain", '[floor]\non_enter = [{ do = "fall", damage = [0, 0] }]', "x = floor"),
        ("statuses", STUCK % 100, "x = floor\n@ = hero status=stuck:2"),
        ("monsters", '[rat]\non_hit = [{ do = "self", effects = [{ do = "quicken", time = 1000 }] }]\ndamage = [0, 0]', "x = rat hunting\n@ = hero invulnerable"),
        ("monsters", '[hero]\non_turn = [{ do = "toughen", amount = 1000000 }]', "x = floor\n@ = hero hp=1000000000"),
    ],
    ids=["summons", "teleports", "explodes", "falls", "renews", "quickens", "outgrows"],
)  # fmt: skip
def test_an_endless_chain_gives_the_hero_their_turn_and_still_saves(modded, table, text, legend):
    content = modded(table, text)
    game = Game(world_of_map(parse_map(f"-- map --\n@..x\n-- legend --\n{legend}", "", content), 1))
    for command in (STEPS["e"], WAIT):
        game.play(command)
    assert game.world.hero.actions >= 2 or game.world.ending
    assert decode(encode(game.world), World, content).tick == game.world.tick
