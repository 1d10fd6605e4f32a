"""SDL's events, as each system sends them. `test_window.py` tries real layouts."""

import sys
from types import SimpleNamespace

import pytest
from tcod.event import KeyDown, KeySym, KeyUp, Modifier, Scancode, TextInput

from roguelike.engine import keyboard as module
from roguelike.engine.input import KEY_NAMES, Key, is_key
from roguelike.engine.keyboard import NAMES, Keyboard

NONE, SHIFT, CTRL, NUM = Modifier.NONE, Modifier.LSHIFT, Modifier.LCTRL, Modifier.NUM
RUSSIAN = {
    ("A", NONE): "ф", ("I", NONE): "ш", ("G", SHIFT): "П", ("G", Modifier.CAPS): "П",
    ("PERIOD", SHIFT): "Ю", ("N7", SHIFT): "?",
}  # fmt: skip
GREEK = {("A", NONE): "\N{GREEK SMALL LETTER ALPHA}", ("Q", NONE): ";"}
GERMAN = {("A", NONE): "a", ("Q", Modifier.MODE): "@", ("L", Modifier.ALT): "@"}


@pytest.fixture
def system(monkeypatch):
    """Stands in for the platform, and for SDL's table of the layout."""

    def use(platform, layout=None):
        def keycode(scancode, mod, key_event):
            held = mod & (Modifier.SHIFT | Modifier.CAPS | Modifier.MODE)
            held |= Modifier.ALT if mod & Modifier.ALT else NONE
            return ord(layout.get((scancode.name, held), "\0"))

        fake = SimpleNamespace(platform=platform, maxunicode=sys.maxunicode)
        monkeypatch.setattr(module, "sys", fake)
        if layout:
            monkeypatch.setattr(module, "lib", SimpleNamespace(SDL_GetKeyFromScancode=keycode))

    return use


def down(name, mod=NONE, repeat=False, ms=0):
    sym, scancode = KeySym[name], Scancode[name]
    return KeyDown(sym=sym, scancode=scancode, mod=mod, repeat=repeat, timestamp_ns=ms * 10**6)


def up(name, ms=0):
    return KeyUp(sym=KeySym[name], scancode=Scancode[name], mod=NUM, timestamp_ns=ms * 10**6)


def batch(keyboard, events):
    keyboard.start_batch()
    return [key.name for event in events for key in keyboard.read(event)]


def typing():
    keyboard = Keyboard()
    keyboard.text_input = True
    return keyboard


COMMANDS = {  # With no window, SDL's layout is the US one.
    "letter": (down("H"), "h"),
    "capital": (down("H", SHIFT), "H"),
    "sign": (down("PERIOD", SHIFT | NUM), ">"),
    "space": (down("SPACE"), " "),
    "arrow": (down("UP", NUM), "up"),
    "shifted arrow": (down("UP", Modifier.RSHIFT), "shift+up"),
    "shifted numpad": (down("KP_8", SHIFT), "shift+kp8"),
    "shifted Enter": (down("RETURN", SHIFT), "enter"),
    "numpad": (down("KP_8", NUM), "kp8"),
    "numpad Enter": (down("KP_ENTER"), "enter"),
    "numpad sign": (down("KP_PLUS"), "+"),
    "numpad point": (down("KP_PERIOD", NUM), "."),
    "chord": (down("S", CTRL | NUM), "ctrl+s"),
    "shifted chord": (down("Z", CTRL | SHIFT), "ctrl+shift+z"),
    "shifted sign in a chord": (down("EQUALS", CTRL | SHIFT), "ctrl+="),
    "named chord": (down("LEFT", Modifier.RCTRL), "ctrl+left"),
}


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
@pytest.mark.parametrize("case", COMMANDS)
def test_commands_need_no_text_input(system, platform, case):
    system(platform)
    event, name = COMMANDS[case]
    assert batch(Keyboard(), [event]) == [name]
    assert is_key(name)


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_keys_that_mean_nothing(system, platform):
    system(platform)
    events = [down("LCTRL", CTRL), down("LSHIFT", SHIFT), down("KP_PERIOD"), down("INSERT")]
    events += [down("H", Modifier.LALT), down("S", Modifier.LGUI)]
    assert batch(Keyboard(), events) == []


