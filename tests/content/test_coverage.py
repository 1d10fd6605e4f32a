"""Every effect, ability, rune, status, talent and path has a scenario that puts it to use."""

from pathlib import Path
from typing import get_args

import pytest

from roguelike.content.effects import Effect
from roguelike.content.loading import standard_content
from roguelike.maps.reading import read_map
from roguelike.model import actor
from roguelike.rules import abilities
from roguelike.rules.effects import dispatch
from roguelike.scenario.runner import new_driver, run_step
from roguelike.scenario.script import parse_scenario

SCENARIOS = Path(__file__).parent.parent / "scenarios"
SUBJECTS = {
    "relics": standard_content().relics,
    "effects": {effect.__struct_config__.tag: effect for effect in get_args(Effect)},
    **{
        table: standard_content().tables[table]
        for table in ("abilities", "perks", "runes", "statuses", "talents", "paths")
    },
}


@pytest.fixture
def exercised(monkeypatch):
    """The effects that run, the abilities that land, and all that any actor has traits from."""
    seen = set()

    def spy(function, subjects):
        def spying(*arguments):
            seen.update(subjects(*arguments))
            return function(*arguments)

        return spying

    for effect, handler in dispatch._HANDLERS.items():
        monkeypatch.setitem(dispatch._HANDLERS, effect, spy(handler, lambda e, _: [type(e)]))
    monkeypatch.setattr(abilities, "_land", spy(abilities._land, lambda _w, _a, used, *_: [used]))
    monkeypatch.setattr(actor, "summed", spy(actor.summed, dict))
    return seen


def play_once(path):
    scenario = parse_scenario(read_map(path, standard_content()))
    driver = new_driver(scenario, next(scenario.cases()))
    for step in scenario.steps:
        if step.action:  # Whether its expectations hold is the scenario's own test.
            list(run_step(driver, step))


@pytest.mark.parametrize(
    ("folder", "name"), [(folder, name) for folder, names in SUBJECTS.items() for name in names]
)
def test_it_has_a_scenario_that_exercises_it(folder, name, exercised):
    path = SCENARIOS / folder / f"{name}.scenario"
    assert path.exists(), f"write tests/scenarios/{folder}/{path.name}"
    play_once(path)
    assert SUBJECTS[folder][name] in exercised, f"the first run of {path.name} never uses it"


def test_what_is_only_carried_or_known_does_not_count(content, exercised, tmp_path):
    path = tmp_path / "idle.scenario"
    path.write_text(
        "-- map --\n@\n-- legend --\n@ = hero talent=stamp\n-- script --\n"
        "give sword rune=embers\ngive haste_potion\nwait\nexpect alive @\n"
    )
    play_once(path)
    assert exercised == {content.monsters["hero"], content.talents["stamp"]}
