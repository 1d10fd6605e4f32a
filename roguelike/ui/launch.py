"""Opening the window on the game."""

import signal
import sys
from contextlib import closing
from typing import Any

from roguelike.engine.audio import Mixer
from roguelike.engine.screens import Loader
from roguelike.engine.state import Push, State
from roguelike.engine.window import run_in_window
from roguelike.loop.game import Game
from roguelike.model.world import World
from roguelike.storage.runs import Mode, Run
from roguelike.ui.app import App
from roguelike.ui.sound.library import ScoreLibrary, music_folder
from roguelike.ui.sound.speaker import Speaker
from roguelike.ui.states import title
from roguelike.ui.states.create import new_game
from roguelike.ui.states.mods import install_dropped
from roguelike.ui.states.play import Play


def start(app: App, world: World | None = None, mode: Mode = "classic") -> None:
    """Push the loader. It leads to the title or, given a world, to play above the title."""
    first: State[Any] = title.Title()
    app.on_drop, app.on_new_game = install_dropped, new_game
    if world:
        app.stack.apply(Push(first))
        app.begin(Run(Game(world), mode=mode))
        first = Play(remark=title.BROKEN_SETTINGS if app.settings_fault else "")
    app.stack.apply(Push(Loader([title.PICTURE], first)))


def show(app: App, audible: bool = False) -> None:
    """Run the app in a window until its stack is empty or the window is closed."""
    if sys.platform != "win32":  # Closing the terminal saves, as Ctrl-C does.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    mixer = Mixer(library := ScoreLibrary(music_folder()))
    if audible:
        app.speaker = Speaker(mixer, library)
        app.listeners.append(app.speaker.selector.hear)
    with closing(mixer):
        run_in_window("Tallowdeep", app)
    app.autosave(closing=True)
