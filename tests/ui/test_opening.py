"""The title's first frame, which is drawn before the game is imported, and the windows' icons."""

import subprocess
import sys

import numpy as np
import pytest

from roguelike.engine.tiles.scene import SceneConsole
from roguelike.loop.new_game import new_world
from roguelike.storage.settings import Settings, write_settings
from roguelike.ui import launch
from roguelike.ui.app import App
from roguelike.ui.opening import FirstFrame, load_icon


def frame_of(host):
    host.draw_frame(console := SceneConsole(*host.size))
    return console.rgba.copy()


def differing_rows(home):
    launch.start(app := App(home))
    app.stack.update(0)  # The loader gives way to the title.
    return np.flatnonzero((frame_of(FirstFrame(home)) != frame_of(app)).any(axis=1))


@pytest.mark.parametrize("settings", [Settings(), Settings(tiles=True, colours="high contrast")])
def test_the_first_frame_is_the_titles_own(home, settings):
    write_settings(home.settings, settings)
    assert not len(differing_rows(home))


def test_with_saves_it_lacks_only_the_line_about_the_latest(home, content, save_run):
    for seed in range(3):
        save_run(new_world(content, seed))
        assert len(differing_rows(home)) == 1


def test_broken_settings_are_left_for_the_title_to_report(home):
    home.config.mkdir(parents=True, exist_ok=True)
    home.settings.write_text("{", "utf-8")
    assert differing_rows(home).tolist() == [App().size[1] - 1]


def test_the_game_and_the_editor_have_icons_of_their_own():
    game, editor = load_icon("game"), load_icon("editor")
    assert game.shape == editor.shape == (128, 128, 4)
    assert (game != editor).any()


def test_help_and_version_load_no_large_library():
    script = (
        "import sys, contextlib, roguelike.cli\n"
        "for option in '--help', '--version':\n"
        "    with contextlib.suppress(SystemExit): roguelike.cli.main([option])\n"
        "print({'numpy', 'tcod'} & set(sys.modules))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert said[-2].startswith("Tallowdeep 0.")
    assert said[-1] == "set()"
