"""The play screen as a whole: map, sidebar, log and hints."""

from tcod.console import Console

from roguelike.base.geometry import Cell
from roguelike.control.forecast import PlannedAction, plan_at, usual_plan
from roguelike.control.preview import Preview
from roguelike.control.shots import best_missile
from roguelike.control.shoving import shove_targets
from roguelike.describe.cells import About, cell_about
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.advice import draw_advice
from roguelike.ui.app import App
from roguelike.ui.hud.log import draw_log
from roguelike.ui.hud.map_panel import draw_map
from roguelike.ui.hud.sidebar import draw_sidebar
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH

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
    preview: Preview | None = None,
) -> None:
    """Draw the whole play screen, with the `preview` of any aim.

    `about` and `plan` default to what is at `cursor`. The camera follows a `follow_cursor` one.
    """
    world, camera = app.world, app.camera
    draw_map(app, console, cursor, follow_cursor, preview)
    more = "" if about else "Enter for more" if follow_cursor else "right-click for more"
    if cursor is not None:
        about, plan = about or cell_about(world, cursor), plan or plan_at(world, cursor)
    explorer = app.run.mode == "explorer"
    plan, coming = app.forecast.of(app.game, plan or usual_plan(world))
    draw_sidebar(console, world, app.keys, plan, coming, about, more, explorer)
    log = Rect(0, console.height - LOG_HEIGHT, console.width - SIDEBAR_WIDTH, LOG_HEIGHT)
    widgets.fill(console, log, theme.LOG)
    draw_log(console, world, log, remark)
    widgets.hints(console, 2, console.height - 1, log.width - 2, hints)
    if app.advice:
        draw_advice(console, app.advice, app.keys, world, camera)
    if app.warning:
        warning = widgets.clipped(f" {app.warning} ", log.width)
        console.print(0, 0, warning, fg=theme.TEXT, bg=theme.HEALTH)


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
