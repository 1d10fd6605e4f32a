"""The bot's gear follows its build, and it makes use of the smith."""

import pytest

from roguelike.api import Game
from roguelike.bot import downtime, outfit, shopping
from roguelike.bot.gear_values import values_for
from roguelike.bot.observation import Observation
from roguelike.model.item import Item
from roguelike.scenario import Playtest


def game_of(hero, *script):
    game = Playtest(f"-- map --\n@S\n-- legend --\n@ = hero {hero}\nS = smithy")
    game.run(*script)
    return game


def lead_of(hero, one, other):
    """How much better the first item seems than the second."""
    world = game_of(hero, "wait").world
    strength, items = values_for(world.hero).strength, world.content.items
    return strength(Item(items[one], bonus=2)) - strength(Item(items[other], bonus=2))


def settle(game, decide):
    for _ in range(20):
        if not (command := decide(Observation(Game.around(game.driver.control).observe().world))):
            return
        game.driver.control.play(command)
    raise AssertionError("it never settles")


@pytest.mark.parametrize(
    ("build", "suits", "other"),
    [
        ("class=prowler path=cutthroat", "sooty_cloak", "kiln_plate"),
        ("class=prowler path=cutthroat", "cosh", "maul"),
        ("talent=venom", "obsidian_knife", "bell_clapper"),
        ("class=prowler path=poacher", "longbow", "mail_shirt"),
        ("talent=wandwright", "lightning_staff", "mail_shirt"),
    ],
)
def test_a_build_leans_to_what_suits_it(build, suits, other):
    assert lead_of(build, suits, other) > lead_of("", suits, other) + 0.02


def test_an_ambusher_prefers_soot_to_plate_and_nobody_else_does():
    assert lead_of("class=prowler path=cutthroat", "sooty_cloak", "kiln_plate") > 0
    assert lead_of("class=warden", "sooty_cloak", "kiln_plate") < 0


def test_it_keeps_a_better_find_for_the_smith_and_then_wields_it():
    game = game_of("gold=150", "give cudgel bonus=7", "use cudgel", "give scythe")
    settle(game, downtime.improve)
    game.run("expect carrying cudgel worn")
    settle(game, lambda obs: shopping.trade_with(obs, obs.here + 1))
    settle(game, downtime.improve)
    game.run("expect event enchanted @ scythe 5", "expect carrying scythe worn")


def test_a_scroll_goes_to_a_threshold_that_is_near():
    game = game_of(
        "", "give sword bonus=8", "use sword", "give evasion_ring bonus=2", "use evasion_ring"
    )
    hero = game.world.hero
    gains = [outfit.gain_from_enchanting(values_for(hero), hero.pack, item) for item in hero.pack]
    assert gains[1] > gains[0] > 0


def test_a_caster_enchants_a_staff():
    script = "give sword bonus=8", "use sword", "give cinder_staff", "give enchanting_scroll"
    game = game_of("talent=wandwright", *script)
    settle(game, lambda obs: downtime.choose(obs) or downtime.improve(obs))
    game.run("expect event enchanted @ cinder_staff 1")


def test_it_settles_on_two_rings_among_twins():
    rings = ["give evasion_ring bonus=2"] * 2 + ["give anchor_ring", "give wick_ring"]
    game = game_of("", *rings)
    settle(game, downtime.improve)
    worn = [item.kind.id for item in game.world.hero.pack if item.worn]
    assert worn == ["evasion_ring", "anchor_ring"]
