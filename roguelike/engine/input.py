"""Input as states see it: free of SDL, of keyboard layouts and of pixels."""

from typing import TypeAlias

from msgspec import Struct


class Key(Struct, frozen=True):
    """A typed character, such as "a" or ">", or a name, such as "escape", "kp8" or "ctrl+s"."""

    name: str
    repeat: bool = False  # Sent again because the key is being held down.
    native: str = ""  # What it types on a layout such as Russian, where `name` is the US key.


class Click(Struct, frozen=True):
    x: int
    y: int
    right: bool = False


class Release(Struct, frozen=True):
    """The left button comes up, which ends a drag."""


class Hover(Struct, frozen=True):
    x: int
    y: int


class Scroll(Struct, frozen=True):
    lines: int  # Positive is down.


Input: TypeAlias = Key | Click | Release | Hover | Scroll

# These alone are told apart with Shift held, as in "shift+up". Other keys type something else.
SHIFTABLE = (
    "up", "down", "left", "right", "home", "end", "pageup", "pagedown",
    *(f"kp{n}" for n in range(10)),
)  # fmt: skip
KEY_NAMES = (
    "escape", "enter", "tab", "backspace", "delete", "up", "down", "left", "right", "home", "end",
    "pageup", "pagedown", *(f"f{n}" for n in range(1, 13)), *(f"kp{n}" for n in range(10)),
)  # fmt: skip


def is_key(name: str) -> bool:
    """Return whether a keyboard could send this name."""
    if name.startswith("ctrl+shift+"):
        letter = name.removeprefix("ctrl+shift+")
        return len(letter) == 1 and letter.islower()
    plain = name.removeprefix("ctrl+")
    typed = len(plain) == 1 and plain.isprintable()
    return typed or plain in KEY_NAMES or name.removeprefix("shift+") in SHIFTABLE
