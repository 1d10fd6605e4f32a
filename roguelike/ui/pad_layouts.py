"""What a gamepad sends on the map. Each action's own button is in the table of actions."""

from functools import cache

from roguelike.base.geometry import Direction
from roguelike.engine.pad_layout import MENU, PadLayout
from roguelike.ui.keys import ACTIONS, button_for

# Keys that no keyboard has.
CLOSE_TIP, PREVIOUS = "close tip", "previous"
USUAL = MENU.with_buttons(r3=button_for("sidebar"))


@cache
def play_layout() -> PadLayout:
    """Return the layout for play. B spends no time, as it is often pressed once too often."""
    buttons = {action.pad: button_for(name) for name, action in ACTIONS.items() if action.pad}
    steps = _steps()
    runs = {way: button_for(f"run {name}") for way, name in _step_names().items()}
    repeating = (button_for("wait"), button_for("fight"))
    return PadLayout(buttons | {"b": CLOSE_TIP}, steps, {"a": steps, "rb": runs}, repeating)


@cache
def cursor_layout() -> PadLayout:
    """Return the layout for looking and aiming. The trigger that begins a shot also ends it."""
    buttons = {"a": "enter", "rt": "enter", "b": "escape", "rb": "tab", "lb": PREVIOUS}
    return PadLayout(buttons | {"start": "escape", "r3": button_for("sidebar")}, _steps())


@cache
def shove_layout() -> PadLayout:
    """Return the layout for shoving, where a direction acts at once, so the stick only points."""
    return cursor_layout()._replace(pointed={"a": _steps()})


def _step_names() -> dict[Direction, str]:
    return {action.direction: name for name, action in ACTIONS.items() if action.direction}


def _steps() -> dict[Direction, str]:
    """By action and not by key, so that no rebinding can change them."""
    return {way: button_for(name) for way, name in _step_names().items()}
