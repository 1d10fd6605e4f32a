"""Choosing between the map's two views."""

from roguelike.ui.map.glyph_view import GlyphView
from roguelike.ui.map.tile_view import TileView
from roguelike.ui.map.view import MapView


def view_type(tiles: bool) -> type[MapView]:
    """Return the view for tiles, or for glyphs."""
    return TileView if tiles else GlyphView
