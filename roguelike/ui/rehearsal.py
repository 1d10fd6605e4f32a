"""Trying a saved stack of screens before trusting it. A screen may name what its world lacks."""

from copy import copy
from typing import Any

from msgspec import structs
from tcod.console import Console

from roguelike.engine.stack import Stack
from roguelike.engine.state import State
from roguelike.ui.app import App


def rehearse(app: App, states: list[State[Any]]) -> None:
    """Draw each as the top one, leaving no trace on the app. Raises `ValueError`."""
    names = [state.name for state in states]
    if len(names) < 2 or names[0] != "title" or "title" in names[1:]:
        raise ValueError("its screens are out of order")
    stand_in, console = copy(app), Console(*app.size)
    stand_in.settings = structs.replace(app.settings, tips=False)
    stand_in.current = copy(app.run)
    stand_in.run.camera = copy(app.run.camera)
    stand_in.stack = Stack(stand_in)
    try:
        for count in range(2, len(states) + 1):
            stand_in.stack.states = states[:count]
            stand_in.stack.draw(console)
    except Exception as error:
        raise ValueError("its screens cannot be shown") from error
