"""`expect event`, and the events themselves."""

import re
from typing import get_args

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.describe.events import REFUSALS
from roguelike.model.events import Reason
from roguelike.scenario import Playtest
from roguelike.scenario.transcript import EVENT_TYPES

ROOM = "-- map --\n#+@g.h\n-- legend --\ng = goblin asleep hp=1\nh = goblin asleep"


@pytest.fixture
def game():
    game = Playtest(ROOM)
    game.run("move e", "move w", "move w 2", "saveload")
    return game


@pytest.mark.parametrize(
    "words",
    [
        "died", "died g", "died g goblin", "died goblin perceived", "hit @ g ambush", "damaged g @",
        "door_opened", "DoorOpened @ door", "moved @", "refused blocked", "refused @ blocked wall",
    ],
)  # fmt: skip
def test_what_has_happened(game, words):
    game.run(f"expect event {words}")


@pytest.mark.parametrize(
    "words",
    ["missed", "died h", "died @", "died rat", "hit g", "hit @ h", "moved g", "refused locked"],
)
def test_what_has_not(game, words):
    game.run(f"expect not event {words}")


@pytest.mark.parametrize(
    ("words", "hint"), [("dyed", "'died'"), ("refused blokced", "'blocked'"), ("died torch", "")]
)
def test_a_word_that_could_never_match_is_refused(game, words, hint):
    with pytest.raises(InputError, match=f"unknown .*{hint}"):
        game.run(f"expect not event {words}")


def test_every_refusal_has_a_sentence():
    assert set(REFUSALS) == set(get_args(Reason))


def test_the_manual_lists_every_event_and_refusal():
    manual = (data_folder().parent / "docs" / "scenarios.md").read_text("utf-8")
    assert {*EVENT_TYPES, *REFUSALS} - set(re.findall(r"`(\w+)`", manual)) == set()
