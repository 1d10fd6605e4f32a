"""Every definition has its words, and so a mod's will."""

from copy import copy
from typing import get_args

import pytest

from roguelike.content import traits as vocabulary
from roguelike.content.effects import BaseEffect
from roguelike.content.loading import standard_content
from roguelike.describe import effects, items, monsters, traits
from roguelike.engine.font import load_font
from roguelike.model.item import Item
from roguelike.scenario import Playtest

CONTENT = standard_content()


def test_a_new_effect_is_described_by_its_name_and_keys():
    class Enrich(BaseEffect, frozen=True):
        gold: int
        item: object = None

    assert effects.effect_text(Enrich(25), "you") == "enriches (gold 25)"
    assert effects.effect_text(Enrich(0, CONTENT.items["dart"]), "you") == "enriches (item dart)"
    assert effects.effect_text(Enrich(0), "you") == "enriches"


def test_every_trait_and_style_has_words():
    worded = {*traits.NUMBERS, *traits.FLAGS, *traits.TRIGGERS}
    assert worded | {"styles", "immune", "at_home", "abilities"} == set(vocabulary.KEYS)
    assert set(traits.STYLES) == set(get_args(vocabulary.Style))


@pytest.mark.parametrize(
    ("table", "describe"),
    [
        ("items", lambda kind: items.item_about(Item.new(kind), Playtest("@").world.hero)),
        ("monsters", monsters.kind_about),
        ("abilities", traits.ability_about),
        ("statuses", traits.status_about),
        ("runes", traits.rune_about),
        ("talents", traits.talent_about),
    ],
)
def test_everything_is_described_in_letters_that_the_font_has(table, describe):
    font = load_font(16)
    for kind in CONTENT.tables[table].values():
        text = describe(kind)
        assert kind.about in text
        assert not any(slip in text for slip in ("{", "None", " .", "..", "<", "\n\n")), text
        assert all(ord(letter) in font for letter in set(text) - {"\n"}), text


def test_an_enchantment_is_described_as_it_turns_out():
    game = Playtest("@")
    game.run("give maul", "use maul", "give enchanting_scroll")
    about = items.item_about(game.world.hero.pack[0])
    promised = about.partition("If enchanted: damage ")[2].split()[2].rstrip(",")
    assert f"Damage {promised} " not in game.screen
    game.run("use enchanting_scroll", "keys a")
    assert f"Damage {promised} " in game.screen


def test_a_fact_is_given_once_and_flavour_hides_none():
    burst = CONTENT.items["fire_flask"]
    radius = burst.shatters[0].radius

    def described(about):
        kind = copy(burst)
        object.__setattr__(kind, "about", about)
        return items.item_about(Item(kind)).lower()

    covered = described(f"It sets fire to all within {radius} cells.")
    assert ("radius" in covered, covered.count("damage"), covered.count("fire")) == (False, 1, 1)
    assert f"radius {radius}" in described("It sets fire to all within 99 cells.")
    flavour = described("Grandmother's recipe.")
    assert [flavour.count(word) for word in ("radius", "damage", "fire")] == [1, 1, 1]
    assert traits.ability_about(CONTENT.abilities["flare"]).count("blind") == 1
