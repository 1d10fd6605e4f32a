"""What is done when the game crashes."""

import traceback

from roguelike.control.controller import Controller, ControlState
from roguelike.control.reports import write_report
from roguelike.loop.game import replayed
from roguelike.storage.home import Home
from roguelike.storage.runs import NOTHING


def rescue(controller: Controller, home: Home, error: Exception) -> str:
    """After a crash: write a report, save the game as it was at the last prompt, and say so."""
    run, broken, activity = controller.run, controller.game, controller.state.activity
    trace = "".join(traceback.format_exception(error))
    told = [f"The game has crashed, with {type(error).__name__}: {error}"]
    # Whatever broke may break either of these too, so neither waits on the other.
    try:
        history = broken.history
        run.undone.append(history)
        run.game = replayed(history.checkpoints[-1], history.length, broken.world.content)
        controller.state, controller.screens = ControlState(), lambda: NOTHING
        trouble = controller.autosave(closing=True)
        if not controller.world.ending:
            told.append(trouble or "Your run is saved, as of your last finished command.")
    except Exception:
        told.append("Your run could not be saved now. Its last autosave stands.")
    try:
        report = write_report(home.reports, broken, trace, activity)
        told.append(f"Please attach this to a bug report: {report}")
    except Exception:
        told.append(f"Please put this in a bug report:\n{trace}")
    return "\n".join(told)
