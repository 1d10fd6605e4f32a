"""Frames as a window would ask for them, but by a clock that is turned by hand."""

from collections.abc import Iterator

from roguelike.engine.tiles.scene import SceneConsole
from roguelike.engine.window import FRAME
from roguelike.ui.app import App


def frames(app: App, step: float = FRAME, least: float = 0) -> Iterator[SceneConsole]:
    """Draw a frame each `step`, for at `least` so many seconds and until all is still."""
    app.redraws, end = True, app.clock + least
    app.stack.changes += 1  # The caller may have changed anything.
    while True:
        app.draw_frame(console := SceneConsole(*app.size))
        yield console
        due = app.stack.due_in()
        if due is None and not (app.animating or app.unfinished) and app.clock >= end:
            return
        app.clock += step
        if due is not None:
            app.stack.update(step)
