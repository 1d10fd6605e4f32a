import pytest
from tcod.event import KeyDown, KeySym, Modifier, Scancode, TextInput

from roguelike.engine.input import KEY_NAMES
from roguelike.engine.keyboard import NAMES, Keyboard


def stroke(sym, text="", mod=Modifier.NONE, repeat=False):
    """The events that SDL sends for one key."""
    down = KeyDown(sym=sym, scancode=Scancode.UNKNOWN, mod=mod, repeat=repeat)
    return [down, TextInput(text=text)] if text else [down]


def batch(keyboard, events):
    keyboard.start_batch()
    return [key.name for event in events for key in keyboard.read(event)]


CASES = {
    "letter": (stroke(KeySym.H, "h"), ["h"]),
    "capital": (stroke(KeySym.H, "H", Modifier.LSHIFT), ["H"]),
    "US >": (stroke(KeySym.PERIOD, ">", Modifier.LSHIFT), [">"]),
    "German >": (stroke(KeySym.LESS, ">", Modifier.LSHIFT), [">"]),
    "French ?": (stroke(KeySym.COMMA, "?", Modifier.LSHIFT), ["?"]),
    "dead key": ([TextInput(text="ê")], ["ê"]),
    "input method": ([TextInput(text="ab")], ["a", "b"]),
    "arrow": (stroke(KeySym.UP, mod=Modifier.NUM), ["up"]),
    "shifted arrow": (stroke(KeySym.UP, mod=Modifier.RSHIFT), ["shift+up"]),
    "shifted numpad": (stroke(KeySym.KP_8, "8", Modifier.LSHIFT), ["shift+kp8"]),
    "shifted Enter": (stroke(KeySym.RETURN, mod=Modifier.LSHIFT), ["enter"]),
    "numpad": (stroke(KeySym.KP_8), ["kp8"]),
    "numpad enter": (stroke(KeySym.KP_ENTER), ["enter"]),
    "NumLock": (stroke(KeySym.KP_8, "8", Modifier.NUM), ["kp8"]),
    "digit after numpad": (stroke(KeySym.KP_8) + stroke(KeySym.N8, "8"), ["kp8", "8"]),
    "chord": (stroke(KeySym.S, mod=Modifier.LCTRL | Modifier.NUM), ["ctrl+s"]),
    "named chord": (stroke(KeySym.LEFT, mod=Modifier.RCTRL), ["ctrl+left"]),
    "AltGr": (stroke(KeySym.Q, "@", Modifier.LCTRL | Modifier.RALT), ["@"]),
    "Ctrl alone": (stroke(KeySym.LCTRL, mod=Modifier.LCTRL), []),
    "fast typing": (stroke(KeySym.H, "h") * 3, ["h"] * 3),
}


@pytest.mark.parametrize("case", CASES)
def test_translation(case):
    events, names = CASES[case]
    assert batch(Keyboard(), events) == names


@pytest.mark.parametrize(
    ("sym", "text", "name"),
    [(KeySym.UP, "", "up"), (KeySym.H, "h", "h"), (KeySym.KP_8, "8", "kp8")],
)
def test_a_held_key_counts_once_in_each_batch_and_hides_no_other(sym, text, name):
    keyboard, held = Keyboard(), stroke(sym, text, repeat=True) * 5
    assert batch(keyboard, held) == [name]
    assert batch(keyboard, held + stroke(KeySym.I, "i")) == [name, "i"]


def test_a_held_key_is_marked():
    keyboard, events = Keyboard(), stroke(KeySym.H, "h") + stroke(KeySym.H, "h", repeat=True)
    assert [key.repeat for event in events for key in keyboard.read(event)] == [False, True]


def test_every_key_name_can_be_typed():
    assert set(NAMES.values()) == set(KEY_NAMES)
