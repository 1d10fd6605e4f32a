"""Properties, links, and the events and the script."""

import random

import pytest
from editor.designer import Designer

from roguelike.engine.input import Click, Key
from roguelike.model.codec import pack
from roguelike.scenario.api import check_scenario
from roguelike_editor import links
from roguelike_editor.recovery import FORMAT
from roguelike_editor.state import EditorState

WIRED = """\
# A lever, and what it opens.
-- map --
#########
#@.K#.g.#
#...|..>#
#L.S#.g.#
####|####
-- legend --
K = elder name="Old Tom, the Elder"
S = sign text="Mind | the * Goblin."
L = lever
| = gate
g = goblin  asleep

-- events --
# He remembers 1,1.
on talk K: say K "Go to 7,2."
on enter 5,1..6,3: spawn rat at 7,1

"""
SCRIPTED = """\
-- map --
#####
#@..#
#...#
#####
-- events --
on enter 3,1: terrain 1,2 door
-- script --
move e 2
move s
expect at @ 3,2
expect terrain 1,2 door
expect map after
-- after --
#####
#...#
#+.@#
#####
"""


def test_dragging_links_and_the_same_drag_unlinks(edit):
    designer = edit(WIRED)
    designer.keys("a")
    designer.drag((1, 3), (4, 2))
    assert links.channels(designer.state.doc) == {"blue": ([(1, 3)], [(4, 2)])}
    assert designer.at(4, 4) == "gate" and "L = lever channel=blue\n" in designer.saved().decode()
    assert "•" in designer.screen
    designer.drag((4, 2), (1, 3))
    assert (designer.at(1, 3), designer.at(4, 2)) == ("lever", "gate")
    designer.keys("ctrl+z", "ctrl+z")
    assert designer.rows == WIRED.splitlines()[2:7] and designer.at(1, 3) == "lever"


def test_keys_link_a_second_gate_and_a_wall_is_refused(edit):
    designer = edit(WIRED)
    designer.keys("a", "down", "down", " ", "right", "right", "right", "up", " ")
    designer.keys("down", "down", " ", "up", "left", "left", "left", " ")
    assert sorted(links.channels(designer.state.doc)["blue"].receivers) == [(4, 2), (4, 4)]
    designer.keys(" ", "left", " ")
    assert "Drag from a lever" in designer.screen and len(designer.state.history.past) == 2


def test_a_click_edits_one_thing_and_keeps_the_glyph_that_events_name(edit):
    designer = edit(WIRED)
    designer.keys("a")
    designer.drag((3, 1))
    assert designer.top.values["name"] == "Old Tom, the Elder"
    designer.fill_in(name='Tom "Wick"', hp=3)
    changed = WIRED.replace('"Old Tom, the Elder"', '"Tom \\"Wick\\"" hp=3')
    assert designer.saved().decode() == changed


def test_properties_change_one_cell_or_all_alike_and_refuse_nonsense(edit):
    designer = edit(WIRED)
    designer.hover((6, 1))
    designer.keys("x", "down", "down", "h")
    designer.fill_in(hp=0)
    assert "hp must be" in designer.screen
    designer.fill_in(hp="2, lava")
    assert "hp must be one word" in designer.screen
    designer.fill_in(hp=2)
    assert (designer.at(6, 1), designer.at(6, 3)) == ("goblin hunting hp=2", "goblin  asleep")
    designer.keys("ctrl+z", "x")
    designer.top.cursor = designer.labels.index("Change")
    designer.keys("right")
    designer.fill_in(hp=2)
    assert designer.at(6, 1) == designer.at(6, 3) == "goblin  asleep hp=2"


def test_text_in_quotes_survives_painting_and_keeps_its_case(edit):
    designer = edit(WIRED)
    designer.brush("grass")
    designer.drag((3, 1))
    assert designer.at(3, 1) == 'grass, elder name="Old Tom, the Elder"'
    designer.brush('sign text="mind | the * goblin."')
    designer.drag((2, 3))
    assert designer.at(2, 3) != designer.at(3, 3)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_events_show_faults_as_typed_and_change_only_their_line(edit, ending):
    designer = edit(WIRED.replace("\n", ending))
    designer.keys("n", *"on ent", "tab")
    designer.screen  # noqa: B018 - Drawing lays the map out.
    size = designer.top._map_size(designer.app)
    designer.send(Click(*designer.state.viewport.to_screen((2, 2), size)))
    designer.keys(*": spawn gobln at 2,1")
    assert "Line 4: unknown id 'gobln'; did you mean 'goblin'?" in designer.screen
    designer.keys(*["ctrl+left"] * 2, "left", "left", "i")
    assert "No faults" in designer.screen
    designer.keys("escape")
    expected = WIRED.replace("7,1\n", "7,1\non enter 2,2: spawn goblin at 2,1\n")
    assert designer.saved().decode() == expected.replace("\n", ending)
    designer.keys("ctrl+z", "ctrl+z")
    assert designer.saved().decode() == WIRED.replace("\n", ending)


