"""Everything that the editor can be told to do. The sidebar shows this table, as buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from roguelike.base.errors import InputError
from roguelike.engine.state import Push, Transition
from roguelike.storage.runs import Run
from roguelike.ui.app import App
from roguelike.ui.states.notice import Notice
from roguelike.ui.states.play import Play
from roguelike.ui.view_actions import toggle_tiles
from roguelike_editor import brushes, pieces, trials
from roguelike_editor.canvas import OVERLAYS
from roguelike_editor.desk import Desk, Tool, desk_of
from roguelike_editor.screens import browser, forms, legend, menu, palette, preview
from roguelike_editor.viewport import FARTHEST


class Action(NamedTuple):
    keys: tuple[str, ...]
    label: str
    do: Callable[[App, Desk], Transition | None]


def _take_tool(tool: Tool, app: App, desk: Desk) -> None:
    desk.solid = desk.tool == tool and not desk.solid
    desk.tool, desk.anchor = tool, None


def pick(app: App, desk: Desk) -> None:
    desk.brush, desk.whole = desk.sheet.meaning_at(*desk.cursor), True
    if desk.tool in ("select", "paste"):
        desk.tool = "cell"


def _undo(app: App, desk: Desk) -> None:
    desk.message = "" if desk.history.undo() else "There is nothing to undo."
    desk.settle()


def _redo(app: App, desk: Desk) -> None:
    desk.message = "" if desk.history.redo() else "There is nothing to redo."
    desk.settle()


def _copy(app: App, desk: Desk) -> None:
    if box := desk.selected:
        desk.clipboard = pieces.copied(desk.sheet, box)
        desk.message = f"Copied {desk.clipboard.width}x{desk.clipboard.height}."
    else:
        desk.tool, desk.message = "select", "Select something first."


def _cut(app: App, desk: Desk) -> None:
    _copy(app, desk)
    if desk.selected:
        _clear(app, desk)


def _clear(app: App, desk: Desk) -> None:
    where = np.zeros(desk.sheet.glyphs.shape, np.bool_)
    where[desk.selected or desk.cursor[::-1]] = True
    desk.selection = None
    desk.commit(brushes.paint(desk.sheet, where, "floor", whole=True))


def _paste(app: App, desk: Desk) -> None:
    if desk.clipboard:
        desk.tool, desk.selection, desk.anchor = "paste", None, None
    else:
        desk.message = "Copy something first."


def _turn(name: str, app: App, desk: Desk) -> None:
    """What is being pasted, or else the selection, or else the whole map."""
    sheet, box, turn = desk.sheet, desk.selected, pieces.TURNS[name]
    if desk.tool == "paste" and desk.clipboard:
        desk.clipboard = desk.clipboard.with_glyphs(turn(desk.clipboard.glyphs))
    elif box is None:
        desk.commit(sheet.with_glyphs(turn(sheet.glyphs)))
    else:
        piece, x, y = sheet.with_glyphs(turn(sheet.glyphs[box])), box[1].start, box[0].start
        far = (x + piece.width - 1, y + piece.height - 1)
        if not sheet.contains(*far):
            desk.message = (
                "Turned, it would stick out of the map. Cut it, and turn it as you paste."
            )
            return
        glyphs = sheet.glyphs.copy()
        glyphs[box] = brushes.glyph_for("floor", sheet, legend := dict(sheet.legend))
        desk.commit(pieces.pasted(sheet.with_glyphs(glyphs, legend), piece, (x, y)))
        desk.selection = ((x, y), far)


def _zoom(step: int, app: App, desk: Desk) -> None:
    desk.viewport.zoom = min(max(desk.viewport.zoom + step, 0), FARTHEST)
    desk.viewport.centre_on(desk.cursor, app.size)


def pan(dx: int, dy: int, app: App, desk: Desk, share: int = 2) -> None:
    width, height = desk.viewport.span(app.size)
    dx, dy = dx * width // share, dy * height // share
    desk.viewport.x, desk.viewport.y = desk.viewport.x + dx, desk.viewport.y + dy
    desk.move_to((desk.cursor[0] + dx, desk.cursor[1] + dy))


def _next_overlay(app: App, desk: Desk) -> None:
    desk.overlay = OVERLAYS[(OVERLAYS.index(desk.overlay) + 1) % len(OVERLAYS)]
    if desk.overlay and desk.viewport.zoom:
        _zoom(-FARTHEST, app, desk)


def _reroll(app: App, desk: Desk) -> None:
    desk.seed += 1
    desk.message = f"Choices rerolled: seed {desk.seed}."


def _play(app: App, desk: Desk) -> Transition:
    trial = trials.plan_trial(desk)
    try:
        app.begin(Run(trials.start(trial), kept=False))
    except InputError as error:
        return Push(Notice("This map cannot be played", str(error)))
    desk.trial = trial
    return Push(Play())


ACTIONS = [
    Action(("c",), "cell", partial(_take_tool, "cell")),
    Action(("l",), "line", partial(_take_tool, "line")),
    Action(("r",), "rectangle", partial(_take_tool, "rectangle")),
    Action(("o",), "oval", partial(_take_tool, "oval")),
    Action(("i",), "fill", partial(_take_tool, "fill")),
    Action(("s",), "select", partial(_take_tool, "select")),
    Action(("p", "/"), "palette", lambda app, desk: Push(palette.Palette())),
    Action(("b",), "brush", lambda app, desk: Push(palette.Brush())),
    Action(("g",), "pick", pick),
    Action(("delete", "backspace"), "clear", _clear),
    Action(("ctrl+z", "z"), "undo", _undo),
    Action(("ctrl+y", "ctrl+shift+z", "y"), "redo", _redo),
    Action(("ctrl+c",), "copy", _copy),
    Action(("ctrl+x",), "cut", _cut),
    Action(("ctrl+v",), "paste", _paste),
    Action(("t",), "rotate", partial(_turn, "rotate")),
    Action(("h",), "flip ←→", partial(_turn, "flip")),
    Action(("v",), "flip ↑↓", partial(_turn, "upend")),
    Action(("+", "="), "zoom in", partial(_zoom, -1)),
    Action(("-",), "zoom out", partial(_zoom, 1)),
    Action(("home",), "pan ←", partial(pan, -1, 0)),
    Action(("end",), "pan →", partial(pan, 1, 0)),
    Action(("pageup",), "pan ↑", partial(pan, 0, -1)),
    Action(("pagedown",), "pan ↓", partial(pan, 0, 1)),
    Action(("w",), "overlay", _next_overlay),
    Action(("f3",), "tiles", lambda app, desk: toggle_tiles(app)),
    Action(("d",), "reroll", _reroll),
    Action(("f",), "faults", lambda app, desk: Push(legend.Faults.of(app))),
    Action(("e",), "legend", lambda app, desk: Push(legend.Legend())),
    Action(("m",), "header", lambda app, desk: Push(forms.Header())),
    Action(("ctrl+r",), "resize", lambda app, desk: Push(forms.Resize())),
    Action(("f5",), "play", _play),
    Action(("f6",), "in level", lambda app, desk: preview.show(desk)),
    Action(("ctrl+s",), "save", lambda app, desk: browser.save(app)),
    Action(("ctrl+o",), "open", lambda app, desk: menu.guard(app, "open")),
    Action(("ctrl+n",), "new", lambda app, desk: menu.guard(app, "new")),
    Action(("escape",), "menu", lambda app, desk: Push(menu.Files())),
]
BY_KEY = {key: action for action in ACTIONS for key in action.keys}


def perform(app: App, action: Action) -> Transition | None:
    return action.do(app, desk_of(app))
