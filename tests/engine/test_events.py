"""The window's loop, on SDL's invisible driver, with events put in SDL's own queue."""

import pytest
from tcod.cffi import ffi, lib
from tcod.event import MouseButton

from roguelike.engine.host import Host
from roguelike.engine.input import Click, Release
from roguelike.engine.state import Push, State
from roguelike.engine.window import Window


@pytest.fixture
def window():
    lib.SDL_SetHintWithPriority(b"SDL_VIDEO_DRIVER", b"dummy", lib.SDL_HINT_OVERRIDE)
    opened = Window("test")
    yield opened
    opened.close()
    lib.SDL_Quit()


class Recorder(State):
    def __init__(self, text=False):
        self.text, self.events = text, []

    def wants_text(self):
        return self.text

    def input(self, app, event):
        self.events.append(event)


def run(window, state, *events):
    host = Host()
    host.stack.apply(Push(state))
    for event in (*events, {"type": lib.SDL_EVENT_QUIT}):
        assert lib.SDL_PushEvent(ffi.new("SDL_Event*", event))
    window.run(host)
    return state.events


def test_only_the_left_and_right_buttons_click(window):
    kinds = {lib.SDL_EVENT_MOUSE_BUTTON_DOWN: True, lib.SDL_EVENT_MOUSE_BUTTON_UP: False}
    clicks = [
        {"button": {"type": kind, "button": button, "down": down}}
        for button in MouseButton
        for kind, down in kinds.items()
    ]
    left, release, right = run(window, Recorder(), *clicks)
    assert (left.right, release, right) == (
        False,
        Release(),
        Click(left.x, left.y, True, left.within),
    )


def test_an_input_method_is_on_only_while_text_is_wanted(window):
    for wanted in (False, True, False):
        run(window, Recorder(text=wanted))
        assert lib.SDL_TextInputActive(window._window.p) == wanted
