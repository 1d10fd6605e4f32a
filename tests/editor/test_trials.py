import pytest

from roguelike.scenario.api import check_scenario

ARENA = """\
-- map --
#########
#S@>....#
#.!.....#
#########
-- legend --
@ = hero gold=50 hp=3
S = shop
! = torch count=2
"""
DEADLY = "-- map --\n####\n#@g#\n####\n-- legend --\n@ = hero hp=1\ng = goblin hunting\n"
TRIALS = {
    "nothing": (ARENA, "", "expect at @ 2,1"),
    "a walk": (ARENA, "right right . down", "expect at @ 4,2"),
    "a throw": (ARENA, "down g t enter right right enter", "throw torch"),
    "a shop": (ARENA, "left enter escape", "buy "),
    "stairs": (ARENA, "right > . .", "expect depth = 2"),
    "stairs and back": (ARENA, "right > < right", "ascend"),
    "exploring": (ARENA, "o", "expect at"),
    "unknown items": ("items: unknown\n" + ARENA, "down", "items: unknown"),
    "death": (DEADLY, ". " * 20, "wait"),
}


def play(designer, keys):
    designer.keys("f5")
    for key in keys.split():
        if not designer.app.world.ending:
            designer.keys(key)
            designer.settle()
    if designer.app.world.ending:
        designer.choose("Leave")
    else:
        designer.keys("escape")
        designer.choose("Leave the trial")
    assert designer.stack == ["editor"]


@pytest.mark.parametrize("name", TRIALS)
def test_a_trial_writes_nothing_and_saves_as_a_scenario_that_passes(edit, home, tmp_path, name):
    text, keys, step = TRIALS[name]
    designer = edit(text)
    designer.settle()
    files = set(home.data.rglob("*"))
    play(designer, keys)
    designer.app.autosave(closing=True)
    assert set(home.data.rglob("*")) == files
    assert not designer.state.unsaved
    designer.file("Save the trial", "trial")
    assert step in (tmp_path / "trial.scenario").read_text()
    check_scenario(tmp_path / "trial.scenario")


def test_a_trial_of_a_dark_rerolled_vault_passes(edit, tmp_path):
    text = "depths: 1..2\nlight: dark\n-- map --\n #+#\nm...m\n m.m\n-- legend --\n"
    designer = edit(text + "m = goblin | torch lit | grass\n")
    designer.keys("d", "d")
    play(designer, "left . right .")
    designer.file("Save the trial", "trial")
    assert "seeds: 3" in (tmp_path / "trial.scenario").read_text()
    check_scenario(tmp_path / "trial.scenario")


def test_closing_during_a_trial_asks_about_unsaved_work(edit):
    designer = edit()
    designer.drag((3, 1))
    designer.keys("f5")
    assert not designer.app.stack.may_close()
    designer.choose("Cancel")
    assert designer.stack == ["editor", "play"]
