"""What is told can be acted on: it comes in order, and its names can be typed back."""

import pytest

from roguelike.model.world import Choice
from roguelike.scenario import Playtest

ROOM = "\n".join(["#" * 11, *["#.........#"] * 3, "#...g@....#", *["#.........#"] * 3, "#" * 11])


def until(shell, words):
    """Wait until something is told."""
    return next(told for _ in range(80) if words in (told := shell.obey("wait")))


def test_the_way_off_wide_marks_is_told_and_works(on_map):
    shell = on_map(ROOM, "@ = hero hp=99", "g = coal_heaver")
    told = until(shell, "marked cell")
    assert "No step is clear. The way out is north: 2 steps." in told
    assert "lands after your next turn" in told
    way = shell.obey("north").partition("Clear steps: ")[2].split()[0].strip(",.")
    assert "and misses you" in shell.obey(way)


def test_no_way_off_is_told_when_it_is_too_late(on_map):
    shell = on_map(ROOM, "@ = hero hp=99", "g = coal_heaver")
    until(shell, "marked cell")
    told = shell.obey("wait")
    assert "lands before your next turn" in told and "way out" not in told


def test_marks_that_follow_say_so(on_map):
    told = until(on_map("#######\n#@...g#\n#######", "g = goblin_slinger"), "marked cell")
    assert "No step is clear. The marks follow you." in told
    assert "! It follows you and falters if hurt." in told


def test_a_habit_is_counted_and_never_no_longer(on_map):
    shell, told = on_map(ROOM, "@ = hero hp=999", "g = cellarer"), [""]
    for _ in range(25):
        steps = told[-1].partition("Clear steps: ")[2]
        told.append(shell.obey(steps.split()[0].strip(",.") if steps else "wait"))
    assert "counting dodges 1 of 2" in " ".join(told)
    assert "no longer counting" not in " ".join(told)


def test_wax_underfoot_says_when_it_sets(on_map):
    shell = on_map("#@.s#", "@ = molten_wax, hero", "s = sagging_wax")
    assert "You are in molten wax, which sets in 3 turns!" in shell.opening
    assert ", sagging wax at 2" in shell.obey("look east")


def test_deaths_that_are_told_together_follow_every_blow(on_map):
    shell = on_map("#r#\n@r#", "@ = hero talent=long_arms status=poised:9", "r = rat hp=1")
    told = shell.obey("east")
    assert told.rindex("You hit") < told.index("2 cellar rats die")


@pytest.mark.parametrize(
    ("grid", "fate"),
    [
        ("#@0#", "bursts at the wall."),
        ("#@0..#", "rolls 2 cells, and bursts at the wall."),
        ("#@0g#", "hits the goblin for"),
        ("#@0.g#", "rolls 1 cell, hits the goblin for"),
    ],
)
def test_a_shove_is_forecast(on_map, grid, fate):
    shell = on_map(grid, "0 = oil_barrel", *(["g = goblin"] if "g" in grid else []))
    assert f"The oil barrel {fate}" in shell.obey("forecast shove east")


def test_a_rash_shove_says_what_would_be_shoved(on_map):
    told = on_map("#@0#", "0 = powder_keg").obey("shove")
    assert told.startswith("The powder keg bursts at the wall.") and "Yes or no?" in told


def test_an_ability_is_forecast_with_its_target(on_map):
    shell = on_map(ROOM, "g = goblin", "@ = hero class=warden")
    assert "You could lose" in shell.obey("forecast")
    assert "You lose nothing" in shell.obey("forecast barge west")


def test_a_teleport_is_told_after_its_cause(on_map):
    shell = on_map(f"#@{'.' * 60}#", "@ = hero, escape_scroll")
    shell.obey("get")
    told = shell.obey("read scroll")
    assert "smoke. You are now" in told and "You move" not in told


def test_an_item_underfoot_is_not_denied(on_map):
    shell = on_map("#@.#", "@ = hero, mail_shirt")
    assert shell.obey("wear mail") == "The mail shirt is at your feet. Type get to pick it up."
    assert "blows do 62% damage instead of 100%" in shell.obey("look mail")


def test_a_pile_answers_to_the_name_that_was_told(on_map):
    shell = on_map("#@..$#", "$ = gold count=60")
    assert "60 gold" in shell.opening
    assert "You pocket 60 gold" in shell.obey("go 60 gold")


def test_lights_for_sale_are_told_apart(on_map):
    shell = on_map("#@S#", "@ = hero, torch", "S = shop")
    shell.obey("get")
    assert "Torch, 400 turns, " in shell.obey("sell")


def test_choose_answers_a_question(on_map):
    events = '-- events --\nevery talk K: ask K "Friend?"\n    answer "Yes": say K "Pass."'
    shell = on_map("@K", "K = watchman", events)
    shell.obey("talk")
    assert "Pass." in shell.obey("choose 1")


def test_a_path_begins_with_its_gist_and_its_talents_can_be_asked_for(on_map, content):
    shell = on_map("#@.#", "@ = hero class=warden")
    world = shell.session.world
    world.choices.append(Choice("path", paths=content.classes["warden"].paths))
    told = shell.obey("choose")
    assert "Bailiff. Your shove is a blow." in told and "Distraint:" not in told
    assert "Distraint:" in shell.obey("character bailiff")
    assert "type character and any of these names" in shell.obey("character")


def test_a_side_doors_count_is_told_once_with_how_to_get_there(shell_in):
    grid = "-- map --\n#######\n#@.+.D#\n#######\n-- legend --\nD = side_door"
    shell = shell_in(Playtest(f"side: counting_house\nlight: dark\n{grid}").world)
    assert "Type go side door to walk there." in shell.opening
    assert until(shell, "shuts in 20 turns").count("shuts in") == 1
    assert "Type down to go in." in shell.obey("go side door")
