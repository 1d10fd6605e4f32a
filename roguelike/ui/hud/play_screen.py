"""The play screen as a whole: map, sidebar, log and hints."""

from collections.abc import Iterable
from typing import TypeAlias

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.control.forecast import PlannedAction, plan_at, usual_plan
from roguelike.control.shots import best_missile
from roguelike.control.shoving import shove_targets
from roguelike.describe.cells import About, cell_about
from roguelike.describe.events import message_text
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.model.world import Message, World
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import visible_monsters
from roguelike.ui import theme
from roguelike.ui.advice import draw_advice
from roguelike.ui.app import App
from roguelike.ui.hud.sidebar import draw_sidebar
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH
from roguelike.ui.map.animation import draw_event
from roguelike.ui.map.view import MapView, mark_dangers, mark_sleepers

LOG_LINES = LOG_HEIGHT - 2
LogLine: TypeAlias = list[tuple[str, Colour]]
HINTED = (
    "palette", "help", "pack", "explore", "fight", "wait", "rest", "abilities", "shoot", "throw",
    "zap", "flame", "look", "menu", "messages",
)  # fmt: skip
MEANINGS = {"get": "pick up", "palette": "actions"}


def draw_play_screen(
    app: App,
    console: Console,
    hints: list[tuple[str, str]],
    cursor: Cell | None = None,
    follow_cursor: bool = False,
    remark: str = "",
    about: About | None = None,
    plan: PlannedAction | None = None,
) -> MapView:
    """Draw the whole play screen, and return its map for more to be drawn on.

    `about` and `plan` default to what is at `cursor`. The camera follows a `follow_cursor` one.
    """
    world, camera = app.world, app.camera
    if cursor is not None and follow_cursor:
        camera.follow(world.level.grid, cursor, app.size, margin=0)  # Or the mouse would chase it.
    else:
        camera.follow(world.level.grid, world.hero.cell, app.size)
        monsters = [monster.cell for monster in visible_monsters(world)]
        camera.include(world.level.grid, world.hero.cell, monsters, app.size)
    view = MapView(console, world, camera, app.settings.tiles)
    app.flickering = view.draw(app.clock if app.settings.flicker else None)
    mark_sleepers(view)
    mark_dangers(view, every=app.settings.marks or app.settings.colours != "standard")
    if is_badly_hurt(world.hero):
        view.tint(world.hero.cell, theme.DANGER, 0.6)
    draw_event(view, app.game.paused_at)
    more = "" if about else "Enter for more" if follow_cursor else "right-click for more"
    if cursor is not None:
        about, plan = about or cell_about(world, cursor), plan or plan_at(world, cursor)
        if follow_cursor:
            view.highlight(cursor)
        else:
            view.tint(cursor, theme.TEXT, 0.3)
    explorer = app.run.mode == "explorer"
    plan, coming = app.forecast.of(app.game, plan or usual_plan(world))
    draw_sidebar(console, world, app.keys, plan, coming, about, more, explorer)
    log = Rect(0, console.height - LOG_HEIGHT, console.width - SIDEBAR_WIDTH, LOG_HEIGHT)
    widgets.fill(console, log, theme.LOG)
    _draw_log(console, world, log, remark)
    widgets.hints(console, 2, console.height - 1, log.width - 2, hints)
    if app.advice:
        draw_advice(console, app.advice, app.stack.states[-1].name, app.keys, world, camera)
    if app.warning:
        warning = widgets.clipped(f" {app.warning} ", log.width)
        console.print(0, 0, warning, fg=theme.TEXT, bg=theme.HEALTH)
    return view


def _draw_log(console: Console, world: World, area: Rect, remark: str) -> None:
    """The interface's `remark` comes last, as if it were the newest message."""
    width = area.width - 3
    recent = world.log[-8 * LOG_LINES :]
    turns = sorted({message.command for message in recent})[-LOG_LINES:]  # Each starts a line.
    lines = log_lines([m for m in recent if m.command in turns], width, dim_before=world.commands)
    lines += [[(piece, theme.GOLD)] for piece in widgets.wrapped(remark, width)]
    lines = lines[-LOG_LINES:]
    draw_lines(console, area.x + 2, area.y + LOG_LINES - len(lines), lines)


def log_lines(messages: Iterable[Message], width: int, dim_before: int = 0) -> list[LogLine]:
    """Lay messages out in lines. One turn's share a line, so that a busy turn can all be read."""
    lines: list[LogLine] = []
    turn, used = -1, width
    for message in messages:
        text = message_text(message)
        brightness = 62 if message.command < dim_before else 100
        colour = widgets.scaled(theme.TONES[message.tone], brightness)
        for piece in [text] if len(text) <= width else widgets.wrapped(text, width):
            if message.command != turn or used + len(piece) > width:
                lines.append([])
                used = 0
            lines[-1].append((piece, colour))
            turn, used = message.command, used + len(piece) + 1
    return lines


def draw_lines(console: Console, left: int, top: int, lines: list[LogLine]) -> None:
    """Draw lines of the log, with a `!` beside bad news."""
    for y, line in enumerate(lines, top):
        x = left
        if any(colour == theme.BAD for _, colour in line):  # So that it is not colour alone.
            console.print(left - 1, y, "!", fg=theme.BAD)
        for piece, colour in line:
            console.print(x, y, piece, fg=colour)
            x += len(piece) + 1


def play_hints(app: App) -> list[tuple[str, str]]:
    """Return the keys to suggest in play, the most useful first."""
    world = app.world
    level, hero = world.level, world.hero
    useful = {"abilities": hero.abilities, "shoot": best_missile(world)}
    actions = [action for action in HINTED if useful.get(action, True)]
    if stairs := level.terrain.at(hero.cell).stairs:
        actions.insert(0, "descend" if stairs > 0 else "ascend")
    if shove_targets(world):
        actions.insert(0, "shove")
    if hero.cell in level.items:
        actions.insert(0, "get")
    bound = filter(app.keys.of, actions)
    return [(app.keys.shown(action), MEANINGS.get(action, action)) for action in bound]
