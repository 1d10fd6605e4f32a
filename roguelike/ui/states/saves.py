"""Choosing a saved run, and resuming it with the screens that were open."""

import logging
import os
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct, msgpack, structs
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine.lists import MenuEntry
from roguelike.engine.saving import decode_states
from roguelike.engine.stack import Stack
from roguelike.engine.state import Push, Restore, State, Transition
from roguelike.model.codec import from_plain
from roguelike.storage.runs import Run
from roguelike.storage.saves import list_saves, resume_run
from roguelike.ui.app import App, SavedScreens
from roguelike.ui.lists import ListScreen
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.teaching.tips import show_tip

# The stack to go on in when the saved one will not do. Named as in a save: the title imports this.
AT_THE_MAP = msgpack.encode([{"type": "title"}, {"type": "play"}])


class SaveSummary(Struct):
    """A save's file, and its line in a menu."""

    file: bytes  # As the system has it, since a name need not be valid text.
    summary: str


def saved_runs(app: App, most: int | None = None) -> list[SaveSummary]:
    """Return the player's saves, the latest first."""
    saves = list_saves(app.home, most) if app.home else []
    return [SaveSummary(os.fsencode(found.path.name), found.summary) for found in saves]


def resume(app: App, listed: SaveSummary) -> Transition:
    """Go on with a saved run, or say why it cannot."""
    assert app.home
    try:
        run = resume_run(app.home, app.home.saves / Path(os.fsdecode(listed.file)).name)
    except (InputError, OSError) as error:
        logging.getLogger(__name__).error("%s", error)
        return Push(Notice("This run cannot go on", str(error)))
    restore = restore_run(app, run)
    if run.news:
        restore.states.append(Notice("Before you go on", "\n\n".join(run.news)))
    return restore


class Saves(ListScreen):
    caption = "Saved runs"
    width = 72
    runs: list[SaveSummary]

    def entries(self, app: App) -> list[MenuEntry]:
        return [MenuEntry(run.summary, partial(resume, app, run)) for run in self.runs]


def restore_run(app: App, run: Run) -> Restore:
    """Make a loaded run the current one. The caller applies the transition."""
    app.begin(run)
    try:
        # On a copy first, since drawing may change a screen.
        _try_drawing(app, restore_screens(app, bytes(run.screens)).states)
        return restore_screens(app, bytes(run.screens))
    except (ValueError, RecursionError):
        return decode_states(AT_THE_MAP)


def restore_screens(app: App, data: bytes) -> Restore:
    """Return the transition to what `App.saved_screens` gave, or raise `ValueError`."""
    saved = msgpack.decode(data, type=SavedScreens)
    app.camera = saved.camera
    if saved.tip:
        show_tip(app, saved.tip)
    return decode_states(bytes(saved.states), partial(from_plain, content=app.content))


def _try_drawing(app: App, states: list[State[Any]]) -> None:
    """Draw each as the top one, leaving no trace: a screen may name what its world lacks."""
    names = [state.name for state in states]
    if len(names) < 2 or names[0] != "title" or "title" in names[1:]:
        raise ValueError("its screens are out of order")
    stand_in, console = copy(app), Console(*app.size)
    stand_in.settings = structs.replace(app.settings, tips=False)
    stand_in.stack = Stack(stand_in)
    try:
        for count in range(2, len(states) + 1):
            stand_in.stack.states = states[:count]
            stand_in.stack.draw(console)
    except Exception as error:
        raise ValueError("its screens cannot be shown") from error
