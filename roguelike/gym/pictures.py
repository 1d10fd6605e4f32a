"""The window's play screen, with no window."""

import numpy as np
from numpy.typing import NDArray

from roguelike.control.controller import Controller
from roguelike.engine.font import console_text
from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.storage.settings import Settings
from roguelike.ui.app import App
from roguelike.ui.states.play import Play


class Screen:
    """Draws a game, and changes nothing in it."""

    def __init__(self, tiles: bool) -> None:
        zoom = 0 if tiles else 1
        self._app = App(
            settings=Settings(animation="off", tiles=tiles, glyph_zoom=zoom, tips=False)
        )
        self._app.stack.states.append(Play())

    def text(self, control: Controller) -> str:
        """As lines of glyphs."""
        return console_text(self._drawn(control))

    def pixels(self, control: Controller) -> NDArray[np.uint8]:
        """As rows and columns of red, green and blue."""
        return np.ascontiguousarray(frame_pixels(self._drawn(control))[..., :3])

    def _drawn(self, control: Controller) -> SceneConsole:
        app = self._app
        if app.current is None or app.current.run is not control.run:
            app.begin(control.run)
        app.panels = type(app.panels)()  # They are kept from frame to frame, until there is input.
        app.stack.draw(console := SceneConsole(*app.size))
        return console
