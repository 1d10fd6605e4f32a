"""`roguelike scenario`, as its user sees it."""

import base64
import re
import shlex
import zlib
from pathlib import Path

import pytest
from PIL import Image

from roguelike.loop.new_game import world_of_map
from roguelike.maps.orientation import ORIENTATIONS
from roguelike.maps.reading import parse_map
from roguelike.model import commands
from roguelike.model.codec import pack
from roguelike.rules.actions import HANDLERS
from roguelike.scenario import runner

DOOR = """\
# A closed door blocks sight.
seeds: 1..2
orientations: all
-- map --
######
#@+.g#
######
-- legend --
g = goblin asleep
-- script --
expect not visible g
move e
expect terrain 2,1 open_door
expect visible g
"""
COIN = "seeds: 1..100\n-- map --\n@m\n-- legend --\nm = 7*grass | 3*wall\n-- script --\n"


@pytest.mark.parametrize(
    "text",
    [
        DOOR,
        "\ufeff" + DOOR.replace("\n", "  \r\n\r\n"),
        DOOR.replace("expect", "\t EXPECT").replace("move e", "  Move  E"),
        DOOR.replace("2,1 open_door", "2, 1 Open_Door"),
    ],
)
def test_a_passing_file_however_it_is_typed(text, run, home):
    assert run(text) == (0, "1 passed, 0 failed\n", "")
    assert not list(home.data.iterdir())


def test_a_failure_shows_all_that_is_needed(run):
    assert run(DOOR + "expect map map\n") == (
        1,
        "0 passed, 1 failed\n",
        """\
s.scenario:15: failed with seed 1, orientation upright
  expected: expect map map
    actual: 1 cell differs

    expected   actual   marked
    ######     ######   ······
    #@+.g#     #@'.g#   ··X···
    ######     ######   ······

  last messages:
    You open the door.

  rerun: roguelike scenario s.scenario --seed 1 --orientation upright

""",
    )


def test_the_rerun_command_reproduces_the_case(command):
    # Typed keys are not turned with the map, so this fails only when it is turned.
    script = 'type "l"\nexpect at @ 1,0 or terrain 1,0 wall'
    Path("it's odd.scenario").write_text(f"orientations: all\n{COIN}{script}")
    first = command("scenario", "it's odd.scenario")
    assert "orientation rot90" in first.err
    assert command(*shlex.split(first.err.partition("rerun: roguelike")[2])) == first


def test_a_share_of_runs(run, command):
    assert run(COIN + "expect terrain 1,0 grass in 60 to 80% of runs").status == 0
    status, _, err = run(COIN + "expect terrain 1,0 grass in 95..100% of runs")
    assert status == 1
    assert re.search(r"s.scenario:7: .*held in \d+ of 100 runs", err, re.DOTALL)
    seed = re.search(r"--seed (\d+)", err)[1]
    assert run(COIN + "expect terrain 1,0 wall", "--seed", seed).status == 0


def test_a_folder_runs_every_file_and_the_worst_status_wins(command):
    Path("all/deep").mkdir(parents=True)
    Path("all/deep/good.scenario").write_text(DOOR)
    Path("all/bad.scenario").write_text(DOOR + "expect depth = 5")
    assert command("scenario", "all")[:2] == (1, "1 passed, 1 failed\n")
    assert command("scenario", "all", "gone")[:2] == (2, "1 passed, 1 failed, 1 unusable\n")


