"""A frame as pixels, with no window or display."""

import io
from pathlib import Path

from tcod.cffi import lib
from tcod.console import Console
from tcod.sdl.render import Renderer

from roguelike.base.files import write_atomically
from roguelike.engine.font import USUAL_SIZE, load_font
from roguelike.engine.painter import OPAQUE, Painter
from roguelike.engine.tiles.palette import Rgba
from roguelike.engine.tiles.scene import SceneConsole


def frame_pixels(console: Console, font_size: int = USUAL_SIZE) -> Rgba:
    """Return what a window would show. SDL paints it, onto memory."""
    font = load_font(font_size)
    if not isinstance(console, SceneConsole):
        console = SceneConsole(console.width, console.height, over=console)
    size = console.width * font.tile_width, console.height * font.tile_height
    surface = lib.SDL_CreateSurface(*size, OPAQUE)
    renderer = Renderer(lib.SDL_CreateSoftwareRenderer(surface))
    painter = Painter(renderer)
    try:
        painter.paint(console, font)
        return renderer.read_pixels()
    finally:
        painter.forget()
        lib.SDL_DestroyRenderer(renderer.p)
        lib.SDL_DestroySurface(surface)


def save_screenshot(console: Console, path: Path) -> None:
    """Write a PNG in place of any that is there, as both `screenshot` commands promise."""
    from PIL import Image  # Only here, as it would slow every start of the game.

    png = io.BytesIO()
    Image.fromarray(frame_pixels(console)).convert("RGB").save(png, "PNG")
    write_atomically(path, png.getvalue(), force=True)
