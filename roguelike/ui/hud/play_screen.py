"""The play screen as a whole: map, sidebar, log and hints."""

from tcod.console import Console

from roguelike.base.geometry import Cell
from roguelike.control.flames import torch_to_tend
from roguelike.control.plans import PlannedAction, plan_at, usual_plan
from roguelike.control.preview import Preview
from roguelike.control.shots import missiles
from roguelike.control.shoving import shove_targets
from roguelike.describe.cells import About, cell_about
from roguelike.engine import widgets
from roguelike.engine.pad_layout import SHIFT, ButtonNames
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.advice import advice_box, draw_advice, place_out_of_sight
from roguelike.ui.app import App
from roguelike.ui.hud.boss import BAR_ROWS, bosses_in_view, draw_boss_bar, draw_entrance
from roguelike.ui.hud.log import draw_log, latest_lines
from roguelike.ui.hud.map_panel import draw_map, move_camera
from roguelike.ui.hud.sidebar import ROOMY, draw_sidebar, footer_blocks, sidebar_blocks
from roguelike.ui.icons import icon_of, kind_at
from roguelike.ui.keys import ACTIONS
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH, map_area

LEAST_MAP_ROWS = 6
HINTED = (
    "palette", "help", "pack", "explore", "fight", "wait", "rest", "abilities", "shoot", "throw",
    "zap", "flame", "look", "menu", "messages",
)  # fmt: skip
SHIFTED = ("descend", "ascend", "shove", "travel", "again", "sheet")  # Hinted too, on a gamepad.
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
    covered: int = 0,
) -> None:
    """Draw the whole play screen, with the `preview` of any aim.

    `about` and `plan` default to what is at `cursor`. The camera follows a `follow_cursor` one.
    The map keeps clear of so many `covered` rows at the foot of the screen.
    """
    world, tiles, width = app.world, app.settings.tiles, console.width - SIDEBAR_WIDTH
    lines, bosses = latest_lines(world, width - 3, remark), bosses_in_view(world)
    followed = cursor if follow_cursor else None
    gap = bool(bosses) and console.height >= ROOMY
    log, box = _share_rows(app, len(lines), BAR_ROWS * len(bosses) + gap, followed)
    hidden = min(covered - LOG_HEIGHT, map_area(app.size).height - LEAST_MAP_ROWS)
    app.camera.ceded = max(app.camera.ceded, hidden)
    view = draw_map(app, console, cursor, follow_cursor, preview)
    foot = view.projection.area.height
    widgets.fill(console, Rect(0, foot, width, log.y - foot), theme.LOG)
    for number, boss in enumerate(bosses):
        row = Rect(0, foot + BAR_ROWS * number, width, BAR_ROWS)
        draw_boss_bar(console, row, world, boss, tiles)
    draw_log(console, log, lines, app.keys)
    row = Rect(2, console.height - 1, width - 2, 1)
    key = (app.stack.pad_names, len(app.stack.states), *hints)
    app.panels.hints.draw(console, row, key, lambda: widgets.hints(console, *row[:3], hints))
    if app.advice and box:
        draw_advice(console, app.advice, app.keys, box)
    draw_entrance(console, view)
    app.panels.sidebar.draw(
        console,
        Rect(width, 0, SIDEBAR_WIDTH, console.height),
        None if app.version is None else (app.version, world, cursor, about, plan),
        lambda: _draw_sidebar(app, console, cursor, follow_cursor, about, plan),
    )
    app.sidebar[:] = app.panels.blocks
    if app.warning:
        warning = widgets.clipped(f" {app.warning} ", width)
        console.print(0, 0, warning, fg=theme.TEXT, bg=theme.HEALTH)


