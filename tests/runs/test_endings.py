import json
import os
from pathlib import Path

import pytest

from roguelike.loop.new_game import new_world
from roguelike.model.commands import STEPS, Get, Throw
from roguelike.model.item import Item
from roguelike.model.world import Message
from roguelike.storage.saves import list_saves
from roguelike.storage.scores import read_table
from roguelike.ui import launch

FATAL, WINNING = [STEPS["e"]] * 3, [STEPS["w"], Get()]


class Killed(BaseException):
    pass


def test_runs_in_two_windows_are_both_ranked(player, brink, command, home):
    winner, loser = player(brink()), player(brink())
    assert "rank 1 of 1" in winner.play(*WINNING).screen
    assert "Score 250 · rank 2 of 2" in loser.play(*FATAL).screen
    for you in (winner, loser):
        you.click("Leave").app.autosave(closing=True)
    rows = json.loads(command("scores", "--json")[1])
    assert [(r["rank"], r["won"], r["points"]) for r in rows] == [(1, True, 15249), (2, False, 250)]
    assert "Took back the First Ember" in Path(rows[0]["morgue"]).read_text("utf-8")
    assert "killed by the lava at depth 1" in command("scores")[1]
    assert "15,249" in player().click("Scores").screen
    assert not list(home.saves.iterdir())


def test_the_morgue_file_counts_repeats_as_the_log_does(player, brink, home):
    world = brink()
    world.log.append(Message("The rat bites.", "plain", 0, repeats=3))
    name = player(world).play(*FATAL).app.run.name
    assert "The rat bites (×3)." in home.morgue_of(name).read_text("utf-8")


def test_the_morgue_file(player, brink, content, home):
    world = brink()
    world.hero_name, world.slain = "../{Zoë}", {content.monsters["goblin"]: 3}
    world.unknown = new_world(content, 1).unknown
    secret = next(iter(world.unknown))
    world.hero.receive(Item.new(secret))
    player(world).play(*FATAL)
    [path] = (home.data / "morgue").iterdir()
    assert "Zo" not in path.name
    text = path.read_text("utf-8")
    talent = world.hero.talents[0]
    for part in ("../{Zoë} the Warden", "Classic", "Seed     1", "Killed by the lava", "You die."):
        assert part in text
    for part in (secret.name, f"{talent.name.capitalize()}: Barge: Delays the target", "3  goblin"):
        assert part in text
    assert any(">" in line and "@" in line for line in text.splitlines())


@pytest.mark.parametrize("writes", [1, 2])
def test_a_crash_after_any_write_neither_revives_nor_loses(
    player, brink, home, monkeypatch, writes
):
    you, replace, done = player(brink()).play(*FATAL[:2]), os.replace, []

    def dying(*paths):
        done.append(replace(*paths))
        if len(done) == writes:
            raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(os, "replace", dying)
        you.play(FATAL[2])
    you.app.run.release()
    assert list(home.saves.iterdir())
    assert not list_saves(home)
    assert "Continue" not in player().screen
    assert len(read_table(home).scores) == 1
    assert "Killed by the lava" in home.morgue_of(you.app.run.name).read_text("utf-8")
    assert not list(home.saves.iterdir())


def test_killing_the_game_during_the_last_animation_does_not_help(player, brink, content, home):
    world = brink()
    world.hero.hp, flask = 1, world.hero.receive(Item.new(content.items["fire_flask"]))
    app = player(world).app
    app.game.submit(Throw(flask.letter, world.hero.cell + 1))
    while app.game.busy and not app.world.ending:
        app.game.advance()
    assert app.game.busy
    app.autosave()
    app.run.release()
    assert player().press("enter").top.name == "death"
    assert len(read_table(home).scores) == 1


def test_an_ending_waits_for_a_disk_that_refuses_it(player, brink, home):
    home.scores.write_text("in the way")
    you = player(brink()).play(*FATAL)
    assert "Cannot save" in you.screen
    home.scores.unlink()
    assert "Cannot save" not in you.give().screen
    assert len(read_table(home).scores) == 1


@pytest.mark.parametrize("spoilt", [b"", b"tallowdeep score 1\n{", b"tallowdeep score 2\n{}"])
def test_a_damaged_score_is_reported_and_kept(player, brink, home, command, spoilt):
    home.scores.mkdir()
    (path := home.score_of("old")).write_bytes(spoilt)
    assert "Unreadable scores: 1" in player(brink()).play(*FATAL).click("Scores").screen
    status, out, error = command("scores", "--json")
    assert (status, len(json.loads(out))) == (2, 1)
    assert error.startswith(f"{path}: ")
    assert path.read_bytes() == spoilt


def test_a_map_game_is_not_scored_even_when_continued(player, home, command, tmp_path, monkeypatch):
    (path := tmp_path / "a.map").write_text("-- map --\n*@\n-- legend --\n* = first_ember\n")
    monkeypatch.setattr(launch, "show", lambda app, **_: app.autosave(closing=True))
    assert command("--map", path)[0] == 0
    assert list_saves(home)[0].save.mode == "custom"
    you = player().press("enter").play(*WINNING)
    assert "Not scored" in you.screen
    assert home.morgue_of(you.app.run.name).exists()
    assert not read_table(home).scores


def test_finishing_an_ending_keeps_a_morgue_file_that_was_edited(player, brink, home):
    name = player(brink()).play(*FATAL).app.run.name
    home.morgue_of(name).write_bytes(b"My notes.")
    home.spare_of(name).touch()  # As a crash would leave it.
    player()
    assert (home.morgue_of(name).read_bytes(), home.spare_of(name).exists()) == (
        b"My notes.",
        False,
    )
