"""Each expectation must be able to hold and to fail, and each step must do something."""

import pytest

from roguelike.base.errors import InputError
from roguelike.describe.log import LOG_LENGTH
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.scenario import Playtest, ScenarioFailure
from roguelike.scenario.conditions import CONDITIONS

ROOM = """
items: unknown
-- map --
#########
#@t...+g#
#$.>..###
#########
-- legend --
@ = hero hp=20 gold=5000 food=900 talent=wardcraft
g = goblin asleep hp=7 speed=50 status=glowing status=warded:3
t = torch
$ = shop
-- moved --
#########
#.@...+g#
#$.>..###
#########
"""
TRUE_AND_FALSE = [
    ("at g 7,1", "at g 6,1"),
    ("alive g", "not alive @"),
    ("status g asleep", "status g hunting"),
    ("status g glowing", "status @ glowing"),
    ("food = 900", "food < 900"),
    ("gloom = 0", "gloom > 0"),
    ("fuel > 0", "fuel = 0"),
    ("identified torch", "identified healing_potion"),
    ("not marked 1,1", "marked 1,1"),
    ("visible 6,1", "visible g"),
    ("known 6,1", "known 7,1"),
    ("hp g = 7", "hp g < 7"),
    ("hp @>=20", "hp @ > 20"),
    ("actions @ <= 0", "actions @ <= -1"),
    ("speed g = 50", "speed @ = 50"),
    ("distance @ g = 6", "distance @ g = 5"),
    ("not event died g", "event died g"),
    ("not flag slain", "flag slain"),
    ("not won", "won"),
    ("not ending hearth", "ending hearth"),
    ("not feat not_there", "feat not_there"),
    ("depth = 1", "depth = 0"),
    ("gold = 5000", "gold = 0"),
    ("monsters = 1", "monsters = 0"),
    ("count torch = 1", "count torch = 2"),
    ("terrain 6,1 door", "terrain 6,1 floor"),
    ("item 2,1 torch", "item 3,1 torch"),
    ("carrying torch", "carrying torch lit"),
    ('message "in the way"', 'message "In The Way"'),
    ('screen "Health"', 'screen "Your pack"'),
    ("stack title play", "stack title"),
    ("map map", "map moved"),
    ("not checksum 0", "checksum 0"),
    ("depth = 9 or depth = 1", "depth = 9 or not depth = 1"),
]


@pytest.mark.parametrize(("true", "false"), TRUE_AND_FALSE)
def test_expectations(true, false):
    game = Playtest(ROOM, orientation="mirror90")
    game.run("give torch", "move n", f"expect {true}")
    with pytest.raises(ScenarioFailure, match=f"expected: expect {false}"):
        game.run(f"expect {false}")


def test_every_expectation_is_tried():
    assert {false.removeprefix("not ").split()[0] for _, false in TRUE_AND_FALSE} == {*CONDITIONS}


@pytest.mark.parametrize(
    ("steps", "outcome"),
    [
        ("move e", "map moved"),
        ("move e 3", "at @ 4,1"),
        ("move n 5", "actions @ = 0"),
        ("wait 4", "actions @ = 4"),
        ("move e; get", "carrying torch"),
        ("give torch; drop torch", "item 1,1 torch"),
        ("drop torch", "actions @ = 0"),
        ("give torch; use torch", "carrying torch lit"),
        ("give torch; throw torch at 4,1", "item 4,1 torch"),
        ("give torch; move e; throw torch at 9,1", "count torch = 0"),
        ("move e 5; close", "actions @ = 6"),
        ("travel 3,2; descend", "depth = 2"),
        ("travel 3,2; descend; ascend", "at @ 3,2"),
        ("explore", "carrying torch"),
        ("rest", 'screen "rested"'),
        ("reveal", "known 7,1"),
        ("keys right l kp6", "at @ 4,1"),
        ("keys i", "stack play inventory"),
        ("keys i ESCAPE ?", "stack play help"),
        ('type ".."', "actions @ = 2"),
        ("click 5,2", "at @ 5,2"),
        ('keys escape; choose "Opt"; saveload', "stack play menu options"),
        ("move s", "stack play shop"),
        ("give torch; sell torch at 1,2", "gold > 5000"),
        ("give torch; sell torch at 1,2; buy torch at 1,2", "carrying torch"),
        (
            "give healing_potion; hire identify healing_potion at 1,2",
            "identified healing_potion",
        ),
        ("invoke shove at 2,1", "event ability_used @ shove"),
        (
            "give sword; give enchanting_scroll; use enchanting_scroll; pick sword",
            "event enchanted @ sword 1",
        ),
        ("move e until at @ 4,1", "actions @ = 3"),
        ("wait until alive @", "actions @ = 0"),
    ],
)
def test_steps_in_every_orientation(steps, outcome):
    for turn in ORIENTATIONS:
        game = Playtest(ROOM, orientation=turn.name)
        game.run(*steps.split(";"), f"expect {outcome}")
        with pytest.raises(ScenarioFailure):
            game.run(f"expect not {outcome}")