@pytest.mark.parametrize("step", ["wait", "expect map map in 100% of runs"])
def test_a_crash_in_the_game_is_a_failure(step, run, monkeypatch):
    monkeypatch.setitem(HANDLERS, commands.Wait, lambda *_: 1 / 0)
    monkeypatch.setattr("roguelike.scenario.grids.compare", lambda *_: 1 / 0)
    status, _, err = run(DOOR + step)
    assert status == 1
    assert "ZeroDivisionError" in err
    assert "rerun:" in err


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("mvoe e", "unknown step 'mvoe'; did you mean 'move'?"),
        ("move ee", "did you mean 'e'?"),
        ("move", "at the end of the line"),
        ("wait -1", "whole number"),
        ("get now", "unexpected 'now'"),
        ("give troch", "did you mean 'torch'?"),
        ("keys escap", "did you mean 'escape'?"),
        ("type hello", "quotes"),
        ("answer Not now", 'such as "Not now"'),
        ("talk g", "walk into it"),
        ("move eastnorth", "unknown direction"),
        ("expect alve g", "did you mean 'alive'?"),
        ("expect alive G", "did you mean 'g'?"),
        ("expect hp g ~ 3", "one of = < <= > >="),
        ("expect terrain 2,1 dor", "did you mean 'door'?"),
        ("expect terrain 2 door", "a place such as 2,1"),
        ("expect not at g 6,1", "outside the map"),
        ("expect stack pley", "did you mean 'play'?"),
        ("expect map mop", "did you mean 'map'?"),
        ("expect alive g in 80..60% of runs", "from 80 to 100"),
        ("screenshot ../up", "a screenshot's name"),
        ("screenshot /root", "a screenshot's name"),
        ("wait 10000001", "limit of ten million"),
        ("wait 1000000", "limit of ten million commands, counting all its runs"),
        ("wait until alive g within 10000001", "limit of ten million"),
    ],
)
def test_a_bad_step_names_its_line_and_cause(step, cause, run):
    status, _, err = run(DOOR + step)
    assert (status, err.split()[0]) == (2, "s.scenario:15:")
    assert cause in err


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no '-- script --'"),
        (DOOR.replace("expect", "# expect"), 10, "no expectation"),
        (DOOR.replace("script", "scirpt"), 10, "did you mean 'script'?"),
        (DOOR.replace("+.g", "+gg"), 11, "on the map 2 times"),
        (DOOR.replace("1..2", "1..99999999999"), 2, "limit of ten million"),
        (DOOR.replace("1..2", "1-2"), 2, "whole number"),
        (DOOR.replace("seeds: 1..2", "start: titel"), 2, "did you mean 'title'?"),
        (DOOR.replace("seeds: 1..2", "start: depth 9999"), 2, "the depth"),
        (DOOR.replace("seeds: 1..2", "start: snapshot"), 2, "no '-- snapshot --'"),
        ("-- script --\nexpect alive @", 1, "there is no map"),
    ],
)
def test_a_bad_file_names_its_line_and_cause(text, line, cause, run):
    status, _, err = run(text)
    assert (status, err.split()[0]) == (2, f"s.scenario:{line}:")
    assert cause in err


def test_activities_count_towards_the_limit(run, monkeypatch):
    monkeypatch.setattr(runner, "MAX_COMMANDS", 15)
    text = "-- map --\n@..........\n-- script --\ntravel 10,0\nexpect at @ 10,0"
    assert run(text).status == 0
    assert "s.scenario:5: the scenario is over the limit" in run(f"seeds: 1..2\n{text}").err


def test_a_damaged_or_edited_snapshot_is_refused(run, content):
    def outcome(data):
        head = "start: snapshot\n-- script --\nexpect alive @\n-- snapshot --\n"
        status, _, err = run(head + (data if isinstance(data, str) else encoded(data)))
        return status, err.partition(": cannot read the snapshot: ")[0]

    def encoded(data):
        return base64.encodebytes(data).decode()

    world = world_of_map(parse_map("@..", "m", content), 1)
    good = pack(world)
    assert outcome(good) == (0, "")
    world.hero.cell = 10**6
    flipped = good[:40] + bytes([good[40] ^ 1]) + good[41:]
    for bad in ("", "é", "abcde", good[:-9], flipped, zlib.compress(b"\x01"), pack(world)):
        assert outcome(bad) == (2, "s.scenario:4")


def test_screenshots_go_to_the_out_folder_and_nowhere_else(run, tmp_path, home):
    text = "-- map --\n@.\n-- script --\nscreenshot shot\nkeys f12\nexpect alive @"
    assert "only with --out" in run(text).out
    assert run(text, "--out", "out").status == 0
    assert {path.name for path in tmp_path.rglob("*")} == {"s.scenario", "out", "shot.png"}
    assert not list(home.data.iterdir())
    with Image.open("out/shot.png") as picture:
        assert picture.getbbox()
    assert run(text, "--out", "s.scenario").status == 2


def test_the_help_names_every_orientation(command, capsys):
    with pytest.raises(SystemExit):
        command("scenario", "--help")
    assert {each.name for each in ORIENTATIONS} <= set(re.findall(r"\w+", capsys.readouterr().out))
