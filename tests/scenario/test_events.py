"""`expect event`, and the events themselves."""

import re
from pathlib import Path
from typing import get_args

import pytest

from roguelike.base.errors import InputError
from roguelike.base.files import data_folder
from roguelike.model.events import Reason
from roguelike.scenario import Playtest
from roguelike.scenario.transcript import EVENT_TYPES

ROOM = "-- map --\n#+@g.h\n-- legend --\ng = goblin asleep hp=1\nh = goblin asleep"
SCENARIOS = Path(__file__).parents[1] / "scenarios"
# A step that passes only if the event is raised: it has no `not`, no `or` and no share of runs.
DEMAND = re.compile(r"^(?!#|.* (?:or|in) )(?:expect|.* until) event (\w+)", re.MULTILINE)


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


def test_runes_enchantments_phases_and_late_digits_are_details():
    game = Playtest("-- map --\n@C\n-- legend --\n@ = hero invulnerable\nC = cellarer hp=100")
    game.run("give sword rune=embers bonus=1", "use sword", "give whetting_scroll")
    game.run("use whetting_scroll", "expect event enchanted sword embers 2")
    game.run("expect not event enchanted sword 1", "expect not event enchanted fury")
    first, second = (phase.below for phase in game.world.content.monsters["cellarer"].phases)
    game.run(f"move e until event phase_began C {first}", f"expect not event phase_began {second}")


def test_some_scenario_fails_without_each_event():
    scripts = "\n".join(path.read_text("utf-8") for path in SCENARIOS.rglob("*.scenario"))
    assert set(EVENT_TYPES) - set(DEMAND.findall(scripts)) == {"game_modded"}


def test_a_modded_game_says_so(home):
    """No scenario file can, as it cannot install a mod."""
    home.mods.mkdir(parents=True)
    (home.mods / "monsters.toml").write_text("[goblin]\nhp = 3")
    Playtest("start: depth 1\n-- script --").run("expect event game_modded")


def test_the_manual_lists_every_event_and_refusal():
    manual = (data_folder().parent / "docs" / "scenarios.md").read_text("utf-8")
    assert {*EVENT_TYPES, *get_args(Reason)} - set(re.findall(r"`(\w+)`", manual)) == set()
