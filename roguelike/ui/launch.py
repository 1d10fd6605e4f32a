"""Opening the window on the game."""

import logging
import signal
import sys
import traceback
from contextlib import closing, suppress
from typing import Any

from roguelike.base.errors import InputError
from roguelike.control.reports import write_report
from roguelike.engine.audio import Mixer
from roguelike.engine.loader import Loader
from roguelike.engine.state import Push, State
from roguelike.engine.window import Window
from roguelike.loop.game import Game, replayed
from roguelike.model.world import World
from roguelike.storage.home import Home
from roguelike.storage.names import readable
from roguelike.storage.runs import Mode
from roguelike.storage.settings import Settings
from roguelike.ui.app import App, Run
from roguelike.ui.keeper import Keeper, checked_settings
from roguelike.ui.sound.library import ScoreLibrary, music_folder
from roguelike.ui.sound.speaker import Speaker
from roguelike.ui.states import title
from roguelike.ui.states.play import Play


def start(app: App, world: World | None = None, mode: Mode = "classic") -> None:
    """Push the loader. It leads to the title or, given a world, to play above the title."""
    first: State[Any] = title.Title()
    if world:
        app.stack.apply(Push(first))
        app.current = Run(Game(world), mode=mode)
        first = Play(remark=title.BROKEN_SETTINGS if app.settings_fault else "")
    app.stack.apply(Push(Loader([title.PICTURE], first)))


def players_app(home: Home) -> App:
    """An app that keeps the player's files. Broken settings are reported, and left alone."""
    try:
        app = App(home, checked_settings(home))
        Keeper(app).attach()
    except InputError as error:
        app = App(home, Settings())
        Keeper(app, keep_settings=False).attach()
        app.settings_fault = readable(str(error))
        logging.getLogger(__name__).warning("%s; using the default settings", error)
    return app


def show(app: App, audible: bool = False) -> None:
    """Run the app in a window until its stack is empty or the window is closed."""
    if sys.platform != "win32":  # Closing the terminal saves, as Ctrl-C does.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    mixer = Mixer(ScoreLibrary(music_folder()))
    if audible:
        app.sound = Speaker(app, mixer).follow
    with closing(Window("Tallowdeep")) as window, suppress(KeyboardInterrupt), closing(mixer):
        window.run(app.stack, app)
    app.keep(True)


def rescue(app: App, error: Exception) -> str:
    """After a crash: write a report, and save the game as it was at the last prompt."""
    assert app.home
    trace, broken = "".join(traceback.format_exception(error)), app.game
    activity = next((s.activity for s in app.stack.states if isinstance(s, Play)), None)
    told = [f"The game has crashed, with {type(error).__name__}: {error}"]
    # Whatever broke may break either of these too, so neither waits on the other.
    try:
        app.run.undone.append(broken.history)
        app.run.game = replayed(broken.history.checkpoints[-1], broken.history.length, app.content)
        app.stack.states[:] = [title.Title(), Play()]
        app.keep(True)
        if not app.world.ending:
            told.append(app.warning or "Your run is saved, as of your last finished command.")
    except Exception:
        told.append("Your run could not be saved now. Its last autosave stands.")
    try:
        report = write_report(app.home.reports, broken, trace, activity)
        told.append(f"Please attach this to a bug report: {report}")
    except Exception:
        told.append(f"Please put this in a bug report:\n{trace}")
    return "\n".join(told)
