"""A run's files survive a second window, and an interruption in mid-command."""

import pytest

from roguelike.loop import scheduler
from roguelike.loop.new_game import new_world
from roguelike.model.codec import encode
from roguelike.model.commands import WAIT


def test_a_run_is_open_in_only_one_window_or_terminal(content, save_run, continued):
    save_run(new_world(content, 1))
    first, second = continued(), continued()
    assert first.current and not second.current
    assert "another window or terminal" in second.stack.states[-1].text
    first.autosave(closing=True)
    assert continued().current


def test_ctrl_c_in_mid_command_saves_a_whole_world(content, start_app, continued, monkeypatch):
    unbroken, app = (start_app(new_world(content, 1, depth=1)) for _ in range(2))
    unbroken.game.play(WAIT)

    def interrupted(*_):
        monkeypatch.setattr(scheduler, "decide", decide)
        raise KeyboardInterrupt

    decide = scheduler.decide
    monkeypatch.setattr(scheduler, "decide", interrupted)
    with pytest.raises(KeyboardInterrupt):
        app.game.play(WAIT)
    app.autosave(closing=True)
    resumed = continued()
    resumed.game.finish()
    assert encode(resumed.world) == encode(unbroken.world)
