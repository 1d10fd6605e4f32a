"""What a pad's buttons mean on a screen, and what hints call them."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from roguelike.base.geometry import Direction
from roguelike.engine.input import keys_labelled

# What is printed on each of a pad's buttons. "rs" is the right stick, pushed any way.
ButtonNames: TypeAlias = Mapping[str, str]
XBOX: ButtonNames = {
    "a": "A", "b": "B", "x": "X", "y": "Y", "lb": "LB", "rb": "RB", "lt": "LT", "rt": "RT",
    "back": "View", "start": "≡", "l3": "L3", "r3": "R3", "rs": "R-stick",
}  # fmt: skip
SHIFT = "lt"  # Held, it gives other buttons a second meaning, as in "lt+a".
TYPE = "keypad"  # A key that no keyboard has. It asks for the keypad.
ARROWS: Mapping[Direction, str] = {"n": "up", "s": "down", "w": "left", "e": "right"}


class PadLayout(NamedTuple):
    """The keys that a pad sends to one screen."""

    buttons: Mapping[str, str]
    steering: Mapping[Direction, str] = ARROWS  # For the D-pad and the sticks: four ways or eight.
    # If there are any, the left stick only points, and these buttons act in its direction.
    pointed: Mapping[str, Mapping[Direction, str]] = {}
    repeating: tuple[str, ...] = ("pageup", "pagedown")  # Other keys are sent once for a press.

    def with_buttons(self, **keys: str) -> "PadLayout":
        """Return the layout with these buttons added or changed."""
        return self._replace(buttons={**self.buttons, **keys})


DEAF = PadLayout({}, {})
MENU = PadLayout({
    "a": "enter", "b": "escape", "x": "?", "rb": "right", "lb": "left", "lt": "pageup",
    "rt": "pagedown", "start": "escape",
})  # fmt: skip


def button_label(names: ButtonNames, button: str) -> str:
    """Return a button, or two that are held together, as the screen shows it."""
    return "+".join(names[part] for part in button.split("+"))


def hint_label(names: ButtonNames, layout: PadLayout, label: str) -> str:
    """Return what a hint says in place of a key's label, or nothing if the pad has no such key."""
    if label in ("↑↓", "←→") or set(label.split("+")) <= set(names.values()):
        return label
    if label == "Arrows":
        return "D-pad" if layout.pointed else "Stick"
    by_key = {key: button for button, key in reversed(list(layout.buttons.items()))}
    by_key.setdefault("tab", "rb")  # Wherever Tab turns a page, so does Right.
    keys = (TYPE,) if label in ("Type", "/", "0-9") else keys_labelled(label)
    buttons = "/".join(button_label(names, by_key[key]) for key in keys if key in by_key)
    return f"{buttons} type" if buttons and label == "Type" else buttons
