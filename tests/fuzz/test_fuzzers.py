"""A short run of each fuzzer. `python tools/fuzz` runs them for longer."""

import sys
from collections import Counter
from random import Random

import pytest
from fuzz.confinement import StrayWrite, confined
from fuzz.fuzzers import FUZZERS
from fuzz.harness import Case, Hang, fuzz, patience
from fuzz.limits import LIMITS, try_limit

from roguelike.ui.states.inventory import Inventory

READERS = {
    "maps": 60, "scenarios": 100, "mods": 5, "saves": 30, "recordings": 30, "settings": 6,
    "scores": 8, "record": 8, "events": 20, "people": 8, "quests": 8, "sides": 6, "adventures": 8,
    "zips": 40, "sprites": 6, "music": 15, "drafts": 12, "recent": 4, "mod_choices": 5,
    "actions": 50,
}  # fmt: skip
QUICK_LIMITS = (
    "nested", "entities", "waits", "holds", "items", "alarms", "piles", "path", "notes", "rate",
    "rests", "effects",
)  # fmt: skip


def clean_run(name, inputs):
    found = fuzz(FUZZERS[name][0], 0, inputs)
    assert not found.faults, "\n".join(found.traces.values())
    return found.tally


def test_random_input_to_the_game_and_the_editor():
    assert {"play", "editor", "inventory", "targeting"} <= set(clean_run("screens", 1500))


def test_a_save_loads_whatever_befalls_its_tail():
    assert "shortened" in clean_run("tails", 30)


def test_a_bot_game_keeps_the_invariants():
    assert clean_run("games", 1).total() == 1


def test_random_lines_in_text_mode():
    assert clean_run("lines", 400)["line"] >= 400


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_works_or_is_refused_by_name(name):
    assert set(clean_run(name, READERS[name])) == {"worked", "refused"}


@pytest.mark.parametrize(
    "limit", [each for each in LIMITS if each.file.startswith(QUICK_LIMITS)], ids=lambda x: x.file
)
def test_limits(limit, tmp_path):
    try_limit(Case(0, Random(0), tmp_path, Counter(), Counter()), limit)


def test_random_answers_to_text_modes_menus():
    assert clean_run("menus", 80)["line"] >= 80


def test_a_write_outside_the_folder_is_stopped(tmp_path):
    (tmp_path / "home").mkdir()
    with pytest.raises(StrayWrite), confined(tmp_path / "home"):
        (tmp_path / "home" / ".." / "stray").touch()
    assert not (tmp_path / "stray").exists()


def test_a_screen_that_cannot_be_left_is_found(monkeypatch):
    monkeypatch.setattr(Inventory, "input", lambda *_: None)
    assert "is stuck in" in "".join(fuzz(FUZZERS["screens"][0], 1, 600).traces.values())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot time the processor")
def test_a_hang_is_found():
    with pytest.raises(Hang), patience(0.01):
        while True:
            pass
