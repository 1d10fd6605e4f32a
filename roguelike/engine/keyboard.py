"""From SDL's key events to `Key`s.

A command is the character that the keyboard layout gives to a key. SDL's text input is on only
while text is wanted, since an input method would swallow commands, and macOS would answer a held
letter with its menu of accents.
"""

import sys

from tcod.cffi import lib
from tcod.event import KeyDown, KeySym, KeyUp, Modifier, Scancode, TextInput

from roguelike.engine.input import SHIFTABLE, Key

NAMES = {
    KeySym.ESCAPE: "escape", KeySym.RETURN: "enter", KeySym.KP_ENTER: "enter", KeySym.TAB: "tab",
    KeySym.BACKSPACE: "backspace", KeySym.DELETE: "delete", KeySym.UP: "up", KeySym.DOWN: "down",
    KeySym.LEFT: "left", KeySym.RIGHT: "right", KeySym.HOME: "home", KeySym.END: "end",
    KeySym.PAGEUP: "pageup", KeySym.PAGEDOWN: "pagedown",
    **{KeySym[f"F{n}"]: f"f{n}" for n in range(1, 13)},
    **{KeySym[f"KP_{n}"]: f"kp{n}" for n in range(10)},
}  # fmt: skip
NUMPAD_SIGNS = {
    KeySym.KP_PLUS: "+", KeySym.KP_MINUS: "-", KeySym.KP_MULTIPLY: "*", KeySym.KP_DIVIDE: "/",
    KeySym.KP_PERIOD: ".", KeySym.KP_EQUALS: "=",
}  # fmt: skip
US_SHIFTED = str.maketrans("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?')
FALSE_RELEASE_NS = 20_000_000  # Windows stamps its events by a clock that ticks every 16 ms.


class Keyboard:
    def __init__(self) -> None:
        self.text_input = False  # Whether SDL is sending `TextInput` events.
        self._numpad_digit = ""
        self._repeating = False
        self._repeated = False
        self._shift_release: int | None = None  # Its time, if that was the last event.
        self._numpad_shifted = False

    def start_batch(self) -> None:
        """Begin a batch of events. A held key counts once in each, so it stops on release."""
        self._repeated = False

    def read(self, event: KeyDown | KeyUp | TextInput) -> list[Key]:
        """Return the keys that an event stands for."""
        if isinstance(event, KeyUp):
            is_shift = event.sym in (KeySym.LSHIFT, KeySym.RSHIFT)
            self._shift_release = event.timestamp_ns if is_shift else None
            return []
        if isinstance(event, TextInput):
            # With NumLock on, a numpad key also types its digit.
            text = "" if event.text == self._numpad_digit else event.text
            self._numpad_digit = ""
            keys = [Key(character, self._repeating) for character in text]
        else:
            self._repeating = event.repeat
            key = self._key(event)
            self._numpad_digit = key.name.partition("kp")[2]
            keys = [key] if key.name else []
        if keys and self._repeating:
            if self._repeated:
                return []
            self._repeated = True
        return keys

    def _key(self, event: KeyDown) -> Key:
        """The key that was pressed. It has no name if it means nothing, or will come as text."""
        name, shift = NAMES.get(event.sym, ""), self._shift_held(event)
        if _is_ctrl_held(event.mod):
            name = name or NUMPAD_SIGNS.get(event.sym) or _character(event.sym)
            if shift and len(name) == 1 and name.isalpha():
                name = f"shift+{name}"
            return Key(f"ctrl+{name}" if name else "", event.repeat)
        if name:
            return Key(f"shift+{name}" if shift and name in SHIFTABLE else name, event.repeat)
        if self.text_input or _is_system_shortcut(event.mod):
            return Key("")
        return _character_key(event)

    def _shift_held(self, event: KeyDown) -> bool:
        """With NumLock on, Windows reports Shift as released just before a numpad key."""
        released, self._shift_release = self._shift_release, None
        if not event.repeat:
            self._numpad_shifted = (
                sys.platform == "win32"
                and bool(event.mod & Modifier.NUM)
                and NAMES.get(event.sym, "").startswith("kp")
                and released is not None
                and event.timestamp_ns - released < FALSE_RELEASE_NS
            )
        return self._numpad_shifted or bool(event.mod & Modifier.SHIFT)


def layout_character(scancode: Scancode, mod: Modifier) -> str:
    """Return what a key types on the current layout, or nothing."""
    if _is_altgr_held(mod):
        mod = mod & ~Modifier.ALT | Modifier.MODE  # SDL's layouts file AltGr under MODE.
    return _character(lib.SDL_GetKeyFromScancode(scancode, mod, False))


def _character_key(event: KeyDown) -> Key:
    """On a layout with no Latin letters, letters and foreign signs are read as on a US one."""
    if event.sym == KeySym.KP_PERIOD and not event.mod & Modifier.NUM and sys.platform != "darwin":
        return Key("")  # It is the numpad's Del.
    typed = NUMPAD_SIGNS.get(event.sym) or layout_character(event.scancode, event.mod)
    is_latin = layout_character(Scancode.A, Modifier.NONE) <= "\xff"
    us = _character(event.sym)  # On the other layouts, SDL gives the US key's symbol.
    if is_latin or (typed and typed.isascii() and not us.isalpha()):
        return Key(typed, event.repeat)
    shift = bool(event.mod & Modifier.SHIFT)
    if us.isalpha() and shift != bool(event.mod & Modifier.CAPS):
        us = us.upper()
    elif shift:
        us = us.translate(US_SHIFTED)
    return Key(us, event.repeat, native="" if typed.isascii() else typed)


def _is_ctrl_held(mod: Modifier) -> bool:
    """On macOS, Cmd counts too. Ctrl+Alt does not, as on Windows that is AltGr."""
    ctrl = Modifier.CTRL | Modifier.GUI if sys.platform == "darwin" else Modifier.CTRL
    return bool(mod & ctrl) and not mod & Modifier.ALT


def _is_altgr_held(mod: Modifier) -> bool:
    """Windows reports it as the right Alt, and takes Ctrl+Alt for it too."""
    if sys.platform == "win32" and mod & Modifier.ALT:
        return bool(mod & (Modifier.RALT | Modifier.CTRL))
    return bool(mod & Modifier.MODE)


def _is_system_shortcut(mod: Modifier) -> bool:
    """Alt and the logo key type nothing, except as AltGr or as macOS's Option."""
    alt_types = sys.platform == "darwin" or _is_altgr_held(mod)
    return bool(mod & Modifier.GUI or (mod & Modifier.ALT and not alt_types))


def _character(keycode: int) -> str:
    """SDL's keycode is a code point, unless the key types nothing."""
    return chr(keycode) if keycode <= sys.maxunicode and chr(keycode).isprintable() else ""
