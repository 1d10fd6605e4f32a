"""The play screen as a whole: map, sidebar, log and hints."""

from tcod.console import Console

from roguelike.base.geometry import Cell
from roguelike.model.world import World
from roguelike.ui import theme, widgets
from roguelike.ui.animation import draw_event
from roguelike.ui.app import App
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH, Rect
from roguelike.ui.map_view import MapView
from roguelike.ui.sidebar import draw_sidebar

LOG_LINES = LOG_HEIGHT - 2


def draw_play_screen(
    app: App,
    console: Console,
    hints: list[tuple[str, str]],
    cursor: Cell | None = None,
    steered: bool = False,
) -> MapView:
    """The sidebar describes `cursor`. If the player is steering it, the camera follows it too."""
    world, camera = app.world, app.run.camera
    if cursor is not None and steered:
        camera.follow(world.level.grid, cursor, app.size, margin=0)  # Or the mouse would chase it.
    else:
        camera.follow(world.level.grid, world.hero.cell, app.size)
    view = MapView(console, world, camera)
    app.flickering = view.draw(app.clock if app.settings.flicker else None)
    draw_event(view, app.game.event)
    if cursor is not None:
        view.tint(cursor, theme.TEXT, 0.3)
    draw_sidebar(console, world, cursor)
    log = Rect(0, console.height - LOG_HEIGHT, console.width - SIDEBAR_WIDTH, LOG_HEIGHT)
    widgets.fill(console, log, theme.LOG)
    _draw_log(console, world, log)
    widgets.hints(console, 2, console.height - 1, log.width - 2, hints)
    if app.warning:
        console.print(
            0, 0, widgets.clipped(f" {app.warning} ", log.width), fg=theme.TEXT, bg=theme.HEALTH
        )
    return view


def _draw_log(console: Console, world: World, area: Rect) -> None:
    """One turn's messages share a line while they fit, so that a busy turn can all be read."""
    width = area.width - 3
    lines: list[list[tuple[str, tuple[int, int, int]]]] = []
    turn, used = -1, width
    for message in world.log[-8 * LOG_LINES :]:
        text = message.text + (f" ×{message.repeats}" if message.repeats > 1 else "")
        is_new = message.command == world.commands
        colour = theme.scaled(theme.TONES[message.tone], 100 if is_new else 62)
        for piece in [text] if len(text) <= width else widgets.wrapped(text, width):
            if message.command != turn or used + len(piece) > width:
                lines.append([])
                used = 0
            lines[-1].append((piece, colour))
            turn, used = message.command, used + len(piece) + 1
    for y, line in enumerate(lines[-LOG_LINES:], area.y + 1):
        x = area.x + 2
        for piece, colour in line:
            console.print(x, y, piece, fg=colour)
            x += len(piece) + 1
