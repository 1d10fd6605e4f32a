import math
from types import SimpleNamespace

import pytest
from tcod.cffi import ffi

from roguelike.engine import display
from roguelike.engine.display import cell_at


@pytest.mark.parametrize(("driver", "software"), [(b"x11", True), (b"wayland", False)])
def test_hints_with_no_graphics_card(monkeypatch, driver, software):
    hints, early = {}, {}
    sdl = SimpleNamespace(
        SDL_SetHint=hints.__setitem__, SDL_GetCurrentVideoDriver=lambda: ffi.new("char[]", driver)
    )
    monkeypatch.setattr(display, "lib", sdl)
    monkeypatch.setattr(display, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(display, "GRAPHICS_DEVICES", ())
    monkeypatch.setattr("tcod.sdl.sys.init", lambda subsystem: early.update(hints))
    display.start_video()
    assert (b"SDL_FRAMEBUFFER_ACCELERATION" in hints) == software
    assert early[b"SDL_MAC_PRESS_AND_HOLD"] == b"0"  # It is read as video starts.
    assert hints[b"SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK"] == b"1"


def test_the_pointer_finds_its_cell_inside_the_margin():
    def at(x, y):
        place = cell_at((x, y), (1290, 910), (80, 28), 32)  # Margins of 5 and 7 pixels.
        return tuple(map(math.floor, place))

    assert [at(4, 6), at(5, 7), at(20, 38), at(21, 39)] == [(-1, -1), (0, 0), (0, 0), (1, 1)]
