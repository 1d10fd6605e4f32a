"""What the window needs to know of the screen. tcod has no wrappers for these."""

import sys
from pathlib import Path

import tcod.sdl.sys
import tcod.sdl.video
from tcod.cffi import ffi, lib

from roguelike.engine.font import FONT_SIZES

MIN_COLUMNS, MIN_ROWS = 80, 28
ROOMY_COLUMNS, ROOMY_ROWS = 124, 35
LARGEST_WINDOW = (1680, 960)  # At the start, on a screen that is not scaled.
GRAPHICS_DEVICES = ("dri", "nvidiactl", "dxg")  # Under /dev: most cards, Nvidia's, and WSL's.


def fitting_font(width: int, height: int, wanted: int) -> int:
    """Return the largest font, up to any `wanted`, at which the screens fit so many pixels."""
    columns, rows = (MIN_COLUMNS, MIN_ROWS) if wanted else (ROOMY_COLUMNS, ROOMY_ROWS)
    limit = min(2 * width // columns, height // rows, wanted or FONT_SIZES[-1])
    return max((size for size in FONT_SIZES if size <= limit), default=FONT_SIZES[0])


def cell_at(
    pixel: tuple[float, float], pixels: tuple[int, int], cells: tuple[int, int], font_size: int
) -> tuple[float, float]:
    """Return where a pixel is, in cells. The console is drawn unscaled, in the window's middle."""
    x, y = (
        (at - (whole - count * size) // 2) / size
        for at, whole, count, size in zip(
            pixel, pixels, cells, (font_size // 2, font_size), strict=True
        )
    )
    return x, y


def starting_size() -> tuple[int, int]:
    """Return a size for a new window: most of the screen, leaving room for a title bar."""
    bounds = ffi.new("SDL_Rect*")
    display = lib.SDL_GetPrimaryDisplay()
    if not lib.SDL_GetDisplayUsableBounds(display, bounds):
        return LARGEST_WINDOW
    width, height = (
        int(n * (lib.SDL_GetDisplayContentScale(display) or 1)) for n in LARGEST_WINDOW
    )
    return min(bounds.w - 26, width), min(bounds.h - 68, height)


def pixel_size(window: tcod.sdl.video.Window) -> tuple[int, int]:
    """Return the size in real pixels. On HiDPI it exceeds `window.size`, which the mouse uses."""
    width, height = ffi.new("int*"), ffi.new("int*")
    lib.SDL_GetWindowSizeInPixels(window.p, width, height)
    return width[0], height[0]


def start_video() -> None:
    """Start SDL's video with the hints that this machine needs, or raise `RuntimeError`.

    An environment variable of the same name overrides a hint.
    """
    lib.SDL_SetHint(b"SDL_MAC_PRESS_AND_HOLD", b"0")  # A held letter repeats.
    lib.SDL_SetHint(b"SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", b"1")
    tcod.sdl.sys.init(tcod.sdl.sys.Subsystem.VIDEO)
    # With no graphics card OpenGL is emulated, which costs far more than SDL's own drawing.
    # But on Wayland, SDL cannot show a window without it.
    card = any(Path("/dev", device).exists() for device in GRAPHICS_DEVICES)
    wayland = ffi.string(lib.SDL_GetCurrentVideoDriver()) == b"wayland"
    if sys.platform == "linux" and not card and not wayland:
        lib.SDL_SetHint(b"SDL_RENDER_DRIVER", b"software")
        lib.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")
