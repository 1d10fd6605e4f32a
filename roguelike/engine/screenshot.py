"""A console as a picture, with no window."""

import io
from pathlib import Path

from tcod.console import Console

from roguelike.base.files import write_atomically
from roguelike.engine.font import font_for


def save_screenshot(console: Console, path: Path, font_size: int = 24) -> None:
    """Write a PNG in place of any that is there, as both `screenshot` commands promise."""
    from PIL import Image  # Only here, as it would slow every start of the game.

    png = io.BytesIO()
    Image.fromarray(font_for(console, font_size).render(console)).convert("RGB").save(png, "PNG")
    write_atomically(path, png.getvalue(), force=True)
