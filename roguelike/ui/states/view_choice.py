"""A small real level, to show what glyphs and tiles look like before there is a game."""

from tcod.console import Console

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass
from roguelike.engine.font import USUAL_SIZE
from roguelike.engine.lists import MenuEntry
from roguelike.engine.widgets import Rect, fill, offer_button
from roguelike.loop.game import Game
from roguelike.loop.new_game import world_of_map
from roguelike.maps.reading import parse_map
from roguelike.model.world import World
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.keys import button_for
from roguelike.ui.layout import Projection, zoom_step
from roguelike.ui.map.moment import Moment
from roguelike.ui.map.views import view_type
from roguelike.ui.states.actions import toggle_tiles
from roguelike.ui.title_menu import view_note

ROOM = """\
-- map --
#################
#b..B.......B.""#
#b....!...j...""#
+.......@......>#
#~~~......g.....#
#~~~~~.....""...#
#################
-- legend --
b = oil_barrel
B = brazier
! = healing_potion
j = jackal
g = goblin
"""
LEAST_CELLS = 5  # Down the preview, in tiles.


def view_entry(app: App) -> MenuEntry:
    """Return a menu's row that switches between glyphs and tiles."""
    note = view_note(app.settings.tiles)
    switch = "Options" if app.keys.pad else app.keys.shown("tiles")
    about = f"The same game either way. {switch} switches at any time."
    return MenuEntry("View", lambda: toggle_tiles(app), note=note, about=about)


def draw_preview(app: App, console: Console, area: Rect, hero_class: HeroClass | None) -> None:
    """Draw the room in the chosen view, with a hero of any class. A click switches the view."""
    settings, world = app.settings, preview_world(app.content, hero_class)
    step = zoom_step(settings.tiles, app.font_size or USUAL_SIZE)
    zoom = max(int(area.height / LEAST_CELLS / step + 1e-6), 1) * step if settings.tiles else 1
    x, y = world.level.grid.xy(world.hero.cell)
    across, down = Projection(area, zoom=zoom).span
    left, top = x + 0.5 - across / 2, y - down / 2
    if not settings.tiles:  # Glyphs lie on whole cells.
        left, top = round(left), round(top + 0.25)
    fill(console, area, theme.VOID)
    moment = Moment(app.clock if settings.flicker else None, settings.motion)
    view = view_type(settings.tiles)(console, world, Projection(area, left, top, zoom), moment)
    view.draw()
    app.flickering = view.flickers
    for row in range(area.y, area.y + area.height):
        offer_button(console, area.x, row, area.width, button_for("tiles"), lights=False)


@content_cache(maxsize=8)
def preview_world(content: Content, hero_class: HeroClass | None) -> World:
    """Return the room as a hero of this class, or else of the first, would see it."""
    hero_class = hero_class or next(iter(content.classes.values()))
    return Game(world_of_map(parse_map(ROOM, "preview", content), 1, hero_class=hero_class)).world
