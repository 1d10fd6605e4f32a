"""A brush's picture in the sidebar: its sprite, or its glyph at twice the size."""

import numpy as np
from tcod.console import Console

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.engine import widgets
from roguelike.engine.large import draw_icon, print_large
from roguelike.engine.tiles.ground import pixels_of
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.map.art import art_of
from roguelike_editor.canvas import world_of
from roguelike_editor.meanings import choices_of, topmost
from roguelike_editor.mods import loaded_content
from roguelike_editor.sections import read_for_editing

CHOSEN = (214, 160, 72)


def draw_brush(console: Console, area: Rect, brush: str, tiles: bool, chosen: bool = False) -> None:
    """Draw the topmost thing of a brush, two rows high."""
    kind = topmost(brush)
    paper = kind.background if isinstance(kind, TerrainKind) and not tiles else theme.SIDEBAR
    widgets.fill(console, area, CHOSEN if chosen else paper)
    if tiles:
        sprite = _sprite(loaded_content(), brush)
        draw_icon(console, area.x, area.y, _framed(sprite) if chosen else sprite, 2)
    else:
        colour = theme.VOID if chosen else kind.colour
        print_large(console, area.x + 1, area.y, kind.glyph, colour, 2)


def _framed(sprite: Picture) -> Picture:
    """A whole tile may hide all the colour behind it, so it gets an edge of that colour."""
    if not sprite.pixels[..., 3].all():
        return sprite
    pixels = np.full_like(sprite.pixels, (*CHOSEN, 255))
    pixels[1:-1, 1:-1] = sprite.pixels[1:-1, 1:-1]
    return Picture(pixels)


@content_cache(maxsize=512)
def _sprite(content: Content, brush: str) -> Picture:
    art, kind, actor = art_of(content), topmost(brush), choices_of(brush)[0][0].actor
    if isinstance(kind, ActorKind):
        return (art.hero(actor.hero_class) if actor and actor.is_hero else art.monster(kind)).icon
    if isinstance(kind, ItemKind):
        return art.item(kind).icon
    assert isinstance(kind, TerrainKind)
    return art.prop(kind).icon if kind.layer == "gas" else _on_floor(kind, content)


def _on_floor(kind: TerrainKind, content: Content) -> Picture:
    """Terrain is drawn according to its neighbours. A wall shows its face when floor is below."""
    level = world_of(read_for_editing(".", "")).level
    around = np.full((3, 3), content.terrain_index[content.terrain["floor"]], np.uint8)
    around[1, 1] = content.terrain_index[kind]
    if not (kind.walkable or kind.transparent or kind.opens_to):
        around[:2] = around[1, 1]
    tiles = art_of(content).ground(level).compose(around, 0, 0, 0, np.zeros((1, 1), np.bool_))
    return Picture(pixels_of(tiles))
