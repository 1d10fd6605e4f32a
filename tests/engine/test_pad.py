"""From SDL's virtual joystick to keys: no step that was not meant, and none lost that was."""

import pytest
from tcod.cffi import lib
from virtual_pad import PS5, SWITCH_PRO, XBOX_ONE, PadPlayer, VirtualPad

from roguelike.base.geometry import DELTAS
from roguelike.engine.host import Host
from roguelike.engine.input import Key
from roguelike.engine.pad_layout import MENU, PadLayout
from roguelike.engine.state import Pop, Push, State
from roguelike.engine.window import Window

STEPS = {way: way for way in DELTAS}
MAP = PadLayout({"a": "get", "x": "wait", "lt+x": "rest", "rt": "fight"}, STEPS, {"a": STEPS})
COMPASS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]


class Recorder(State):
    def __init__(self, layout):
        self.layout, self.keys = layout, []

    def pad_layout(self, app):
        return self.layout

    def input(self, app, event):
        if isinstance(event, Key):
            self.keys.append(event.name + "*" * event.repeat)


@pytest.fixture(autouse=True)
def no_pad_is_left():
    yield
    lib.SDL_Quit()


def player(layout=MAP, kind=XBOX_ONE):
    host = Host()
    host.stack.apply(Push(Recorder(layout)))
    return PadPlayer(host, kind)


@pytest.mark.parametrize(
    ("holds", "keys"),
    [
        ([("up", 0.02)], ["n"]),
        ([("up", 0.3)], ["n"]),
        ([("up", 0.08), ("up+right", 0.1)], ["ne"]),
        ([("up", 0.03), ("up+right", 0.1), ("right", 0.25)], ["ne"]),
        ([("up", 0.05), ("right", 0.05)], ["n", "e"]),
        ([("up", 0.05), ("", 0.02), ("up", 0.05)], ["n", "n"]),
        ([("up", 0.15), ("up+left", 0.1), ("up", 0.1)], ["n"]),
        ([("lt+up", 1)], []),
        ([("lt+up", 0.5), ("up", 0.05)], []),
        ([("lt+up", 1), ("lt+up+left", 0.1), ("lt+left", 1)], ["nw"]),
        ([("up+down", 1)], []),
        ([("stick-n", 2)], []),
        ([("stick-sw+a", 0.1)], ["sw"]),
        ([("stick-n", 0.5), ("", 0.1), ("a", 0.1)], []),
        ([("stick-n", 0.5), ("", 0.3), ("a", 0.1)], ["get"]),
        ([("stick-n+a", 0.34), ("stick-s+a", 0.03), ("a", 1)], ["n"]),
        ([("lt", 0.1), ("lt+x", 0.1), ("x", 1)], ["rest"]),
        ([("lt+x", 0.1)], ["rest"]),
    ],
)
def test_what_a_hand_does_on_the_map(holds, keys):
    you = player()
    for chord, seconds in holds:
        you.hold(chord, seconds)
    assert you.hold("", 1).top.keys == keys


def test_the_stick_reaches_all_eight_ways_from_a_rough_angle():
    you = player()
    for eighth in range(8):
        for error in (-15, 15):
            you.pad.tilt(45 * eighth + error, 0.7)
            lib.SDL_SetJoystickVirtualButton(you.pad.joystick, lib.SDL_GAMEPAD_BUTTON_SOUTH, True)
            you.wait(0.1).hold("", 0.1)
    assert you.top.keys == [way for way in COMPASS for _ in range(2)]


def test_a_drifting_stick_does_nothing_and_a_trembling_one_keeps_its_way():
    you, seen = player(), []
    for degrees, share in (
        (0, 0.5),
        (10, 0.9),
        (25, 0.9),
        (20, 0.45),
        (35, 0.9),
        (20, 1),
        (0, 0.3),
    ):
        you.pad.tilt(degrees, share)
        seen.append(you.wait(0.1).app.pads.pointing)
    assert seen == [None, "n", "n", "n", "ne", "ne", None]


def test_a_stick_that_springs_back_does_not_move_a_cursor_back():
    you = player(MENU).hold("stick-s", 0.1).hold("stick-n", 0.03).hold("", 1)
    assert you.top.keys == ["down"]


def test_a_trembling_trigger_is_one_press():
    you = player()
    for share in (0.2, 0.35, 0.25, 0.35, 1, 0):
        you.pad.pull("rt", share)
        you.wait(0.05)
    assert you.top.keys == ["fight"]


