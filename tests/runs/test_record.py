"""The record between games: what a run adds, what the next is told, and past runs."""

import io
import os
import shutil
from pathlib import Path

import pytest
from msgspec import structs

from roguelike.base.errors import InputError
from roguelike.loop.new_game import new_world
from roguelike.model.commands import STEPS, WAIT, Get
from roguelike.model.past import Forebear, Past
from roguelike.storage import past_runs
from roguelike.storage.record import (
    RecordEntry,
    draw_on_record,
    highest_won,
    read_record,
    write_entry,
)
from roguelike.storage.scores import Legacy, read_table
from roguelike.text.terminal import Terminal

FATAL, WINNING = [STEPS["e"]] * 3, [STEPS["w"], Get()]
OLD = Path(__file__).parents[1] / "specimens" / "0.1.0"


class Killed(BaseException):
    pass


@pytest.fixture
def seasoned(brink, content):
    """The brink, for a hero who has done something."""

    def make(**fields):
        world, goblin = brink(), content.monsters["goblin"]
        world.met, world.slain, world.pieces = {goblin: 1}, {goblin: 3}, ["first"]
        world.feats, world.counts_feats = ["bail"], True
        for key, value in fields.items():
            setattr(world, key, value)
        return world

    return make


@pytest.fixture
def old_home(home):
    for folder in ("scores", "recordings"):
        shutil.copytree(OLD / folder, home.data / folder)
    return home


@pytest.fixture
def typed(command, monkeypatch):
    """Runs `roguelike text` on these lines, and returns what it said."""
    for name in ("attach", "ignore_signals"):
        monkeypatch.setattr(Terminal, name, lambda _: None)

    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines.replace(";", "\n") + "\n"))
        status, said, complaint = command("text", *options)
        assert (status, complaint) == (0, "")
        return said

    return run


def files(home):
    return sorted(path.parent.name for path in home.data.glob("*/*") if path.suffix != ".lock")


def test_two_windows_both_add_to_it(player, seasoned, home):
    winner, loser = player(seasoned(challenge=2)), player(seasoned(pieces=["second"]))
    assert "New feats: Bail" in loser.play(*FATAL).screen
    assert "New feats: " in winner.play(*WINNING).screen
    record = read_record(home)
    assert {"bail", "home"} <= set(record.feats)
    assert (record.slain, record.met) == ({"goblin": 6}, {"goblin": 1})
    assert (record.pieces, highest_won(home)) == (("first", "second"), 2)


@pytest.mark.parametrize("writes", [1, 2, 3])
def test_a_kill_after_any_write_of_the_ending_loses_nothing(
    player, seasoned, home, monkeypatch, writes
):
    you, replace, done = player(seasoned()).play(*FATAL[:2]), os.replace, []

    def dying(*paths):
        done.append(replace(*paths))
        if len(done) == writes:
            raise Killed

    with monkeypatch.context() as patched:
        patched.setattr(os, "replace", dying)
        with pytest.raises(Killed):
            you.play(FATAL[2])
    you.app.run.release()
    assert list(read_record(home).feats) == ["bail"]
    player()
    assert files(home) == ["morgue", "record", "recordings", "scores"]
    assert read_record(home).slain == {"goblin": 3}


@pytest.mark.parametrize(("mode", "slain"), [("explorer", {"goblin": 3}), ("custom", {})])
def test_only_a_classic_run_earns_feats_and_challenges(
    player, seasoned, home, content, mode, slain
):
    assert "feat" not in player(seasoned(), mode).play(*WINNING).screen
    record = read_record(home)
    assert (len(record.entries), record.slain) == (1, slain)
    assert (record.feats, record.highest_won, record.past(content).forebears) == ({}, -1, ())


def test_the_last_screen_counts_the_feats_that_it_has_no_room_for(player, seasoned, content):
    player(seasoned()).play(*FATAL).app.run.release()
    names = [name for name in content.feats if name != "bail"][:6]
    told = player(seasoned(feats=["bail", *names])).play(*FATAL).top.feats
    assert told.endswith(f"{content.feats[names[-1]].name} · 2 more. 1 feat earned again.")


def test_a_gentle_win_opens_nothing(player, seasoned, home):
    player(seasoned(challenge=-1)).play(*WINNING)
    assert highest_won(home) == -1


def test_it_starts_from_the_scores_of_the_first_release(old_home, content, player):
    dead = Forebear("Zoë 灯", "Warden", 1, "undercroft", "the lava", run="dead")
    assert read_record(old_home).past(content) == Past((dead,))
    assert highest_won(old_home) == -1
    path = old_home.score_of("dead")
    path.write_bytes(path.read_bytes().replace(b'"won": false', b'"won": true'))
    assert highest_won(old_home) == 0
    you = player().click("Record").click("History")
    assert "explorer" in you.screen
    assert "Made under other rules" in you.click("Zoë").click("Watch").screen


