"""The real window, and the loop that feeds a stack from it."""

import math
import time
from contextlib import closing, suppress

import tcod.context
import tcod.event
from tcod.cffi import lib
from tcod.event import MouseButton
from tcod.sdl.video import WindowFlags

from roguelike.base.errors import InputError
from roguelike.engine import display
from roguelike.engine.display import MIN_COLUMNS, MIN_ROWS, fitting_font
from roguelike.engine.font import FONT_SIZES, load_font
from roguelike.engine.host import Host
from roguelike.engine.input import Click, Drop, Hover, Input, Key, Release, Scroll
from roguelike.engine.keyboard import Keyboard
from roguelike.engine.pad.devices import Devices
from roguelike.engine.painter import Painter
from roguelike.engine.tiles.palette import Rgba
from roguelike.engine.tiles.scene import SceneConsole

FRAME = 1 / 60  # Seconds, while something is animated.
EARLY = 0.002  # A wait is in whole milliseconds, and so may end this much too soon.
AMBIENT_FRAME, SLOWEST_AMBIENT_FRAME = 0.15, 0.6  # Seconds.
AMBIENT_SHARE = 0.02  # Of a core. Where frames are dear, flames flicker more slowly.
FOCUS = {"WindowFocusGained": True, "WindowFocusLost": False}
RESETS = (lib.SDL_EVENT_RENDER_TARGETS_RESET, lib.SDL_EVENT_RENDER_DEVICE_RESET)
IDLE_WAIT = 0.25  # Python handles Ctrl-C only between waits.


