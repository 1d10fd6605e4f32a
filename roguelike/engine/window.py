"""The real window, and the loop that feeds a stack from it."""

import logging
import time
from typing import Any, Protocol

import tcod.context
import tcod.event
from tcod.cffi import ffi, lib
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine.font import FONT_SIZES, load_font
from roguelike.engine.input import Click, Hover, Input, Release, Scroll
from roguelike.engine.keyboard import Keyboard
from roguelike.engine.stack import Stack

MIN_COLUMNS, MIN_ROWS = 80, 28
ROOMY_COLUMNS, ROOMY_ROWS = 128, 35
LARGEST_WINDOW = (1680, 960)
AMBIENT_FRAME = 0.15
IDLE_WAIT = 0.25  # Python handles Ctrl-C only between waits.


class Host(Protocol):
    """What the window needs of the program in it."""

    size: tuple[int, int]  # In console cells. The window keeps it up to date.
    clock: float  # Seconds, for ambient animation.
    flickering: bool  # Set while drawing, by anything that wants frames with no input.

    @property
    def text_size(self) -> int: ...  # 0 fits the text to the window.
    @property
    def fullscreen(self) -> bool: ...
    def after_frame(self) -> None: ...


class Window:
    def __init__(self, title: str) -> None:
        logging.getLogger("tcod").addHandler(logging.NullHandler())
        try:
            width, height = _starting_size()
            self._font_size = fitting_font(width, height, 0)
            self._context = tcod.context.new(
                width=width, height=height, tileset=load_font(self._font_size), title=title,
                vsync=False, argv=[],
            )  # fmt: skip
        except RuntimeError as error:
            cause = str(error).strip().splitlines()[-1]
            raise InputError(f"cannot open a window, as there is no display ({cause})") from error
        window = self._context.sdl_window
        assert window is not None
        self._window = window
        window.min_size = (MIN_COLUMNS * FONT_SIZES[0] // 2, MIN_ROWS * FONT_SIZES[0])
        window.start_text_input()
        self._console = Console(1, 1)
        self._keyboard = Keyboard()
        self._fullscreen = False
        self._focused = True
        self._pointer = (-1, -1)

    def close(self) -> None:
        self._context.close()

    def run(self, stack: Stack[Any], host: Host) -> None:
        """Until the stack is empty or the window is closed."""
        before = time.perf_counter()
        stale = True
        while stack.states:
            if stale:
                self._fit(host)
                host.flickering = False
                stack.draw(self._console)
                self._context.present(self._console, keep_aspect=True, integer_scaling=True)
                host.after_frame()
            due = stack.due_in()
            ambient = self._focused and host.flickering
            timeout = due if due is not None else AMBIENT_FRAME if ambient else IDLE_WAIT
            events = list(tcod.event.wait(timeout) if timeout else tcod.event.get())
            host.clock = now = time.perf_counter()
            if due is not None:
                stack.update(now - before)
            before = now
            stale = due is not None or (ambient and not events)
            self._keyboard.start_batch()
            for event in events:
                if isinstance(event, tcod.event.Quit) and stack.may_close():
                    return
                stale |= isinstance(event, tcod.event.WindowEvent | tcod.event.Quit)
                for given in self._translate(event):
                    stack.input(given)
                    stale = True

    def _fit(self, host: Host) -> None:
        if host.fullscreen != self._fullscreen:
            self._window.fullscreen = self._fullscreen = host.fullscreen
        width, height = self._window.size
        size = fitting_font(width, height, host.text_size)
        if size != self._font_size:
            self._font_size = size
            self._context.change_tileset(load_font(size))
        host.size = (max(2 * width // size, MIN_COLUMNS), max(height // size, MIN_ROWS))
        if host.size != (self._console.width, self._console.height):
            self._console = Console(*host.size)

    def _translate(self, event: tcod.event.Event) -> list[Input]:
        match event:
            case tcod.event.KeyDown() | tcod.event.TextInput():
                return [*self._keyboard.read(event)]
            case tcod.event.MouseButtonDown():
                x, y = self._context.convert_event(event).integer_position
                return [Click(x, y, right=event.button == tcod.event.MouseButton.RIGHT)]
            case tcod.event.MouseButtonUp(button=tcod.event.MouseButton.LEFT):
                return [Release()]
            case tcod.event.MouseMotion():
                x, y = self._context.convert_event(event).integer_position
                if (x, y) != self._pointer:
                    self._pointer = (x, y)
                    return [Hover(x, y)]
            case tcod.event.MouseWheel() if event.y:
                return [Scroll(-1 if event.y > 0 else 1)]
            case tcod.event.WindowEvent(type="WindowFocusGained" | "WindowFocusLost"):
                self._focused = event.type == "WindowFocusGained"
        return []


def fitting_font(width: int, height: int, wanted: int) -> int:
    """The largest size, up to any that is `wanted`, at which the screens fit so many pixels."""
    columns, rows = (MIN_COLUMNS, MIN_ROWS) if wanted else (ROOMY_COLUMNS, ROOMY_ROWS)
    limit = min(2 * width // columns, height // rows, wanted or FONT_SIZES[-1])
    return max((size for size in FONT_SIZES if size <= limit), default=FONT_SIZES[0])


def _starting_size() -> tuple[int, int]:
    """Most of the screen, leaving room for a title bar. tcod has no wrapper for this."""
    bounds = ffi.new("SDL_Rect*")
    if not lib.SDL_InitSubSystem(lib.SDL_INIT_VIDEO):
        raise RuntimeError(ffi.string(lib.SDL_GetError()).decode())
    if not lib.SDL_GetDisplayUsableBounds(lib.SDL_GetPrimaryDisplay(), bounds):
        return LARGEST_WINDOW
    return min(bounds.w - 26, LARGEST_WINDOW[0]), min(bounds.h - 68, LARGEST_WINDOW[1])
