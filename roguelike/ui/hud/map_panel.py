"""The map's part of the play screen: the camera, the view, and the cursor on it."""

from msgspec import structs
from tcod.console import Console

from roguelike.base.geometry import Cell
from roguelike.control.preview import Preview
from roguelike.engine.font import USUAL_SIZE
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.layout import map_area, zoom_level, zoom_step
from roguelike.ui.map.view import MapView
from roguelike.ui.map.views import view_type


def draw_map(
    app: App, console: Console, cursor: Cell | None, follow_cursor: bool, preview: Preview | None
) -> MapView:
    """Draw the level as the hero knows it. The camera follows a `follow_cursor` cursor."""
    world, settings = app.world, app.settings
    move_camera(app, cursor if follow_cursor else None)
    camera = app.camera.projection(app.size)
    if not app.redraws:  # With no frames to come, nothing could be played.
        settings = structs.replace(settings, animation="off")
    moment, projection = app.animator.frame(world, camera, settings, app.clock)
    view = view_type(settings.tiles)(console, world, projection, moment)
    view.draw(every_hazard=settings.marks or settings.colours != "standard")
    for cells, is_area in ((preview.path, False), (preview.area, True)) if preview else ():
        for cell in cells:
            if cell not in view.marked:  # A wind-up's marks matter more.
                view.aim(cell, is_area)
    view.draw_effects()
    if cursor is not None and (follow_cursor or app.pads.pointing):
        view.highlight(cursor)
    elif cursor is not None:
        view.tint(cursor, theme.TEXT, 0.3)
    app.flickering, app.animating = view.flickers, app.animator.busy
    return view


def shown_zoom(app: App) -> int:
    """Return how many times its art's size the map is shown at."""
    wanted = app.settings.tile_zoom if app.settings.tiles else app.settings.glyph_zoom
    return zoom_level(wanted, _zoom_step(app), map_area(app.size).height)


def _zoom_step(app: App) -> float:
    return zoom_step(app.settings.tiles, app.font_size or USUAL_SIZE)


def move_camera(app: App, cursor: Cell | None) -> None:
    """Follow a cursor, or else the hero and the fight."""
    world, camera, grid = app.world, app.camera, app.world.level.grid
    camera.set_zoom(shown_zoom(app) * _zoom_step(app))
    if cursor is not None:
        camera.follow(grid, cursor, app.size, margin=0)  # Or the mouse would chase it.
    else:
        camera.follow(grid, world.hero.cell, app.size)
        monsters = [monster.cell for monster in visible_monsters(world)]
        camera.include(grid, world.hero.cell, monsters, app.size)