def test_a_ghost_that_was_laid_to_rest_stays_so(old_home, content):
    [dead] = read_record(old_home).past(content).forebears
    later = structs.replace(
        read_table(old_home).scores[0], run="later", legacy=Legacy(rested=(dead.rest_flag,))
    )
    write_entry(old_home, RecordEntry(later))
    forebears = read_record(old_home).past(content).forebears
    assert [(each.run, each.at_rest) for each in forebears] == [("later", False), ("dead", True)]


def test_only_a_random_seed_is_told_of_the_past(old_home, content, player):
    world = new_world(content, 1)
    draw_on_record(old_home, world, "classic", shared_seed=True)
    assert (world.past, world.counts_feats) == (Past(), True)
    assert player().click("New game").click("Begin").app.world.past.forebears
    daily = player().click("New game").click("Random").click("Begin")
    assert daily.app.world.past == Past()


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"tallowdeep record 1\n{", "truncated"), (b"tallowdeep record 2\n", "newer")],
)
def test_an_unreadable_part_is_named_and_kept(player, seasoned, home, data, cause):
    name = player(seasoned()).play(*FATAL).app.run.name
    (path := home.entry_of(name)).write_bytes(data)
    record = read_record(home)
    assert list(record.feats) == ["bail"]  # Its score stands in.
    assert [str(path) in str(fault) and cause in str(fault) for fault in record.faults] == [True]
    assert cause in player().click("Record").click("Unreadable").screen
    with pytest.raises(InputError, match=cause):
        past_runs.delete(home, name)
    assert (path.read_bytes(), len(files(home))) == (data, 4)


def test_the_pages_by_mouse(player, seasoned, content):
    piece = next(iter(content.pieces.values()))
    player(seasoned(pieces=[piece.id])).play(*FATAL)
    you = player().click("Record")
    assert "Feats: 1 of" in you.click("Feats").screen
    assert piece.name in you.press("escape").click("Story").screen
    assert piece.text[:20] in you.screen
    assert "3 slain" in you.press("escape").click("Bestiary").screen
    assert "Its blow deals" in you.click("Goblin").screen
    you.press("escape escape").click("History").click("Wren").click("Watch")
    assert you.press("end").app.world.ending.cause == "the lava"
    assert you.press("escape").app.current is None


def test_deleting_asks_first_and_keeps_what_was_earned(player, seasoned, home, content):
    player(seasoned()).play(*FATAL)
    you = player().click("Record").click("History").click("Wren").click("Delete the run")
    you.press("enter").click("Wren").click("Delete its recording").click("Delete it ")
    assert files(home) == ["morgue", "record", "scores"]
    assert "no recording" in you.click("Wren").screen
    assert "nothing here" in you.click("Delete the run").click("Delete it ").screen
    assert files(home) == ["record"]
    assert read_record(home).past(content) == Past((), ("first",), ("bail",))


def test_a_saved_run_can_be_deleted_but_not_while_it_is_open(player, brink, home):
    you = player(brink()).play(WAIT)
    with pytest.raises(InputError, match="open in another window"):
        past_runs.delete(home, name := you.app.run.name)
    you.press("escape").click("Save and leave")
    assert [run.name for run in past_runs.past_runs(home, read_record(home))] == [name]
    past_runs.delete(home, name)
    assert files(home) == []


def test_abandoning_asks_first_and_leaves_no_ghost(player, seasoned, home, content):
    you = player(seasoned()).press("escape").click("Abandon run").press("enter")
    assert not you.app.run.over
    assert you.click("Abandon run").click("Abandon it").top.name == "title"
    assert "Continue" not in you.screen
    assert [score.fate for score in read_table(home).scores] == ["gave up at depth 1"]
    assert read_record(home).past(content) == Past((), ("first",), ("bail",))


@pytest.mark.parametrize("ending", [FATAL, WINNING])
def test_play_again_keeps_the_name_and_the_class(player, seasoned, ending):
    you = player(seasoned(hero_name="Ada")).play(*ending).click("Play again").press("enter")
    world = you.app.world
    assert (world.hero_name, world.hero_class.id, world.ending) == ("Ada", "warden", None)
    assert [each.name for each in world.past.forebears] == ["Ada"]


def test_all_of_it_in_text(typed, player, seasoned, home):
    player(seasoned(hero_name="Ada")).play(*FATAL)
    said = typed("feats;bestiary;goblin;history;ada;watch;history;ada;delete run;no", "--record")
    for part in ("Bail, earned.", "3 slain", "Its blow deals", "You die.", "Delete this run"):
        assert part in said
    assert "Deleted." in typed("record;history;ada;delete run;yes", "--new")
    said = typed("feats;abandon;no;abandon;yes;yes;Bo;1;1;quit", "--seed", "1")
    assert said.index("Bail, earned.") < said.index("Play again?") < said.index("You are Bo")
    assert [score.fate for score in read_table(home).scores] == ["gave up at depth 0"]
