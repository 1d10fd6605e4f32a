"""Reading, writing, moving and linting a map's wiring. Scenarios test what it does in play."""

import random
import re
from pathlib import Path

import pytest

from roguelike.base.errors import InputError
from roguelike.cli import main
from roguelike.describe.hints import TYPED
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.clauses import ACTIONS, CONDITIONS, TRIGGERS
from roguelike.maps.document import SourceLine
from roguelike.maps.events import move_points, parse_events
from roguelike.maps.lint import wiring_faults
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.maps.reading import parse_map
from roguelike.maps.writing import event_lines, level_text
from roguelike.model.codec import encode
from roguelike.model.commands import STEPS, Respond
from roguelike.text.parsing import parse_direction
from roguelike.text.verbs.table import VERBS
from roguelike.ui import keys

TOP = """\
-- map --
#######
#@.K+g#
#S.L|.#
#######
-- legend --
K = elder name="Old \\"Tom\\""
S = sign text="Wax, 2*Bread | Owed"
L = lever channel=red
| = gate channel=red
g = goblin asleep as=thief
-- events --
"""
FIRST = TOP.count("\n") + 1
EVERYTHING = """\
on start: say "It slams; twice: bang."; hint "Press {wait}." or "Type wait."; reveal
every turn 3 if not met and has 2 dart: spawn rat asleep name="Nib" as=pet at 2,2
every turn 9: spawn dart count=2 at 2,1
every turn if hero lit: heal 1
on ready if sees K and not sees fire: hurt 2 "a nail"; inflict hasted 3
every enter 1,1..2,2 if at 2,1: give dart count=2; give torch lit
every talk K if alive thief: say K "Evening."; ask K "Well?"; stop
    answer "Yes" if has gold: pay 1 gold; make K ally
    answer "No": set met; signal red
    answer "Go": remove pet
every read 1,2 if terrain 4,1 door: clear met; terrain 4,1 open_door
on open 4,1: set one
on see g: set two
on hurt goblin if near 2 g and wounded 25 g: set three
on windup pet: set four
on death thief: win "Done."
every signal red: spawn K at 5,2
on turn 4 if slain rat and lamps 2 and fuel 9 and reached 3: say "One." or "Two, {hero}."; burn 5
on turn 5 if REGION kiln and route flues and chance 50 luck: after 3 red; cure hasted; lamps 1
on turn 6 if forebear fell: quest "The \\"goat\\"" "Find it."; finish "The goat" "Found."
on wake g if upon floor: piece the_bar
on phase g: ending sold
on take: set five
on drop dart: set five
on use: set five
on throw: set five
on equip: set five
on light torch: set five
on douse: set five
on invoke flare: set five
"""


@pytest.fixture
def read(content):
    return lambda events, top=TOP: parse_map(top + events, "a.map", content)


def test_the_example_uses_every_verb_and_the_manual_lists_each(read):
    events = read(EVERYTHING).events
    lines = [line for event in events for line in (event, *event.answers)]
    assert {event.trigger.verb for event in events} == {*TRIGGERS}
    assert {each.verb for line in lines for each in line.conditions} == {*CONDITIONS}
    assert {each.verb for line in lines for each in line.actions} == {*ACTIONS}
    manual = (Path(__file__).parents[2] / "docs/events.md").read_text("utf-8")
    assert not [v for v in (*TRIGGERS, *CONDITIONS, *ACTIONS, *TYPED) if f"`{v}" not in manual
                and not parse_direction([v.replace("-", "")])]  # fmt: skip


