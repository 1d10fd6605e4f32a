"""Input as states see it, free of SDL, layouts and pixels; and keys as the screen writes them."""

from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from roguelike.base.geometry import Direction

SHORT_NAMES = {
    "escape": "Esc", "backspace": "Bksp", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn",
    "up": "↑", "down": "↓", "left": "←", "right": "→", " ": "Space",
    **{f"kp{n}": f"Num{n}" for n in range(10)},
}  # fmt: skip
MIDDLE = (0.5, 0.5)
HELD = ("ctrl+", "shift+")
PAIRS = {"↑↓": ("up", "down"), "←→": ("left", "right"), "PgUp/Dn": ("pageup", "pagedown")}


class Key(Struct, frozen=True):
    """A typed character, such as "a" or ">", or a name, such as "escape", "kp8" or "ctrl+s"."""

    name: str
    repeat: bool = False  # Sent again because the key is being held down.
    native: str = ""  # What it types on a layout such as Russian, where `name` is the US key.


class Click(Struct, frozen=True):
    """A mouse button goes down on a console cell."""

    x: int
    y: int
    right: bool = False
    within: tuple[float, float] = MIDDLE  # Where in the cell, from 0 to 1 each way.


class Release(Struct, frozen=True):
    """The left button comes up, which ends a drag."""


class Hover(Struct, frozen=True):
    """The pointer moves to another console cell, or another part of one."""

    x: int
    y: int
    within: tuple[float, float] = MIDDLE


class Point(Struct, frozen=True):
    """A gamepad's stick points another way, or is let go. Like `Hover`, it is no command."""

    direction: Direction | None


class Scroll(Struct, frozen=True):
    lines: int  # Positive is down.


class Drop(Struct, frozen=True):
    """A file or a folder is dropped on the window."""

    path: Path


Input: TypeAlias = Key | Click | Release | Hover | Point | Scroll | Drop

# These alone are told apart with Shift held, as in "shift+up". Other keys type something else.
SHIFTABLE = (
    "up", "down", "left", "right", "home", "end", "pageup", "pagedown",
    *(f"kp{n}" for n in range(10)),
)  # fmt: skip
KEY_NAMES = (
    "escape", "enter", "tab", "backspace", "delete", "up", "down", "left", "right", "home", "end",
    "pageup", "pagedown", *(f"f{n}" for n in range(1, 13)), *(f"kp{n}" for n in range(10)),
)  # fmt: skip
MOVE_KEYS: dict[Direction, tuple[str, ...]] = {
    "n": ("up", "kp8", "k"), "ne": ("pageup", "kp9", "u"),
    "e": ("right", "kp6", "l"), "se": ("pagedown", "kp3", "n"),
    "s": ("down", "kp2", "j"), "sw": ("end", "kp1", "b"),
    "w": ("left", "kp4", "h"), "nw": ("home", "kp7", "y"),
}  # fmt: skip
MOVES = {key: direction for direction, keys in MOVE_KEYS.items() for key in keys}  # By default.


def is_key(name: str) -> bool:
    """Return whether a keyboard could send this name."""
    if name.startswith("ctrl+shift+"):
        letter = name.removeprefix("ctrl+shift+")
        return len(letter) == 1 and letter.islower()
    plain = name.removeprefix("ctrl+")
    typed = len(plain) == 1 and plain.isprintable()
    return typed or plain in KEY_NAMES or name.removeprefix("shift+") in SHIFTABLE


def key_label(key: str) -> str:
    """Return a key's name as the screen shows it, such as "Ctrl+PgUp"."""
    for held in HELD:
        if key.startswith(held):
            return held.capitalize() + key_label(key.removeprefix(held))
    return SHORT_NAMES.get(key) or (key if len(key) == 1 else key.capitalize())


_LABELLED = {key_label(key): key for key in (*KEY_NAMES, " ")}


def keys_labelled(label: str) -> tuple[str, ...]:
    """Return the key or pair of keys that a label names, or none for one such as "Type"."""
    held = next((held for held in HELD if label.lower().startswith(held)), "")
    plain = label[len(held) :]
    key = held + _LABELLED.get(plain, plain.lower() if held else plain)
    return PAIRS.get(label) or ((key,) if is_key(key) else ())
