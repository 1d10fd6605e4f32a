"""A whole level as one picture, drawn by the game's own map view with everything revealed."""

from PIL import Image
from tcod.console import Console

from roguelike.engine.font import font_for
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH, Camera
from roguelike.ui.map.revealed import revealed_world
from roguelike.ui.map.view import MapView

LONGEST_SIDE = 4200  # Pixels.
FONT_SIZES = (24, 16)


def draw_level(level: Level, hero: Actor | None = None, longest: int = LONGEST_SIDE) -> Image.Image:
    """Reveal a level, and return its picture. One too large for glyphs gets blocks of colour."""
    world = revealed_world(level, hero)
    height, width = level.grid.shape
    screen = Console(2 * width + SIDEBAR_WIDTH, height + LOG_HEIGHT)
    MapView(screen, world, Camera()).draw(None)
    cells = screen.rgba[:height, : 2 * width]
    room = max(longest // max(height, width), 1)
    for size in FONT_SIZES:
        if size <= room:
            cropped = Console(2 * width, height, buffer=cells.copy())
            return Image.fromarray(font_for(cropped, size).render(cropped)).convert("RGB")
    colours = cells["bg"][:, ::2, :3] // 4 * 3 + cells["fg"][:, ::2, :3] // 4
    return Image.fromarray(colours.repeat(room, axis=0).repeat(room, axis=1))