class Window:
    def __init__(self, title: str, size: tuple[int, int] | None = None) -> None:
        # Or the desktop would group the window with Python's, and give it that icon.
        lib.SDL_SetHint(b"SDL_APP_ID", title.lower().encode())
        try:
            display.start_video()
            width, height = size or display.starting_size()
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
        assert self._context.sdl_renderer is not None
        self._renderer = self._context.sdl_renderer
        self._painter = Painter(self._renderer)
        self._console = SceneConsole(1, 1)
        self._keyboard = Keyboard()
        self._devices: Devices | None = None  # Not until there is a frame to look at.
        self._fullscreen = False
        self._pointer = Hover(-1, -1)
        self._frame_cost = 0.0

    def close(self) -> None:
        """Close the window."""
        self._painter.forget()
        self._context.close()

    def set_icon(self, pixels: Rgba) -> None:
        """Set the picture that stands for the window on the desktop."""
        self._window.set_icon(pixels)

    def run_and_close(self, host: Host) -> None:
        """As `run`, but Ctrl-C ends it too, and the window is then closed."""
        with closing(self), suppress(KeyboardInterrupt):
            self.run(host)

    def run(self, host: Host) -> None:
        """Draw the host's stack and feed it input, until it is empty or the window is closed."""
        stack, before = host.stack, time.perf_counter()
        host.redraws = True
        needs_redraw = stack.due_in() != 0  # A loader that is done in one step need never be seen.
        while stack.states:
            # With a pad, text input would bring up the system's own keyboard over the game's.
            self._set_text_input(stack.states[-1].wants_text() and not stack.pad_names)
            if needs_redraw:
                self.show(host)
                host.after_frame()
                self._devices = self._devices or Devices()
            due, frame_in = stack.due_in(), self._next_frame_in(host)
            update_in = IDLE_WAIT if due is None else before + due - time.perf_counter()
            timeout = update_in if frame_in is None else frame_in
            timeout = timeout if due is None else min(timeout, update_in)
            events, was_reset, from_pads = self._wait(host, timeout)
            host.clock = now = time.perf_counter()
            updates = due is not None and now - before > due - EARLY
            if updates:
                stack.update(now - before)
            if updates or due is None:
                before = now
            needs_redraw = updates or (frame_in is not None and not (events and frame_in > FRAME))
            needs_redraw |= was_reset or bool(from_pads)
            for input_event in from_pads:
                stack.input(input_event)
            self._keyboard.start_batch()
            for event in events:
                if isinstance(event, tcod.event.Quit) and stack.may_close():
                    return
                if isinstance(event, tcod.event.WindowEvent):
                    host.focused = FOCUS.get(event.type, host.focused)
                needs_redraw |= isinstance(event, tcod.event.WindowEvent | tcod.event.Quit)
                for input_event in self._translate(event):
                    if isinstance(input_event, Key | Click):
                        host.pads.put_down(stack)
                    stack.input(input_event)
                    needs_redraw = True

    def _wait(self, host: Host, timeout: float) -> tuple[list[tcod.event.Event], bool, list[Input]]:
        """As `_events_within`, but input from a gamepad ends the wait too."""
        if self._devices is None:
            return *self._events_within(timeout), []
        now = time.perf_counter()
        end, listening = now + timeout, self._devices.open and host.focused
        while True:
            interval = host.pads.poll_interval(now) if listening else IDLE_WAIT
            events, was_reset = self._events_within(min(timeout, interval))
            now = time.perf_counter()
            from_pads = host.pads.read(host.stack, self._devices.poll(), now, host.focused)
            if events or from_pads or (timeout := end - now) < EARLY:
                return events, was_reset, from_pads

    def _events_within(self, timeout: float) -> tuple[list[tcod.event.Event], bool]:
        """Also whether the graphics card has lost its textures, which are then made anew."""
        events, was_reset = [], False
        for event in tcod.event.wait(timeout) if timeout > 0 else tcod.event.get():
            events.append(event)
            # tcod has no class for these, and `sdl_event` lasts only until the next one is read.
            was_reset |= event.sdl_event is not None and event.sdl_event.type in RESETS
        if was_reset:
            self._painter.forget()
        return events, was_reset

    def _set_text_input(self, wanted: bool) -> None:
        if wanted and not self._keyboard.text_input:
            self._window.start_text_input(autocorrect=False)
        elif self._keyboard.text_input and not wanted:
            self._window.stop_text_input()
        self._keyboard.text_input = wanted

    def show(self, host: Host) -> None:
        """Draw and present one frame."""
        start = time.perf_counter()
        self._fit(host)
        host.draw_frame(self._console)
        self._painter.paint(self._console, load_font(self._font_size))
        self._renderer.present()
        self._frame_cost = time.perf_counter() - start

    def _next_frame_in(self, host: Host) -> float | None:
        """The seconds until a frame is wanted even with no input, if one is."""
        if host.unfinished or host.animating:
            return 0 if host.unfinished else max(FRAME - self._frame_cost, 0)
        if not (host.focused and host.flickering):
            return None
        return min(max(self._frame_cost / AMBIENT_SHARE, AMBIENT_FRAME), SLOWEST_AMBIENT_FRAME)

    def _fit(self, host: Host) -> None:
        if host.fullscreen != self._fullscreen:
            self._window.fullscreen = self._fullscreen = host.fullscreen
        width, height = display.pixel_size(self._window)
        host.font_size = self._font_size = size = fitting_font(width, height, host.text_size)
        host.size = (max(2 * width // size, MIN_COLUMNS), max(height // size, MIN_ROWS))
        if host.size != (self._console.width, self._console.height):
            self._console = SceneConsole(*host.size)

    def _pointer_at(self, x: float, y: float) -> Hover:
        """To the nearest quarter of a row, since a tile's edge may run through a cell."""
        pixels = display.pixel_size(self._window)
        density = pixels[0] / self._window.size[0]
        cells = (self._console.width, self._console.height)
        x, y = display.cell_at((x * density, y * density), pixels, cells, self._font_size)
        within = (int(x % 1 * 2) + 0.5) / 2, (int(y % 1 * 4) + 0.5) / 4
        return Hover(math.floor(x), math.floor(y), within)

    def _translate(self, event: tcod.event.Event) -> list[Input]:
        match event:
            case tcod.event.KeyDown() | tcod.event.KeyUp() | tcod.event.TextInput():
                return [*self._keyboard.read(event)]
            case tcod.event.MouseButtonDown(button=MouseButton.LEFT | MouseButton.RIGHT):
                at = self._pointer_at(*event.position)
                return [Click(at.x, at.y, event.button == MouseButton.RIGHT, at.within)]
            case tcod.event.MouseButtonUp(button=MouseButton.LEFT):
                return [Release()]
            case tcod.event.MouseMotion():
                if (at := self._pointer_at(*event.position)) != self._pointer:
                    self._pointer = at
                    return [at]
            case tcod.event.MouseWheel() if event.y:
                return [Scroll(-1 if event.y > 0 else 1)]
            case tcod.event.Drop(type="FILE"):
                return [Drop(event.path)]
        return []


def run_in_window(title: str, host: Host) -> None:
    """Show a host's stack in a new window, until it is empty, or is closed, or Ctrl-C comes."""
    Window(title).run_and_close(host)