def test_faulty_events_are_saved_opened_listed_and_not_played(edit, home):
    designer = edit()
    designer.keys("n", *"on strat: win", "escape")
    designer.saved()
    again = Designer(home, designer.path)
    again.keys("f5")
    assert "events, line 1" in again.screen
    again.keys("escape", "f")
    again.choose("events, line 1")
    assert again.stack == ["editor", "text"]


def test_a_marker_typed_among_the_events_is_not_saved(edit):
    designer = edit(WIRED)
    designer.keys("n", *"-- script --")
    assert "another section" in designer.screen
    designer.keys("ctrl+s")
    assert "Not saved" in designer.screen and designer.path.read_text() == WIRED


def test_the_script_shows_its_faults(edit):
    designer = edit(SCRIPTED)
    designer.keys("ctrl+e", *"move up")
    assert "Line 6: unknown direction 'up'" in designer.screen


def test_a_trial_has_the_unsaved_events(edit):
    designer = edit()
    designer.keys("n", *'on start: say "Hello."', "escape", "f5")
    assert "Hello." in [message.text for message in designer.app.world.log]


@pytest.mark.parametrize("seed", range(6))
def test_a_scenario_still_passes_however_it_is_turned_and_grown(edit, seed):
    designer, rng = edit(SCRIPTED, "it.scenario"), random.Random(seed)
    for key in rng.choices("thv", k=3):
        designer.keys(key, "ctrl+r")
        designer.fill_in(Left=rng.randrange(3), Top=rng.randrange(3))
    assert designer.saved().decode() != SCRIPTED
    check_scenario(designer.path)


def test_flipping_a_selection_moves_only_its_coordinates(edit):
    designer = edit(WIRED)
    designer.keys("s")
    designer.drag((7, 1), (7, 3))
    designer.keys("v")
    assert designer.saved().decode() == WIRED.replace("at 7,1", "at 7,3")


def test_typing_at_random_saves_what_is_shown_and_undoes_to_the_same_bytes(edit):
    designer, rng = edit(WIRED), random.Random(1)
    keys = [*'on 1,:"#', "enter", "backspace", "delete", "up", "down", "left", "end", "ctrl+k"]
    for _ in range(20):
        designer.keys("n", *rng.choices(keys, k=25))
        designer.draw()
        designer.keys("escape")
        designer.saved()
    designer.keys(*["ctrl+z"] * 500)
    assert designer.saved().decode() == WIRED


def test_typed_events_are_recovered_after_a_crash(edit, home):
    designer = edit(WIRED)
    designer.keys("n", *"on start: reveal")
    designer.app.autosave(closing=True)
    again = Designer(home, designer.path)
    again.choose("Recover it")
    assert b"7,1\non start: reveal\n" in again.saved()


def test_a_draft_that_holds_no_texts_keeps_the_files_script(edit, home):
    designer = edit(SCRIPTED, "it.scenario")
    cells = designer.state.doc.cells.replace(b".", b"~")
    sheet = {"width": 5, "cells": cells, "legend": {}, "header": {}}
    draft = {"file_name": bytes(designer.path), "bom": False, "original": SCRIPTED, "sheet": sheet}
    (home.data / "drafts").mkdir(parents=True, exist_ok=True)
    (home.data / "drafts" / "old.draft").write_bytes(FORMAT.first_line + pack(draft))
    again = Designer(home, designer.path)
    again.choose("Recover it")
    assert again.saved().decode() == SCRIPTED.replace("#@..#\n#...#", "#@~~#\n#~~~#")


def test_events_edited_here_and_a_script_edited_on_disk_are_both_kept(edit):
    designer = edit(SCRIPTED, "it.scenario")
    designer.send(*map(Key, ["n", *"on start: reveal", "escape"]))
    designer.path.write_text(SCRIPTED.replace("move s", "move s 1"))
    saved = designer.saved().decode()
    assert "move s 1" in saved and "on start: reveal" in saved


def test_adding_an_event_keeps_what_was_typed_and_starts_its_line(edit):
    designer = edit(WIRED)
    designer.hover((3, 1))
    designer.keys("x", "delete", *"Old Bill")
    designer.choose("Add an event")
    designer.keys(*"reveal", "escape")
    expected = WIRED.replace("Old Tom, the Elder", "Old Bill")
    assert designer.saved().decode() == expected.replace("7,1\n", "7,1\non talk K: reveal\n")


def test_a_line_that_was_read_once_is_renumbered_and_is_read_again_if_its_label_goes():
    spawn, death = "on start: spawn rat as=pet at 1,1", 'on death pet: say "Oh."'
    doc = EditorState.blank().doc
    for lines in ((spawn, death), ("", death, spawn)):
        events = doc.with_lines("events", lines).events
        assert not events.faults
        assert [e.number for e in events.lines] == [len(lines) - 1, len(lines)]
    assert "pet" in doc.with_lines("events", (death,)).events.faults[0].cause