@pytest.mark.parametrize("chord", ["left", "stick-w+a"])
def test_a_hold_repeats_with_no_backlog_after_a_stall(chord):
    you = player().hold(chord, 1)
    first, *repeats = you.top.keys
    assert (first, set(repeats)) == ("w", {"w*"})
    assert 5 <= len(repeats) <= 7
    you.now += 5
    assert len(you.wait(0.05).hold("", 1).top.keys) == len(repeats) + 2


def test_a_held_button_chooses_once_but_turns_many_pages():
    you = player(MENU).hold("a", 1).hold("rt", 0.5)
    assert you.top.keys == ["enter", "pagedown", "pagedown*", "pagedown*"]


def test_a_new_screen_takes_nothing_from_a_hand_that_is_still_walking():
    you = player().hold("stick-e+a", 0.1)
    you.app.stack.apply(Push(Recorder(MENU)))
    you.wait(1).hold("stick-e", 0.1).hold("stick-e+a", 0.1).hold("stick-s", 0.5)
    assert you.top.keys == []
    assert you.hold("", 0.1).press("a").top.keys == ["enter"]


def test_a_shifted_press_chooses_nothing_in_a_list():
    assert player(MENU).hold("lt", 0.1).hold("lt+a", 0.1).top.keys == ["pageup"]


def test_a_pad_may_come_and_go_in_the_middle_of_a_hold():
    you = player().hold("up", 0.2)
    you.pad.unplug()
    assert (you.wait(1).top.keys, you.app.stack.pad_names, you.devices.open) == (["n"], None, {})
    you.pad = VirtualPad()
    assert you.hold("x+down", 1).top.keys == ["n"]
    assert you.hold("", 0.1).press("x").top.keys == ["n", "wait"]


def test_either_of_two_pads_plays_but_one_that_is_seen_twice_steps_once():
    you = player()
    first, second = you.pad, VirtualPad(PS5)
    you.wait(0.1)
    second.hold("up")
    you.hold("up", 0.2)
    second.hold("")
    you.hold("", 1).pad = second
    assert (you.press("x").top.keys, you.app.stack.pad_names["a"]) == (["n", "wait"], "X")
    first.unplug()
    assert you.press("left").top.keys == ["n", "wait", "w"]


def test_nothing_counts_that_was_pressed_out_of_focus():
    you = player().hold("up", 0.2)
    you.app.focused = False
    you.wait(1).press("x").hold("down+rt", 0.1)
    you.app.focused = True
    assert you.wait(1).hold("", 0.1).press("x").top.keys == ["n", "wait"]


@pytest.mark.parametrize(
    ("kind", "south", "printed"),
    [
        (XBOX_ONE, "enter", "A B LT View"),
        (PS5, "enter", "X O L2 Create"),
        (SWITCH_PRO, "escape", "A B ZL Minus"),
    ],
)
def test_buttons_go_by_what_is_printed_on_them(kind, south, printed):
    you = player(MENU, kind).press("a")
    names = you.app.stack.pad_names
    assert you.top.keys == [south]
    assert " ".join(names[button] for button in ("a", "b", "lt", "back")) == printed


def test_the_window_starts_pads_after_its_first_frame_and_hears_one_plugged_in_later():
    class Script(Recorder):
        def draw(self, app, console):
            started.append(bool(lib.SDL_WasInit(lib.SDL_INIT_GAMEPAD)))

        def due_in(self, app):
            return 0.001

        def update(self, app, seconds):
            assert len(started) < 200
            if len(started) == 2:
                self.pad = VirtualPad()
            if len(started) == 5:
                self.pad.hold("a")
                unnamed = lib.SDL_GAMEPAD_BUTTON_MISC2  # tcod would raise on its event.
                lib.SDL_SetJoystickVirtualButton(self.pad.joystick, unnamed, True)
            return Pop() if self.keys else None

    lib.SDL_Quit()
    lib.SDL_SetHintWithPriority(b"SDL_VIDEO_DRIVER", b"dummy", lib.SDL_HINT_OVERRIDE)
    lib.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # This window has no focus.
    started, host, window = [], Host(), Window("test")
    host.stack.apply(Push(script := Script(MENU)))
    window.run(host)
    window.close()
    assert (started[:2], script.keys) == ([False, True], ["enter"])
