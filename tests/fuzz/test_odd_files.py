"""The smallest files that the fuzzers, or another way of saving text, once tripped on."""

import io
import json
import sys
from collections import Counter
from random import Random

import pytest
from fuzz.event_lines import PERSON
from fuzz.harness import Case
from fuzz.invariants import check_invariants
from fuzz.scratch_content import content_having
from fuzz.worlds import finish_a_run, small_world
from msgspec import structs

from roguelike.base.errors import Faults, InputError
from roguelike.content.adventures import Source
from roguelike.content.loading import standard_content
from roguelike.content.packages import DataFile
from roguelike.content.toml_files import TomlFile
from roguelike.loop.new_game import world_of_map
from roguelike.loop.people import place_people
from roguelike.maps.reading import parse_map
from roguelike.model.wiring import Quest
from roguelike.storage.mods import mods_off
from roguelike.storage.record import read_record
from roguelike.storage.settings import read_settings
from roguelike.text.terminal import Terminal
from roguelike_editor.recovery import Draft, abandoned_drafts
from roguelike_editor.state import EditorState


@pytest.mark.parametrize("name", ["../../other", "a\0b"])
def test_a_runs_name_in_the_record_is_never_a_path(tmp_path, name):
    case = Case(0, Random(0), tmp_path, Counter(), Counter())
    path = case.home.entry_of(run := finish_a_run(case))
    path.write_text(path.read_text().replace(f'"{run}"', json.dumps(name)))
    record = read_record(case.home)
    assert [entry.score.run for entry in record.entries] == [run]
    assert str(record.faults[0]).startswith(str(path))


@pytest.mark.parametrize(
    "damage",
    [
        {"width": 0},
        {"width": 5},
        {"cells": "Z".encode("utf-32-le") * 24},
        {"header": {"depths": "."}},
    ],
)
def test_a_draft_of_an_impossible_map_is_refused(damage):
    draft = Draft.of(EditorState.blank())
    draft.doc = structs.replace(draft.doc, **damage)
    with pytest.raises(InputError, match="the recovered map"):
        draft.state()


def test_an_unreadable_draft_is_named_and_kept(home, caplog):
    (path := home.data / "drafts" / "old.draft").parent.mkdir(parents=True)
    path.write_bytes(b"rubbish")
    assert not abandoned_drafts(home)
    assert caplog.messages[0].startswith(f"{path}: ") and path.exists()


def test_a_person_may_stand_by_terrain_that_is_on_the_border():
    file = Source("tom.map", f"depths: 1\nby: rock\n{PERSON}")
    with content_having(people_files={"tom": file}) as content:
        for seed in range(8):
            world = world_of_map(parse_map("-- map --\n@....\n.....\n.....", "a", content), seed)
            world.level.terrain.indexes[-1] = content.terrain_index[content.terrain["rock"]]
            place_people(world, world.level)
            assert all(world.level.is_open(each.cell) for each in world.level.monsters)


def test_a_wrong_value_in_json_is_given_its_line(home):
    home.config.mkdir(parents=True, exist_ok=True)
    home.settings.write_text('{\n"tips": true,\n"colours": "STANDARD"\n}')
    home.mod_choices.write_text('{\n"off": 7\n}')
    with pytest.raises(InputError, match=r"settings\.json:3: .*STANDARD"):
        read_settings(home.settings)
    with pytest.raises(InputError, match=r"mods\.json:2: "):
        mods_off(home)


def test_an_accent_saved_apart_from_its_letter_is_one_glyph(tmp_path):
    file = DataFile(tmp_path, 'glyph = "e\N{COMBINING ACUTE ACCENT}"'.encode())
    assert TomlFile(file, Faults()).values == {"glyph": "é"}


def test_piped_lines_may_end_in_any_way(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a\rb\r\nc\n"), newline="\n"))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    (terminal := Terminal()).attach()
    assert [terminal.read() for _ in range(3)] == ["a", "b", "c"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda world: setattr(world.hero, "path", world.hero_class.paths[0]),  # With no refresh.
        lambda world: setattr(world.level, "omen", next(iter(world.content.omens.values()))),
        lambda world: setattr(world.level, "shuts_at", 9),
        lambda world: world.hero.relics.append(world.content.items["torch"]),
        lambda world: world.quests.update(a=Quest()),
        lambda world: world.level.terrain.routes.put(world.hero.cell, False),
        lambda world: world.level.lamps_waiting.append(world.hero.cell),
    ],
)
def test_the_invariants_can_fail(spoil):
    check_invariants(world := small_world(Random(0), standard_content()))
    spoil(world)
    with pytest.raises(AssertionError):
        check_invariants(world)