@pytest.mark.parametrize(
    ("platform", "layout", "event", "key"),
    [
        ("linux", RUSSIAN, down("I"), Key("i", native="ш")),
        ("linux", RUSSIAN, down("G", SHIFT), Key("G", native="П")),
        ("linux", RUSSIAN, down("G", Modifier.CAPS), Key("G", native="П")),
        ("linux", RUSSIAN, down("PERIOD", SHIFT), Key(">", native="Ю")),
        ("linux", RUSSIAN, down("N7", SHIFT), Key("?")),
        ("linux", GREEK, down("Q"), Key("q")),
        ("linux", GREEK, down("SEMICOLON", SHIFT), Key(":")),  # A dead key.
        ("linux", GERMAN, down("Q", Modifier.MODE), Key("@")),
        ("win32", GERMAN, down("Q", Modifier.RALT), Key("@")),
        ("win32", GERMAN, down("Q", CTRL | Modifier.LALT), Key("@")),
        ("darwin", GERMAN, down("L", Modifier.LALT), Key("@")),
        ("darwin", None, down("S", Modifier.LGUI), Key("ctrl+s")),
        ("darwin", None, down("Z", Modifier.RGUI | SHIFT), Key("ctrl+shift+z")),
    ],
)
def test_layouts_and_systems(system, platform, layout, event, key):
    system(platform, layout)
    assert Keyboard().read(event) == [key]


TEXT = {
    "letter": ([down("I"), TextInput(text="ш")], ["ш"]),
    "dead key": ([TextInput(text="ê")], ["ê"]),
    "input method": ([down("N"), down("I"), TextInput(text="你好")], ["你", "好"]),
    "NumLock": ([down("KP_8", NUM), TextInput(text="8")], ["kp8"]),
    "digit after numpad": ([down("KP_8"), down("N8"), TextInput(text="8")], ["kp8", "8"]),
    "named keys": ([down("BACKSPACE"), down("S", CTRL)], ["backspace", "ctrl+s"]),
}


@pytest.mark.parametrize("case", TEXT)
def test_text_is_what_the_system_types(case):
    events, names = TEXT[case]
    assert batch(typing(), events) == names


def test_windows_false_release_of_shift_still_runs(system):
    system("win32")
    keyboard = Keyboard()
    assert batch(keyboard, [down("LSHIFT", SHIFT | NUM), up("LSHIFT", ms=500)]) == []
    assert batch(keyboard, [down("KP_8", NUM, ms=500)]) == ["shift+kp8"]
    assert batch(keyboard, [down("KP_8", NUM, repeat=True, ms=900)]) == ["shift+kp8"]
    assert batch(keyboard, [up("KP_8", ms=950), down("KP_8", NUM, ms=955)]) == ["kp8"]


@pytest.mark.parametrize(
    ("platform", "event", "name"),
    [
        ("win32", down("KP_8", NUM, ms=60), "kp8"),
        ("win32", down("KP_8"), "kp8"),
        ("win32", down("UP", NUM), "up"),
        ("linux", down("KP_8", NUM), "kp8"),
    ],
)
def test_a_true_release_of_shift_walks(system, platform, event, name):
    system(platform)
    assert batch(Keyboard(), [up("LSHIFT"), event]) == [name]


@pytest.mark.parametrize(("key", "name"), [("UP", "up"), ("H", "h"), ("KP_8", "kp8")])
def test_a_held_key_counts_once_in_each_batch_and_hides_no_other(key, name):
    keyboard, held = Keyboard(), [down(key, repeat=True)] * 5
    assert batch(keyboard, held) == [name]
    assert batch(keyboard, [*held, down("I"), down("I")]) == [name, "i", "i"]


def test_a_held_key_is_marked():
    events = [down("H"), down("H", repeat=True)]
    keyboard = Keyboard()
    assert [key.repeat for event in events for key in keyboard.read(event)] == [False, True]
    keyboard = typing()
    assert keyboard.read(events[1]) + keyboard.read(TextInput(text="h")) == [Key("h", True)]


def test_every_key_name_can_be_typed():
    assert set(NAMES.values()) == set(KEY_NAMES)
