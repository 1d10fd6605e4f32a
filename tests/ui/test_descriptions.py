"""Every definition has its words, and so a mod's will."""

import re
from copy import copy
from typing import get_args

import pytest

from roguelike.base.grammar import lines
from roguelike.content import traits as vocabulary
from roguelike.content.loading import standard_content
from roguelike.describe import glossary, items, monsters, offers, statuses, terrain, traits
from roguelike.engine.font import console_text, load_font
from roguelike.model.item import Item
from roguelike.scenario import Playtest
from roguelike.ui import theme

CONTENT = standard_content()


def test_every_trait_and_style_has_words():
    worded = {*traits.NUMBERS, *traits.FLAGS, *traits.TRIGGERS}
    assert worded | {"styles", "immune", "at_home", "abilities"} == set(vocabulary.KEYS)
    assert set(traits.STYLES) == set(get_args(vocabulary.Style))


@pytest.mark.parametrize(
    ("table", "describe"),
    [
        ("items", lambda kind: items.item_about(Item.new(kind), Playtest("@").world.hero)),
        ("monsters", monsters.kind_about),
        ("abilities", glossary.ability_about),
        ("statuses", statuses.status_about),
        ("runes", traits.rune_about),
        ("talents", lambda kind: lines(*offers.appraisal(Playtest("@").world, kind).values())),
        ("terrain", terrain.terrain_about),
    ],
)
def test_everything_is_described_in_letters_that_the_font_has(table, describe):
    font = load_font(16)
    for kind in CONTENT.tables[table].values():
        text = describe(kind)
        assert kind.about in text
        assert not any(slip in text for slip in ("{", "None", " .", "..", "<", "\n\n")), text
        assert not re.search(r"(?<![\d.])1 (turn|cell|charge)s", text), text
        assert all(ord(letter) in font for letter in set(text) - {"\n"}), text


def test_an_enchantment_is_described_as_it_turns_out():
    game = Playtest("@")
    game.run("give maul", "use maul", "give enchanting_scroll")
    about = items.item_about(game.world.hero.pack[0])
    promised = about.partition("If enchanted: damage ")[2].split()[2].rstrip(",")
    assert f"Damage {promised} " not in game.screen
    game.run("use enchanting_scroll", "keys a")
    assert f"Damage {promised} " in game.screen


@pytest.mark.parametrize("about", ["", "Made by two brothers.", "Armour +2. Cannot be moved."])
def test_flavour_hides_no_rule(about):
    ring = copy(CONTENT.items["anchor_ring"])
    object.__setattr__(ring, "about", about)
    assert items.item_about(Item(ring)).startswith("Armour +2.\nCannot be moved.\n")


@pytest.mark.parametrize(
    "table", ["items", "monsters", "abilities", "statuses", "runes", "talents"]
)
def test_flavour_gives_no_figure_that_could_go_stale(table):
    assert [
        kind.id for kind in CONTENT.tables[table].values() if re.search(r"\d", kind.about)
    ] == []


@pytest.mark.parametrize(
    ("name", "they", "their"), [("gammer_sift", "She", "Her"), ("goblin", "It", "Its")]
)
def test_a_monster_is_described_by_its_own_pronoun(name, they, their):
    world = Playtest(f"-- map --\n@.g\n-- legend --\ng = {name} hunting").world
    card = monsters.monster_about(world, world.level.monsters[0])
    assert f"{they} hits" in card
    assert f"{their} blow deals" in card


def test_no_person_s_rules_call_them_it():
    people = [kind for kind in CONTENT.monsters.values() if kind.pronoun != "it"]
    assert people
    for kind in people:
        rules = monsters.kind_about(kind).replace(kind.about, "")
        assert not re.search(r"\bIts?\b|\bitself\b", rules), rules


def test_the_pack_sets_an_item_s_rules_apart_from_its_flavour():
    game = Playtest("@")
    game.run("give nightcap", "keys i")
    game.run('expect screen "not yet taken up"', f"keys {game.world.hero.pack[-1].letter}")
    console = game.driver.draw()
    rows = list(enumerate(console_text(console).splitlines()))

    def colour_of(text):
        return next(tuple(console.fg[y, row.index(text)]) for y, row in rows if text in row)

    assert colour_of("Light radius") == theme.TEXT
    assert colour_of("On a kill:") == theme.GOLD
    assert colour_of(CONTENT.relics["nightcap"].about[:20]) == theme.DIM
