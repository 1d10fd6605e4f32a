"""From SDL's key events to `Key`s.

Printable keys are read from the text that they type, which is right on every keyboard layout.
Only the keys that type nothing are read from their symbols.
"""

import tcod.event
from tcod.event import KeySym, Modifier

from roguelike.engine.input import SHIFTABLE, Key

NAMES = {
    KeySym.ESCAPE: "escape", KeySym.RETURN: "enter", KeySym.KP_ENTER: "enter", KeySym.TAB: "tab",
    KeySym.BACKSPACE: "backspace", KeySym.DELETE: "delete", KeySym.UP: "up", KeySym.DOWN: "down",
    KeySym.LEFT: "left", KeySym.RIGHT: "right", KeySym.HOME: "home", KeySym.END: "end",
    KeySym.PAGEUP: "pageup", KeySym.PAGEDOWN: "pagedown",
    **{KeySym[f"F{n}"]: f"f{n}" for n in range(1, 13)},
    **{KeySym[f"KP_{n}"]: f"kp{n}" for n in range(10)},
}  # fmt: skip


class Keyboard:
    def __init__(self) -> None:
        self._numpad_digit = ""
        self._repeating = False
        self._repeated = False

    def start_batch(self) -> None:
        """A held key counts once in each batch of events, so it cannot run on after release."""
        self._repeated = False

    def read(self, event: tcod.event.KeyDown | tcod.event.TextInput) -> list[Key]:
        if isinstance(event, tcod.event.TextInput):
            # With NumLock on, a numpad key also types its digit.
            names = [] if event.text == self._numpad_digit else list(event.text)
            self._numpad_digit = ""
        else:
            self._repeating = event.repeat
            name = _name(event)
            self._numpad_digit = name.partition("kp")[2]
            names = [name] if name else []
        if names and self._repeating:
            if self._repeated:
                return []
            self._repeated = True
        return [Key(name, self._repeating) for name in names]


def _name(event: tcod.event.KeyDown) -> str:
    # Windows reports AltGr as Ctrl+Alt, and that types text.
    if event.mod & Modifier.CTRL and not event.mod & Modifier.ALT:
        plain = NAMES.get(event.sym) or (chr(event.sym) if 32 < event.sym < 127 else "")
        return plain and f"ctrl+{plain}"
    name = NAMES.get(event.sym, "")
    return f"shift+{name}" if event.mod & Modifier.SHIFT and name in SHIFTABLE else name
