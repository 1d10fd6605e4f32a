"""A whole level as one picture, drawn by the game's own map view with everything revealed."""

import numpy as np
from PIL import Image
from tcod.console import Console

from roguelike.base.rng import Stream
from roguelike.engine.font import load_font
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.light import moving_lights, relight_terrain, shine
from roguelike.rules.sight import reveal
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH, Camera
from roguelike.ui.map_view import MapView

LONGEST_SIDE = 4200  # Pixels.
FONT_SIZES = (24, 16)
DUSK = (70, 70, 78)  # The least light that a cell is shown in.


def draw_level(level: Level, hero: Actor | None = None, longest: int = LONGEST_SIDE) -> Image.Image:
    """This reveals the level. One too large for glyphs gets a block of colour for each cell."""
    stand_in = Actor.new(HERO_ID, level.terrain.content.monsters["hero"], 0)
    world = World(0, Stream(0, "picture"), hero or stand_in, "", None, level)
    if hero is None:
        del level.occupants[stand_in.cell]
    _show_everything(world)

    height, width = level.grid.shape
    screen = Console(2 * width + SIDEBAR_WIDTH, height + LOG_HEIGHT)
    MapView(screen, world, Camera()).draw(None)
    cells = screen.rgba[:height, : 2 * width]
    room = max(longest // max(height, width), 1)
    for size in FONT_SIZES:
        if size <= room:
            cropped = Console(2 * width, height, buffer=cells.copy())
            return Image.fromarray(load_font(size).render(cropped)).convert("RGB")
    colours = cells["bg"][:, ::2, :3] // 4 * 3 + cells["fg"][:, ::2, :3] // 4
    return Image.fromarray(colours.repeat(room, axis=0).repeat(room, axis=1))


def _show_everything(world: World) -> None:
    level, view = world.level, world.level.view
    reveal(level)
    relight_terrain(level)
    np.add(view.lamp_light, view.glow, out=view.light)
    for cell, source in moving_lights(world):
        shine(level, view.light, cell, source)
    np.maximum(view.colours, np.array((*DUSK, 0), np.uint16), out=view.colours)
    view.visible[:] = level.known
    level.remembered_items = {cell: pile[-1].kind for cell, pile in level.items.items()}
