"""The log's wording is tested here, against `sentences.toml`, so that scenarios need not."""

import tomllib
from pathlib import Path
from typing import get_args

import pytest
from msgspec import structs

from roguelike.describe.events import text_of
from roguelike.model import events
from roguelike.model.actor import HERO_ID
from roguelike.model.item import Item
from roguelike.scenario.transcript import EVENT_TYPES

SENTENCES = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text("utf-8"))
SILENT = [
    "flew",
    "spread",
    "struck",
    "entered_shop",
    "moved",
    "machinery_moved",
    "greeted",
    "came_out",
]
IDS = {
    "item", "was", "thing", "other", "door", "terrain", "trap", "gas", "into", "ability", "status",
    "talent", "perk", "usual", "region", "omen", "side", "lamp", "path", "relic", "feat", "piece",
}  # fmt: skip
USUAL = {"item": "torch", "amount": 3, "price": 20}


def example(content, name, given, view="hero"):
    """The event as the hero, an enemy or an unseen enemy would raise it. Other fields are None."""
    hero = events.ActorRef(HERO_ID, content.monsters["hero"], 0, "hero", True)
    goblin = events.ActorRef(
        HERO_ID + 1, content.monsters["goblin"], 1, "dungeon", view != "unseen"
    )
    actor, target = (hero, goblin) if view == "hero" else (goblin, hero)
    values = {"actor": actor, "target": target, "noticed": view != "unseen"}
    for key, value in (USUAL | given).items():
        if key == "phase":
            values[key] = content.monsters[value].phases[0]
        elif key in IDS:
            values[key] = next(table[value] for table in content.tables.values() if value in table)
        else:
            values[key] = value
    values["item"] = Item.new(values["item"])
    values["item"].fuel = given.get("fuel", values["item"].fuel)
    values["item"].bonus = given.get("bonus", 0)
    event = EVENT_TYPES[name]
    return event(*(values.get(field.name) for field in structs.fields(event)))


@pytest.mark.parametrize(
    ("name", "case"), [(name, case) for name, cases in SENTENCES.items() for case in cases]
)
def test_the_sentence(content, name, case):
    given = case.get("given", {})
    wanted = {view: text for view, text in case.items() if view != "given"}
    assert {view: text_of(example(content, name, given, view)) for view in wanted} == wanted
    assert wanted.keys() & {"hero", "enemy"}
    if issubclass(EVENT_TYPES[name], events.ActorEvent | events.CellEvent):
        assert "unseen" in wanted, "say what is told when the hero cannot see it"


@pytest.mark.parametrize("name", SILENT)
def test_nothing_is_said(content, name):
    assert not text_of(example(content, name, {}))


def test_every_event_has_a_sentence_or_is_listed_as_silent():
    told = [name for name, cases in SENTENCES.items() if any(map(is_told, cases))]
    assert sorted([*told, *SILENT]) == sorted(EVENT_TYPES)


def is_told(case):
    return case.get("hero") or case.get("enemy")


@pytest.mark.parametrize(
    ("name", "key", "words"),
    [
        ("refused", "reason", events.Reason),
        ("damaged", "injury", events.Injury),
        ("level_entered", "way", events.Way),
        ("stole", "what", events.Loot),
    ],
)
def test_every_variety_is_covered(name, key, words):
    assert {case["given"][key] for case in SENTENCES[name]} == set(get_args(words))
