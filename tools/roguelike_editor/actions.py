"""Everything that the editor can be told to do. The sidebar shows this table, as buttons."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from roguelike.base.errors import InputError
from roguelike.engine.state import Push, Transition
from roguelike.maps.reading import Glyphs
from roguelike.storage.runs import Run
from roguelike.ui.app import App
from roguelike.ui.states.actions import toggle_tiles
from roguelike.ui.states.dialogs import Notice
from roguelike.ui.states.play import Play
from roguelike_editor import painting, trials
from roguelike_editor.canvas import OVERLAYS
from roguelike_editor.screens import browser, forms, menu, palette, preview
from roguelike_editor.state import EditorState, Tool
from roguelike_editor.viewport import MAX_ZOOM

NO_ROOM_TO_TURN = "Turned, it would stick out of the map. Cut it, and turn it as you paste."


class EditorAction(NamedTuple):
    """A button of the sidebar, and the keys that press it."""

    keys: tuple[str, ...]
    label: str
    do: Callable[[App, EditorState], Transition | None]


def _select_tool(tool: Tool, app: App, state: EditorState) -> None:
    state.solid = state.tool == tool and not state.solid
    state.tool, state.anchor = tool, None


def pick(app: App, state: EditorState) -> None:
    """Take the cell under the cursor as the brush."""
    state.set_brush(state.doc.meaning_at(*state.cursor), whole=True)


def _undo(app: App, state: EditorState) -> None:
    state.message = "" if state.history.undo() else "There is nothing to undo."
    state.cancel_gesture()


def _redo(app: App, state: EditorState) -> None:
    state.message = "" if state.history.redo() else "There is nothing to redo."
    state.cancel_gesture()


def _copy(app: App, state: EditorState) -> None:
    if box := state.selected:
        state.clipboard = state.doc.with_glyphs(state.doc.glyphs[box])
        state.message = f"Copied {state.clipboard.width}x{state.clipboard.height}."
    else:
        state.tool, state.message = "select", "Select something first."


def _cut(app: App, state: EditorState) -> None:
    _copy(app, state)
    if state.selected:
        _clear(app, state)


def _clear(app: App, state: EditorState) -> None:
    where = state.doc.blank()
    where[state.selected or state.cursor[::-1]] = True
    state.selection = None
    state.commit(painting.paint(state.doc, where, "floor", whole=True))


def _paste(app: App, state: EditorState) -> None:
    if state.clipboard:
        state.tool, state.selection, state.anchor = "paste", None, None
    else:
        state.message = "Copy something first."


def _turn(turn: Callable[[Glyphs], Glyphs], app: App, state: EditorState) -> None:
    """Rotate or flip what is being pasted, or else the selection, or else the whole map."""
    doc, box = state.doc, state.selected
    if state.tool == "paste" and state.clipboard:
        state.clipboard = state.clipboard.with_glyphs(turn(state.clipboard.glyphs))
    elif box is None:
        state.commit(doc.with_glyphs(turn(doc.glyphs)))
    else:
        piece, x, y = doc.with_glyphs(turn(doc.glyphs[box])), box[1].start, box[0].start
        far = (x + piece.width - 1, y + piece.height - 1)
        if not doc.contains(*far):
            state.message = NO_ROOM_TO_TURN
            return
        glyphs = doc.glyphs.copy()
        glyphs[box] = painting.glyph_for("floor", doc, legend := dict(doc.legend))
        state.commit(painting.pasted(doc.with_glyphs(glyphs, legend), piece, (x, y)))
        state.selection = ((x, y), far)


def _zoom(step: int, app: App, state: EditorState) -> None:
    state.viewport.zoom = min(max(state.viewport.zoom + step, 0), MAX_ZOOM)
    state.viewport.centre_on(state.cursor, app.size)


def pan(dx: int, dy: int, app: App, state: EditorState, share: int = 2) -> None:
    """Move the view and the cursor by one `share` of the screen."""
    width, height = state.viewport.span(app.size)
    dx, dy = dx * width // share, dy * height // share
    state.viewport.x, state.viewport.y = state.viewport.x + dx, state.viewport.y + dy
    state.move_to((state.cursor[0] + dx, state.cursor[1] + dy))


def _next_overlay(app: App, state: EditorState) -> None:
    state.overlay = OVERLAYS[(OVERLAYS.index(state.overlay) + 1) % len(OVERLAYS)]
    if state.overlay and state.viewport.zoom:
        _zoom(-MAX_ZOOM, app, state)


def _reroll(app: App, state: EditorState) -> None:
    state.seed += 1
    state.message = f"Choices rerolled: seed {state.seed}."


def _play(app: App, state: EditorState) -> Transition:
    trial = trials.plan_trial(state)
    try:
        app.begin(Run(trials.start(trial), kept=False))
    except InputError as error:
        return Push(Notice("This map cannot be played", str(error)))
    state.trial = trial
    return Push(Play())


ACTIONS = [
    EditorAction(("c",), "cell", partial(_select_tool, "cell")),
    EditorAction(("l",), "line", partial(_select_tool, "line")),
    EditorAction(("r",), "rectangle", partial(_select_tool, "rectangle")),
    EditorAction(("o",), "oval", partial(_select_tool, "oval")),
    EditorAction(("i",), "fill", partial(_select_tool, "fill")),
    EditorAction(("s",), "select", partial(_select_tool, "select")),
    EditorAction(("p", "/"), "palette", lambda app, state: Push(palette.BrushPalette())),
    EditorAction(("b",), "brush", lambda app, state: Push(palette.Brush())),
    EditorAction(("g",), "pick", pick),
    EditorAction(("delete", "backspace"), "clear", _clear),
    EditorAction(("ctrl+z", "z"), "undo", _undo),
    EditorAction(("ctrl+y", "ctrl+shift+z", "y"), "redo", _redo),
    EditorAction(("ctrl+c",), "copy", _copy),
    EditorAction(("ctrl+x",), "cut", _cut),
    EditorAction(("ctrl+v",), "paste", _paste),
    EditorAction(("t",), "rotate", partial(_turn, partial(np.rot90, k=-1))),
    EditorAction(("h",), "flip ←→", partial(_turn, np.fliplr)),
    EditorAction(("v",), "flip ↑↓", partial(_turn, np.flipud)),
    EditorAction(("+", "="), "zoom in", partial(_zoom, -1)),
    EditorAction(("-",), "zoom out", partial(_zoom, 1)),
    EditorAction(("home",), "pan ←", partial(pan, -1, 0)),
    EditorAction(("end",), "pan →", partial(pan, 1, 0)),
    EditorAction(("pageup",), "pan ↑", partial(pan, 0, -1)),
    EditorAction(("pagedown",), "pan ↓", partial(pan, 0, 1)),
    EditorAction(("w",), "overlay", _next_overlay),
    EditorAction(("f3",), "tiles", lambda app, state: toggle_tiles(app)),
    EditorAction(("d",), "reroll", _reroll),
    EditorAction(("f",), "faults", lambda app, state: Push(palette.Faults.of(app))),
    EditorAction(("e",), "legend", lambda app, state: Push(palette.LegendScreen())),
    EditorAction(("m",), "header", lambda app, state: Push(forms.Header())),
    EditorAction(("ctrl+r",), "resize", lambda app, state: Push(forms.Resize())),
    EditorAction(("f5",), "play", _play),
    EditorAction(("f6",), "in level", lambda app, state: Push(preview.in_level(state, state.seed))),
    EditorAction(("ctrl+s",), "save", lambda app, state: browser.save(app)),
    EditorAction(("ctrl+o",), "open", lambda app, state: menu.confirm_leaving(app, "open")),
    EditorAction(("ctrl+n",), "new", lambda app, state: menu.confirm_leaving(app, "new")),
    EditorAction(("escape",), "menu", lambda app, state: Push(menu.FileMenu())),
]
BY_KEY = {key: action for action in ACTIONS for key in action.keys}
