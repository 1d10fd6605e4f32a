"""A save that is copied, and a run whose content changes under it."""

import shutil

import pytest

from roguelike.model.commands import STEPS, WAIT
from roguelike.storage.mods import content_with
from roguelike.storage.scores import read_table
from roguelike.ui.states.saves import SaveSummary, resume

FATAL = [STEPS["e"]] * 3


def continued(player, path):
    you = player()
    you.app.stack.apply(resume(you.app, SaveSummary(path.name.encode(), "")))
    return you.give()


@pytest.fixture
def copies(player, brink, home):
    (app := player(brink()).play(WAIT).app).autosave(closing=True)
    original = home.save_of(app.run.name)
    return original, shutil.copy(original, home.save_of("backup"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_copied_save_scores_its_run_once(player, home, copies, order):
    first, second = copies[::order]
    continued(player, first).play(*FATAL)
    assert second.exists()
    you = continued(player, second)
    assert "This is a copy of a run that has ended" in you.screen
    assert "Not scored" in you.press("enter").play(*FATAL).screen
    assert [score.run for score in read_table(home).scores] == [first.stem]


def test_two_copies_that_are_open_at_once_score_once(player, home, copies):
    for you in [continued(player, path) for path in copies]:
        you.play(*FATAL)
    assert len(read_table(home).scores) == 1
    assert "not scored" in home.morgue_of("backup").read_text("utf-8")


def dead_explorer_then(player, brink, home, change):
    (mod := home.mods / "monsters.toml").parent.mkdir(parents=True)
    mod.write_bytes(b'[goblin]\nabout = "Green."')
    world = brink(content_with(home, ["monsters.toml"]))
    player(world, "explorer").play(WAIT, WAIT, *FATAL).app.autosave(closing=True)
    mod.write_bytes(change)
    you = player().press("enter")
    assert you.top.name == "death"
    return you


def test_a_reworded_mod_leaves_a_death_open_to_rewinding(player, brink, home):
    you = dead_explorer_then(player, brink, home, b'[goblin]\nabout = "Greenish, at any rate."')
    assert you.press("backspace").app.world.hero.actions == 4
    assert you.press("backspace backspace").app.world.hero.actions == 2


def test_a_retuned_mod_rewinds_as_far_as_it_must(player, brink, home):
    you = dead_explorer_then(player, brink, home, b"[hero]\nstep_time = 100")
    assert "go back to turn 2" in you.press("backspace").screen
    assert you.press("enter").app.world.hero.alive
    you.play(WAIT).app.autosave(closing=True)
    assert player().press("enter backspace backspace").app.world.hero.actions == 1
