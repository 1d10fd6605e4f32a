"""Whatever has been shown outlives the process."""

import os
import subprocess
import sys

import kill_test
import pytest

from roguelike.loop import history
from roguelike.model.codec import encode
from roguelike.model.commands import WAIT
from roguelike.storage import autosave, journal
from roguelike.storage.playback import Playback
from roguelike.storage.recordings import read_recording
from roguelike.storage.saves import list_saves, open_save


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_real_kills():
    command = [sys.executable, kill_test.__file__, "--kills", "12"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.stdout.startswith("12 kills, and nothing lost"), done.stderr


@pytest.mark.parametrize("keys", [". . l", "l > . <", "l > backspace", ". . backspace l"])
def test_what_is_drawn_is_kept(start_app, room, show, continued, home, keys):
    app = start_app(room)
    app.run.mode = "explorer"
    show(app, keys)
    assert list_saves(home)[0].save.turns == app.world.hero.actions > 0
    assert encode(continued(app).world) == encode(app.world)


def test_no_ordinary_key_waits_for_the_disk(start_app, room, show, monkeypatch):
    show(app := start_app(room))
    synced = []
    monkeypatch.setattr(os, "fsync", synced.append)
    show(app, "l > . .")
    assert not synced
    app.after_frame()
    assert synced


def test_no_key_pays_for_a_snapshot_and_a_save(start_app, room, show, home, monkeypatch):
    monkeypatch.setattr(autosave, "AUTOSAVE_COMMANDS", 11)
    monkeypatch.setattr(history, "CHECKPOINT_COST", 10 * history.COMMAND_COST)
    monkeypatch.setattr(history, "BUSY_TERRAIN_COST", 0)
    show(app := start_app(room))
    saved = []
    for _ in range(12):
        app.game.play(WAIT)
        app.after_frame()
        saved.append(open_save(home, home.save_of(app.run.name)).save.turns)
    assert app.game.history.checkpoints[1].start == 10
    assert saved[-2:] == [0, 12]


def test_a_tail_that_is_cut_or_damaged_anywhere_gives_a_true_past(
    start_app, room, show, continued, home
):
    app, worlds = start_app(room), []
    for key in ("", "l", "l"):
        show(app, key)
        worlds.append(encode(room))
    app.run.release()
    tail = home.journal_of(app.run.name)
    good, reached = tail.read_bytes(), set()
    for at in range(0, len(good), 3):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 16]) + good[at + 1 :]):
            tail.write_bytes(bad)
            (again := continued()).run.release()
            reached.add(worlds.index(encode(again.world)))
    assert reached >= {0, 1}


def test_a_tail_stops_where_the_rules_now_differ(start_app, room, show, continued, monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_COST", 10**6)
    show(app := start_app(room), ". . l .")
    checksum = history.checksum
    monkeypatch.setattr(history, "checksum", lambda w: checksum(w) + (w.hero.actions > 2))
    again = continued(app)
    assert again.world.hero.actions == 2
    assert "You go on from turn 2" in again.stack.states[-1].text


def test_an_earlier_saves_tail_is_not_played(start_app, room, show, continued, home):
    show(app := start_app(room), ". .")
    old = home.journal_of(app.run.name).read_bytes()
    app.autosave(closing=True)
    home.journal_of(app.run.name).write_bytes(old)
    again = continued()
    assert (again.world.hero.actions, again.run.news) == (2, [])


def test_a_kill_while_a_rewind_is_recorded_leaves_no_gap(start_app, room, show, continued, home):
    app = start_app(room)
    app.run.mode = "explorer"
    show(app, ". . . . backspace")
    [path] = home.recordings.iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    (again := continued(app)).autosave(closing=True)
    playback = Playback(read_recording(path, again.content).checkpoints, again.content)
    assert (playback.first_gap(), playback.first_divergence(), playback.end) == (None, None, 3)


def test_continuing_plays_only_the_last_few_commands(start_app, room, show, continued, home):
    show(app := start_app(room), ". l . h " * 10)  # No frame is followed by a recording.
    (again := continued(app)).autosave(closing=True)
    assert encode(again.world) == encode(room)
    assert again.game.history.checkpoints[0].start >= 37
    [path] = home.recordings.iterdir()
    playback = Playback(read_recording(path, again.content).checkpoints, again.content)
    assert (playback.first_gap(), playback.first_divergence(), playback.end) == (None, None, 40)


def test_a_kill_while_commands_are_rewritten_loses_none(start_app, room, show, continued, home):
    (app := start_app(room)).run.mode = "explorer"
    show(app, ". . . .")
    app.autosave(closing=True)
    [path] = home.recordings.iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    again = continued()
    show(again, "backspace " * 3)
    assert again.world.hero.actions == 1


def test_a_journal_whose_snapshots_are_unusable_is_played(
    start_app, room, show, continued, monkeypatch
):
    monkeypatch.setattr(journal, "encode_present", lambda world: b"not a world")
    show(app := start_app(room), ". l " * 5)
    again = continued(app)
    assert (encode(again.world), again.run.news) == (encode(room), [])