def test_each_key_that_a_hint_may_name_exists_in_the_window_and_in_text_mode():
    assert TYPED.keys() <= keys.ACTIONS.keys()
    assert not [
        word for word in TYPED.values() if word not in VERBS and not parse_direction([word])
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("\n", "  \r\n"),
        lambda text: re.sub(r"\bon ", "\ton  ", text.replace("    answer", "answer")),
        lambda text: text.replace("; s", " ;s").replace("2,2", "2 , 2").replace(": set", " :set"),
        lambda text: re.sub(
            r"\b(on|every|if|not|set|met|red|dart|at)\b", lambda m: m[0].upper(), text
        ),
        lambda text: text.replace('"Well?"', "“Well?”").replace("five\n", "five;\n"),
    ],
)
def test_lines_as_people_type_them_mean_the_same(read, spoil):
    assert encode(read(spoil(EVERYTHING)).events) == encode(read(EVERYTHING).events)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('when start: say "x"', "expected 'on' or 'every'"),
        ('on start say "x"', "a colon"),
        ('on strat: say "x"', "did you mean 'start'"),
        ('on start: sya "x"', "did you mean 'say'"),
        ("on start:", "expected an action"),
        ("on start: say", 'expected text in "quotes"'),
        ("on start: say Hello there", 'expected text in "quotes"'),
        ("on start: say 'Hello there'", 'such as "Hello there"'),
        ("on start: win", 'such as "Like this."'),
        ("on start: win Well done; set a", "such as \"Well done\", not 'Well'"),
        ("on start: give torch lit, set a", "put ';' between two actions"),
        ('on start: say "x', "a quote is not closed"),
        ('on start: say "x" set y', "put ';' between two"),
        (f'on start: say "{"x" * 501}"', "limit of 500"),
        ("on start: " + "set a;" * 2000, "limit of 10,000"),
        ("on enter 7,1: set a", "7,1 is outside the map, which is 7x4"),
        ("on enter 1,1..1,9: set a", "1,9 is outside"),
        ("on start: spawn goblin at 9,9", "9,9 is outside"),
        ("on start: spawn goblin", "what and where"),
        ("on start: spawn hero at 1,1", "one monster or one item"),
        ("on start: spawn goblim at 1,1", "did you mean 'goblin'"),
        ("on death Z: set a", "'Z' stands for no actor"),
        ("on death @: set a", "is the hero"),
        ("on death theif: set a", "did you mean 'thief'"),
        ("on take swrod: set a", "did you mean 'sword'"),
        ("on turn: set a", "which turn"),
        ("on turn 0: set a", "from 1 to"),
        ("on start if a b: set a", "joined by 'and'"),
        ("on start if: set a", "expected a flag"),
        ("on start: set a/b", "one word"),
        ('on start: hint "{explor}"', "did you mean 'explore'"),
        ('on start: ask "x"', "needs lines under it"),
        ('answer "x"', "must follow a line with 'ask'"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_with_its_cause(read, line, cause):
    with pytest.raises(InputError, match=f"^a.map:{FIRST}: .*{re.escape(cause)}"):
        read(line)


@pytest.mark.parametrize(
    ("meaning", "cause"),
    [
        ("floor channel=red", "neither sends nor answers"),
        ("gate channel=", "one word"),
        ("gate chanel=red", "did you mean 'channel'"),
        ('door text="x"', "cannot be read"),
        ("sign text=Keep out", "needs both its quotes"),
        ('sign text="Keep out', "needs both its quotes"),
        ("goblin as=rat", "could be taken for"),
        ("elder asleep", "only a foe can be asleep"),
        (f'goblin name="{"x" * 41}"', "limit of 40"),
    ],
)
def test_a_bad_option_is_named(content, meaning, cause):
    with pytest.raises(InputError, match=f"^a.map:4: .*{cause}"):
        parse_map(f"-- map --\n@x\n-- legend --\nx = {meaning}", "a.map", content)


def test_every_bad_line_is_reported_and_the_good_ones_are_kept(read, content):
    texts = [
        'on strat: ask "x"',
        'answer "y"',
        "# Note.",
        "on start: set a",
        'on start: ask "z"',
        "answer 5",
    ]
    lines = [SourceLine("a.map", number, text) for number, text in enumerate(texts, 1)]
    events, faults = parse_events(lines, content, read("").legend, (7, 4))
    assert [fault.line.number for fault in faults] == [1, 6]
    assert [event.number for event in events] == [4, 5]


def test_moving_points_changes_nothing_else():
    line = 'on  Enter 1,1..2,3 if at 4,0: say "Go to 1,1"; spawn rat hp=3 at 5, 2'
    moved = 'on  Enter 4,1..5,3 if at 2,0: say "Go to 1,1"; spawn rat hp=3 at 1,2'
    assert move_points(line, lambda point: (6 - point[0], point[1])) == moved
    assert move_points("# at 1,1", lambda point: (0, 0)) == "# at 1,1"


@pytest.mark.parametrize("orientation", ORIENTATIONS, ids=lambda each: each.name)
def test_a_written_level_keeps_its_wiring_and_plays_the_same(read, content, orientation):
    first = world_of_map(read(EVERYTHING), 1, orientation)
    second = world_of_map(parse_map(level_text(first.level, ""), "b.map", content), 1)
    second.level.ambient = first.level.ambient
    assert len(event_lines(second.level)) == EVERYTHING.count("\n")
    rng, games = random.Random(3), (Game(first), Game(second))
    for _ in range(120):
        step = STEPS[orientation.direction(rng.choice(["e", "e", "w", "n", "s"]))]
        command = Respond(rng.choice([1, 2])) if first.questions else step
        for game in games:
            game.play(command)
    assert [m.text for m in second.log] == [m.text for m in first.log]
    assert any("Evening" in m.text for m in first.log)
    assert any("Wax, 2*Bread" in m.text for m in first.log)
    assert second.flags == first.flags


def test_converting_keeps_the_wiring_or_says_that_it_is_lost(tmp_path, capsys):
    (source := tmp_path / "a.map").write_bytes((TOP + EVERYTHING).encode())
    assert main(["map", "convert", str(source), str(tmp_path / "b.map")]) == 0
    assert (tmp_path / "b.map").read_bytes() == source.read_bytes()
    assert main(["map", "convert", str(source), str(tmp_path / "b.xp")]) == 0
    said = capsys.readouterr().out
    assert "cannot hold '-- events --'" in said
    assert all(f"{glyph!r} loses its options" in said for glyph in "KSL|")


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ("on start: signal blue", "nothing hears the channel 'blue'"),
        ("on signal blue: set a", "nothing signals the channel 'blue'"),
        (
            "on start if not slian: set slain",
            "the flag 'slian' is never set; did you mean 'slain'?",
        ),
        ("on enter 0,0: set a", "the hero cannot enter the wall at 0,0"),
        ("on read 2,1: set a", "the hero cannot read the floor at 2,1"),
        (
            "every signal red: signal red",
            "these set each other off without end: 'red' signals 'red'",
        ),
    ],
)
def test_wiring_that_can_do_nothing_is_found(read, events, cause):
    assert [str(fault) for fault in wiring_faults([read(events)])] == [f"a.map:{FIRST}: {cause}"]


def test_a_misspelt_channel_is_found_at_both_ends(read):
    faults = wiring_faults([read("", TOP.replace("gate channel=red", "gate channel=redd"))])
    assert [str(fault) for fault in faults] == [
        "a.map:9: nothing hears the channel 'red'; did you mean 'redd'?",
        "a.map:10: nothing signals the channel 'redd'; did you mean 'red'?",
    ]


def test_an_actor_who_is_not_drawn_is_found(read):
    [fault] = wiring_faults([read("on talk K: set a", TOP.replace(".K+", "..+"))])
    assert "'K' is not on the map" in fault.cause


def test_a_flag_may_be_set_by_another_map(read):
    assert (
        wiring_faults([read("on start if far: set a"), read(EVERYTHING + "on start: set far")])
        == []
    )