def _draw_sidebar(
    app: App,
    console: Console,
    cursor: Cell | None,
    follow_cursor: bool,
    about: About | None,
    plan: PlannedAction | None,
) -> None:
    world, icon = app.world, None
    more = "" if about else "Enter for more" if follow_cursor else "right-click for more"
    if more and (pad := app.stack.pad_names):
        more = f"{pad['a' if follow_cursor else 'rs']} for more"
    if cursor is not None:
        if app.settings.tiles and not about and (kind := kind_at(world, cursor)):
            icon = icon_of(world, kind)
        about, plan = about or cell_about(world, cursor), plan or plan_at(world, cursor)
    blocks = sidebar_blocks(app, *app.forecast.of(app.game, plan or usual_plan(world)))
    app.panels.blocks = blocks + (footer_blocks(about, icon) if about else [])
    draw_sidebar(console, app.panels.blocks, app.keys, more)


def _share_rows(
    app: App, log_lines: int, bar_rows: int, followed: Cell | None
) -> tuple[Rect, Rect | None]:
    """Return the log's area and any advice's. The map cedes the rows that they and bars need."""
    area, camera, advice = map_area(app.size), app.camera, app.advice
    spare = max(area.height - LEAST_MAP_ROWS - bar_rows, 0)
    longer = min(max(log_lines + 1 - LOG_HEIGHT, 0), spare)
    log = Rect(0, area.height - longer, area.width, LOG_HEIGHT + longer)
    camera.ceded = bar_rows + longer
    if advice is None:
        return log, None
    box = advice_box(advice, app.keys, area.width)
    if not advice.docked:
        move_camera(app, followed)
        if place := place_out_of_sight(advice, box, app.world, camera.projection(app.size)):
            return log, place
    advice.docked = True
    if box.height > spare - longer + LEAST_MAP_ROWS // 2:
        advice.area = None
        return log, None  # It waits for a shorter turn.
    camera.ceded += box.height
    return log, box._replace(y=log.y - box.height)


def play_hints(app: App) -> list[tuple[str, str]]:
    """Return the keys to suggest in play, the most useful first."""
    world = app.world
    level, hero = world.level, world.hero
    useful = {"abilities": hero.abilities, "shoot": any(missiles(world))}
    actions = [action for action in HINTED if useful.get(action, True)]
    if stairs := level.terrain.at(hero.cell).stairs:
        actions.insert(0, "descend" if stairs > 0 else "ascend")
    if shove_targets(world):
        actions.insert(0, "shove")
    if hero.cell in level.items:
        actions.insert(0, "get")
    meanings = MEANINGS
    if hero.ember:
        meanings = MEANINGS | {"flame": "feed Ember"}
        onward = ["ascend"] if level.depth else []
        food = ["flame"] if torch_to_tend(world) else []
        actions = [*onward, *food, *(each for each in actions if each not in ("descend", "flame"))]
    if pad := app.stack.pad_names:
        return _pad_hints(app, pad, actions, meanings)
    bound = filter(app.keys.of, dict.fromkeys(actions))
    return [(app.keys.shown(action), meanings.get(action, action)) for action in bound]


def _pad_hints(
    app: App, pad: ButtonNames, actions: list[str], meanings: dict[str, str]
) -> list[tuple[str, str]]:
    """They follow the hands: what a pointing stick allows, or the buttons' second meanings."""
    if app.pads.shifted:
        second = [name for name in (*actions, *SHIFTED) if "+" in ACTIONS[name].pad]
        return [
            (pad[ACTIONS[name].pad.partition("+")[2]], meanings.get(name, name))
            for name in dict.fromkeys(second)
            if name != "help"
        ]
    if app.pads.pointing:
        return [(pad["a"], "step or strike there"), (pad["rb"], "run that way")]
    pressing = actions[: actions.index("palette")]
    first = [name for name in dict.fromkeys(actions) if ACTIONS[name].pad.isalnum()]
    hints = [
        (app.keys.shown(name), meanings.get(name, name))
        for name in dict.fromkeys([*pressing, *first])
    ]
    hints.insert(len(pressing) + 1, (pad[SHIFT], "more"))
    return hints
