"""The real window, and the loop that feeds a stack from it."""

import logging
import time
from contextlib import closing, suppress

import tcod.context
import tcod.event
from tcod.console import Console
from tcod.event import MouseButton
from tcod.sdl.video import WindowFlags

from roguelike.base.errors import InputError
from roguelike.engine import display
from roguelike.engine.display import MIN_COLUMNS, MIN_ROWS, fitting_font
from roguelike.engine.font import FONT_SIZES, font_for, load_font
from roguelike.engine.host import Host
from roguelike.engine.input import Click, Drop, Hover, Input, Release, Scroll
from roguelike.engine.keyboard import Keyboard

AMBIENT_FRAME, SLOWEST_AMBIENT_FRAME = 0.15, 0.6  # Seconds.
AMBIENT_SHARE = 0.02  # Of a core. Where frames are dear, flames flicker more slowly.
FOCUS = {"WindowFocusGained": True, "WindowFocusLost": False}
IDLE_WAIT = 0.25  # Python handles Ctrl-C only between waits.


class Window:
    def __init__(self, title: str) -> None:
        logging.getLogger("tcod").addHandler(logging.NullHandler())
        try:
            display.start_video()
            width, height = display.starting_size()
            self._font_size = fitting_font(width, height, 0)
            self._context = tcod.context.new(
                width=width, height=height, tileset=load_font(self._font_size), title=title,
                vsync=False, argv=[],
                sdl_window_flags=WindowFlags.RESIZABLE | WindowFlags.ALLOW_HIGHDPI,
            )  # fmt: skip
        except RuntimeError as error:
            cause = str(error).strip().splitlines()[-1]
            raise InputError(f"cannot open a window, as there is no display ({cause})") from error
        window = self._context.sdl_window
        assert window is not None
        self._window = window
        window.min_size = (MIN_COLUMNS * FONT_SIZES[0] // 2, MIN_ROWS * FONT_SIZES[0])
        window.start_text_input()
        window.stop_text_input()  # On Windows, this is what detaches the input method.
        self._console = Console(1, 1)
        self._keyboard = Keyboard()
        self._fullscreen = False
        self._pointer = (-1, -1)
        self._frame_cost = 0.0

    def close(self) -> None:
        """Close the window."""
        self._context.close()

    def run(self, host: Host) -> None:
        """Draw the host's stack and feed it input, until it is empty or the window is closed."""
        stack, before = host.stack, time.perf_counter()
        host.redraws = True
        needs_redraw = stack.due_in() != 0  # A loader that is done in one step need never be seen.
        while stack.states:
            self._set_text_input(stack.states[-1].wants_text())
            if needs_redraw:
                self._show(host)
                host.after_frame()
            due = stack.due_in()
            flickering = host.focused and host.flickering
            timeout = due if due is not None else self._ambient_wait() if flickering else IDLE_WAIT
            waits = timeout and not host.unfinished
            events = list(tcod.event.wait(timeout) if waits else tcod.event.get())
            host.clock = now = time.perf_counter()
            if due is not None:
                stack.update(now - before)
            before = now
            needs_redraw = due is not None or host.unfinished or (flickering and not events)
            self._keyboard.start_batch()
            for event in events:
                if isinstance(event, tcod.event.Quit) and stack.may_close():
                    return
                if isinstance(event, tcod.event.WindowEvent):
                    host.focused = FOCUS.get(event.type, host.focused)
                needs_redraw |= isinstance(event, tcod.event.WindowEvent | tcod.event.Quit)
                for input_event in self._translate(event):
                    stack.input(input_event)
                    needs_redraw = True

    def _set_text_input(self, wanted: bool) -> None:
        if wanted and not self._keyboard.text_input:
            self._window.start_text_input(autocorrect=False)
        elif self._keyboard.text_input and not wanted:
            self._window.stop_text_input()
        self._keyboard.text_input = wanted

    def _show(self, host: Host) -> None:
        start = time.perf_counter()
        self._fit(host)
        host.flickering = host.unfinished = False
        host.stack.draw(self._console)
        font_for(self._console, self._font_size)  # Adds any tiles that it needs.
        self._context.present(self._console, keep_aspect=True, integer_scaling=True)
        self._frame_cost = time.perf_counter() - start

    def _ambient_wait(self) -> float:
        return min(max(self._frame_cost / AMBIENT_SHARE, AMBIENT_FRAME), SLOWEST_AMBIENT_FRAME)

    def _fit(self, host: Host) -> None:
        if host.fullscreen != self._fullscreen:
            self._window.fullscreen = self._fullscreen = host.fullscreen
        width, height = display.pixel_size(self._window)
        host.font_size = size = fitting_font(width, height, host.text_size)
        if size != self._font_size:
            self._font_size = size
            self._context.change_tileset(load_font(size))
        host.size = (max(2 * width // size, MIN_COLUMNS), max(height // size, MIN_ROWS))
        if host.size != (self._console.width, self._console.height):
            self._console = Console(*host.size)

    def _cell_at(self, x: float, y: float) -> tuple[int, int]:
        pixels = display.pixel_size(self._window)
        density = pixels[0] / self._window.size[0]
        cells = (self._console.width, self._console.height)
        return display.cell_at((x * density, y * density), pixels, cells, self._font_size)

    def _translate(self, event: tcod.event.Event) -> list[Input]:
        match event:
            case tcod.event.KeyDown() | tcod.event.KeyUp() | tcod.event.TextInput():
                return [*self._keyboard.read(event)]
            case tcod.event.MouseButtonDown(button=MouseButton.LEFT | MouseButton.RIGHT):
                x, y = self._cell_at(*event.position)
                return [Click(x, y, right=event.button == MouseButton.RIGHT)]
            case tcod.event.MouseButtonUp(button=MouseButton.LEFT):
                return [Release()]
            case tcod.event.MouseMotion():
                x, y = self._cell_at(*event.position)
                if (x, y) != self._pointer:
                    self._pointer = (x, y)
                    return [Hover(x, y)]
            case tcod.event.MouseWheel() if event.y:
                return [Scroll(-1 if event.y > 0 else 1)]
            case tcod.event.Drop(type="FILE"):
                return [Drop(event.path)]
        return []


def run_in_window(title: str, host: Host) -> None:
    """Show a host's stack in a new window, until it is empty, or is closed, or Ctrl-C comes."""
    with closing(Window(title)) as window, suppress(KeyboardInterrupt):
        window.run(host)
