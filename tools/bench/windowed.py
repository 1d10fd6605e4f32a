"""Runs the game in its window, and prints one figure. `processes.py` starts it."""

import re
import sys
import threading
import time
from pathlib import Path

from tcod.cffi import ffi, lib

from bench.games import commands_of
from bench.sitting import Sitting
from roguelike.content.loading import standard_content
from roguelike.loop.new_game import new_world
from roguelike.storage.home import Home
from roguelike.storage.recordings import read_recording
from roguelike.ui import launch
from roguelike.ui.app import App

OPENING, FADING, WATCHING = 1.5, 3.5, 5  # Seconds.


def wait(seed: str, focus: str, view: str) -> None:
    """The percentage of a core that a new game uses while nobody touches it."""
    app = App(Home.of_user())
    app.settings.tiles = view == "tiles"
    launch.start(app, new_world(standard_content(), int(seed)))
    focused = focus == "focused"

    def watch() -> None:
        try:
            time.sleep(OPENING)
            _send(lib.SDL_EVENT_WINDOW_FOCUS_GAINED if focused else lib.SDL_EVENT_WINDOW_FOCUS_LOST)
            time.sleep(FADING)
            before = time.process_time()
            time.sleep(WATCHING)
            used = time.process_time() - before
            assert any(thread.name == "audio" for thread in threading.enumerate()), "no music"
            print(100 * used / WATCHING)
        finally:
            _send(lib.SDL_EVENT_QUIT)

    threading.Thread(target=watch, daemon=True).start()
    launch.show(app, audible=True)
    assert app.flickering, "nothing was flickering"


def win(recording: str) -> None:
    """The most megabytes that were resident, by the end of this game."""
    checkpoints = read_recording(Path(recording), standard_content()).checkpoints
    sitting = Sitting.at(checkpoints[0].opening(standard_content()), home=Home.of_user())
    app, commands = sitting.app, commands_of(checkpoints)
    del checkpoints

    def play_all() -> None:
        del app.after_frame
        Sitting(app).play(commands)  # At the window's size.
        _send(lib.SDL_EVENT_QUIT)

    app.after_frame = play_all  # type: ignore[method-assign]
    launch.show(app, audible=True)
    assert sitting.top == "victory", "the game was not won"
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    print(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6)


def _send(event_type: int) -> None:
    lib.SDL_PushEvent(ffi.new("SDL_Event*", {"type": event_type}))


if __name__ == "__main__":
    wait(*sys.argv[2:]) if sys.argv[1] == "wait" else win(sys.argv[2])
