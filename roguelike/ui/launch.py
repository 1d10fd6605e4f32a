"""Starting the game's screens, and running them in a window."""

import signal
import sys
from contextlib import closing
from typing import Any

from roguelike.engine.audio import Mixer
from roguelike.engine.screens import Loader
from roguelike.engine.state import Push, State
from roguelike.engine.window import Window
from roguelike.loop.game import Game
from roguelike.model.world import World
from roguelike.storage.runs import Mode, Run
from roguelike.ui.app import App
from roguelike.ui.opening import open_window
from roguelike.ui.sound.library import ScoreLibrary, music_folder
from roguelike.ui.sound.speaker import Speaker
from roguelike.ui.states import title
from roguelike.ui.states.create import new_game
from roguelike.ui.states.mods import install_dropped
from roguelike.ui.states.play import Play
from roguelike.ui.title_menu import PICTURE


def start(app: App, world: World | None = None, mode: Mode = "classic") -> None:
    """Push the loader. It leads to the title or, given a world, to play above the title."""
    first: State[Any] = title.Title()
    app.on_drop, app.on_new_game = install_dropped, new_game
    if world:
        app.stack.apply(Push(first))
        app.begin(Run(Game(world), mode=mode))
        first = Play(remark=title.BROKEN_SETTINGS if app.settings_fault else "")
    app.stack.apply(Push(Loader([PICTURE], first)))


def show(app: App, audible: bool = False, window: Window | None = None) -> None:
    """Run the app in the window, or a new one, until its stack is empty or that is closed."""
    if sys.platform != "win32":  # Closing the terminal saves, as Ctrl-C does.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    mixer = Mixer(library := ScoreLibrary(music_folder()))
    if audible:
        app.speaker = Speaker(mixer, library)
        app.listeners.append(app.speaker.selector.hear)
    with closing(mixer):
        (window or open_window()).run_and_close(app)
    app.autosave(closing=True)
