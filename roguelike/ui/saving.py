"""Taking up a saved run in the window, with the screens that were open."""

from copy import copy
from functools import partial
from typing import Any

from msgspec import msgpack, structs
from tcod.console import Console

from roguelike.engine.stack import Stack, decode_states
from roguelike.engine.state import Restore, State
from roguelike.model.codec import from_plain
from roguelike.storage.runs import Run
from roguelike.ui.app import App, SavedScreens
from roguelike.ui.teaching.tips import show_tip

# The stack to go on in when the saved one will not do. Named as in a save: the title imports this.
AT_THE_MAP = msgpack.encode([{"type": "title"}, {"type": "play"}])


def take_up(app: App, run: Run) -> Restore:
    """Make a loaded run the current one. The caller applies the transition."""
    app.begin(run)
    try:
        # On a copy first, since drawing may change a screen.
        _try_drawing(app, restore_screens(app, bytes(run.screens)).states)
        return restore_screens(app, bytes(run.screens))
    except (ValueError, RecursionError):
        return decode_states(AT_THE_MAP)


def restore_screens(app: App, data: bytes) -> Restore:
    """The reverse of `App.saved_screens`. Raises `ValueError`."""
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
