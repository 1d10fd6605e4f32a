"""A whole level as one picture, drawn by the game's own map view with everything revealed."""

from PIL import Image

from roguelike.engine.screenshots import frame_pixels
from roguelike.engine.tiles.scene import SceneConsole
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.engine.widgets import Rect
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.ui.layout import Projection
from roguelike.ui.map.revealed import revealed_world
from roguelike.ui.map.views import view_type

LONGEST_SIDE = 4200  # Pixels.
GLYPH_SIZES, TILE_SIZES = (24, 16), (2 * CELL, CELL)


def draw_level(
    level: Level, hero: Actor | None = None, longest: int = LONGEST_SIDE, tiles: bool = False
) -> Image.Image:
    """Reveal a level, and return its picture. One too large for any art gets blocks of colour."""
    height, width = level.grid.shape
    room = max(longest // max(height, width), 1)
    size = next((size for size in (TILE_SIZES if tiles else GLYPH_SIZES) if size <= room), 0)
    console, projection = SceneConsole(2 * width, height), Projection(Rect(0, 0, 2 * width, height))
    view_type(tiles and size > 0)(console, revealed_world(level, hero), projection).draw()
    if size:
        return Image.fromarray(frame_pixels(console, size)).convert("RGB")
    colours = console.bg[:, ::2] // 4 * 3 + console.fg[:, ::2] // 4
    return Image.fromarray(colours.repeat(room, axis=0).repeat(room, axis=1))
