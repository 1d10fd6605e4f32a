import pytest
from tcod.console import Console

from roguelike.engine.font import console_text
from roguelike.engine.input import Key
from roguelike.ui import launch

TEXT = f"-- map --\n@{'.' * 45}\n-- script --\nreveal\nclick 44,0\nexpect at @ 44,0\n"


@pytest.fixture
def watch(run, monkeypatch):
    """Stands in for a small window, and returns the last two lines shown after each key."""

    def watch(text, *keys):
        shown = []

        def show(app):
            for key in keys:
                app.stack.input(Key(key))
                app.stack.settle()
                app.stack.draw(console := Console(80, 28))
                shown.append(console_text(console).splitlines()[-2].strip())

        monkeypatch.setattr(launch, "show", show)
        return run(text, "--watch").status, shown

    return watch


def test_space_takes_one_step_whatever_the_size_of_the_window(watch):
    assert watch(TEXT, " ", " ", " ") == (
        0,
        ["Next: line 5: click 44,0", "Next: line 6: expect at @ 44,0", "All steps passed"],
    )


def test_enter_runs_to_a_failure(watch):
    assert watch(TEXT + "expect depth = 3", "enter") == (
        1,
        ["FAILED line 7: expect depth = 3 · actual: the depth is 1"],
    )


def test_closing_early_still_gives_the_true_verdict(watch):
    assert watch(TEXT + "expect depth = 3") == (1, [])