def test_a_status_from_the_legend_lasts_as_long_as_it_says():
    game = Playtest(ROOM)
    game.run("wait 2", "expect status g warded", "wait", "expect not status g warded")
    game.run("wait 200", "expect status g glowing")


def test_picking_fails_unless_it_is_on_offer():
    game = Playtest(ROOM)
    game.run("give sword", "give torch", "give enchanting_scroll")
    with pytest.raises(ScenarioFailure, match="no choice is waiting"):
        game.run("pick sword")
    game.run("use enchanting_scroll")
    for option in ("torch", "maul", "drill"):
        with pytest.raises(ScenarioFailure, match="the enchant choice offers only a"):
            game.run(f"pick {option}")
    with pytest.raises(InputError, match=r"talent, path or item 'swrod'.*sword"):
        game.run("pick swrod")


def test_picking_closes_the_screens_above_the_game():
    game = Playtest(ROOM)
    game.run("give sword", "give enchanting_scroll", "use enchanting_scroll", "keys escape i")
    game.run(
        "expect not stack play", "pick sword", "expect stack play", "expect event enchanted @ 1"
    )


def test_a_command_puts_a_choice_off_and_each_new_choice_opens_its_screen():
    game = Playtest(ROOM)
    game.run("give sword", "give enchanting_scroll count=2", "use enchanting_scroll")
    game.run("expect stack choosing", "pick sword", "expect stack play", "use enchanting_scroll")
    game.run("expect stack choosing", "wait", "expect stack play", "expect actions @ = 3")
    game.run("pick sword", "expect event enchanted @ 2")


def test_repetition_fails_at_its_bound():
    game = Playtest(ROOM)
    with pytest.raises(ScenarioFailure, match="the bound is 7 times"):
        game.run("wait until not alive g within 7")
    assert game.world.hero.actions == 7


def test_a_command_under_an_open_screen_fails():
    with pytest.raises(ScenarioFailure, match="the inventory screen is open"):
        Playtest(ROOM).run("keys i", "wait")


def test_two_monsters_of_a_kind_are_not_each_other():
    text = "-- map --\n@ab\n-- swapped --\n@ba\n-- legend --\na = goblin\nb = goblin"
    with pytest.raises(ScenarioFailure, match="2 cells differ"):
        Playtest(text).run("expect map swapped")


def test_a_message_counts_after_the_log_has_dropped_it():
    game = Playtest(ROOM)
    game.run("move n", "give torch", *["drop torch", "get"] * LOG_LENGTH, "saveload")
    assert not any("in the way" in message.text for message in game.world.log)
    game.run('expect message "in the way"')
    with pytest.raises(ScenarioFailure):
        game.run('expect not message "in the way"')


@pytest.mark.parametrize(
    ("header", "script"),
    [
        ("light: dark", "expect not visible 5,1\ngive torch lit\nexpect visible 5,1"),
        ("start: depth 2", "expect depth = 2\nexpect not carrying torch"),
        ("start: title", 'choose "New game"\ntype "Ada"\nchoose "Begin"\nexpect screen "Ada"'),
        ("start: title", 'choose "Credits"\nsaveload\nexpect stack title credits'),
    ],
)
def test_headers(header, script, run):
    assert run(f"{header}\n{ROOM}-- script --\n{script}") == (0, "1 passed, 0 failed\n", "")
