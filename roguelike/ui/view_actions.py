"""The actions that change the window, and work on every screen."""

from roguelike.engine.font import FONT_SIZES
from roguelike.ui.app import App


def zoom(app: App, step: int) -> None:
    """From the size on the screen, which is less than the setting if the window is small."""
    shown = app.font_size or app.settings.text_size or FONT_SIZES[0]
    index = sum(size < shown for size in FONT_SIZES) + step
    app.settings.text_size = FONT_SIZES[min(max(index, 0), len(FONT_SIZES) - 1)]
    app.font_size = 0  # Until the window has drawn again.


def fit(app: App) -> None:
    app.settings.text_size = 0


def toggle_fullscreen(app: App) -> None:
    app.settings.fullscreen = not app.settings.fullscreen


def toggle_tiles(app: App) -> None:
    app.settings.tiles = not app.settings.tiles
