"""Everything that the editor can be told to do. The sidebar has buttons for the commonest."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from roguelike.engine.input import Key, key_label
from roguelike.engine.lists import MenuEntry
from roguelike.engine.state import Push, Transition
from roguelike.maps.orientation import Orientation
from roguelike.ui.app import App
from roguelike.ui.lists import SearchList
from roguelike.ui.states.actions import toggle_tiles
from roguelike_editor import painting, trials, turning
from roguelike_editor.canvas import OVERLAYS
from roguelike_editor.screens import (
    browser,
    faults,
    forms,
    hero,
    levels,
    menu,
    palette,
    preview,
    properties,
    texts,
)
from roguelike_editor.screens.common import closing_entry
from roguelike_editor.shelves import SHELVES, brushes_on
from roguelike_editor.state import RECENT_BRUSHES, EditorState, Tool, editor_of
from roguelike_editor.viewport import MAX_ZOOM

NO_ROOM_TO_TURN = "Turned, it would stick out of the map. Cut it, and turn it as you paste."


class EditorAction(NamedTuple):
    """Something to do, and the keys that do it."""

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


def _turn(turn: Orientation, app: App, state: EditorState) -> None:
    """Rotate or flip what is being pasted, or else the selection, or else the whole map."""
    doc, box = state.doc, state.selected
    if state.tool == "paste" and state.clipboard:
        state.clipboard = state.clipboard.with_glyphs(turn.array(state.clipboard.glyphs))
    elif box is None:
        state.commit(turning.turned(doc, turn))
    else:
        (height, width), x, y = turn.array(doc.glyphs[box]).shape, box[1].start, box[0].start
        if not doc.contains(*(far := (x + width - 1, y + height - 1))):
            state.message = NO_ROOM_TO_TURN
            return
        state.commit(turning.part_turned(doc, box, turn))
        state.selection = ((x, y), far)


def _zoom(step: int, app: App, state: EditorState) -> None:
    state.viewport.zoom_out(step)
    state.viewport.fit_art(app.settings.tiles, app.font_size, state.doc, app.size)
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
    editor_of(app).reload_mods(app)
    return trials.play(app, state)


def _recent_brush(index: int, app: App, state: EditorState) -> None:
    state.set_brush(*state.recent[index])


def _next_shelf(app: App, state: EditorState) -> None:
    state.shelf, state.first_shown = (state.shelf + 1) % len(SHELVES), 0


def _next_brush(step: int, app: App, state: EditorState) -> None:
    brushes = brushes_on(state.shelf)
    index = brushes.index(state.brush) + step if state.brush in brushes else min(step, 0)
    state.set_brush(brushes[index % len(brushes)], whole=False)


def _edit_text(section: str, app: App, state: EditorState) -> Transition:
    return Push(texts.TextEditor(section, len(state.doc.lines(section))))


def short_key(key: str) -> str:
    """A key's name, as short as it can be."""
    return key_label(key).replace("Ctrl+", "^")


class Keys(SearchList):
    """Every action with its key, to search and to choose from."""

    caption: ClassVar[str] = "Every action"
    height: ClassVar[int] = 26

    def intro(self, app: App) -> str:
        return f"> {self.typed}_"

    def entries(self, app: App) -> list[MenuEntry]:
        return [
            closing_entry(app, label, partial(_press, app, keys[0]))._replace(
                note=key_label(keys[0])
            )
            for keys, label, _ in ACTIONS
            if self.typed.lower() in label
        ]


def _press(app: App, key: str) -> None:
    app.stack.input(Key(key))


ACTIONS = [
    EditorAction(("c",), "cell", partial(_select_tool, "cell")),
    EditorAction(("l",), "line", partial(_select_tool, "line")),
    EditorAction(("r",), "rectangle", partial(_select_tool, "rectangle")),
    EditorAction(("o",), "oval", partial(_select_tool, "oval")),
    EditorAction(("i",), "fill", partial(_select_tool, "fill")),
    EditorAction(("s",), "select", partial(_select_tool, "select")),
    EditorAction(("a",), "pointer", partial(_select_tool, "pointer")),
    EditorAction(("x",), "properties", lambda app, state: Push(properties.Properties())),
    EditorAction(("n",), "events", partial(_edit_text, "events")),
    EditorAction(("ctrl+e",), "script", partial(_edit_text, "script")),
    EditorAction(("j",), "levels", levels.list_levels),
    EditorAction((">",), "follow stairs down", partial(levels.follow, 1)),
    EditorAction(("<",), "follow stairs up", partial(levels.follow, -1)),
    EditorAction(("p", "/"), "search", lambda app, state: Push(palette.BrushPalette())),
    EditorAction(("b",), "brush options", lambda app, state: Push(palette.Brush())),
    EditorAction(("g",), "pick", pick),
    EditorAction(("tab",), "next shelf of brushes", _next_shelf),
    EditorAction(("]", "."), "next brush", partial(_next_brush, 1)),
    EditorAction(("[", ","), "previous brush", partial(_next_brush, -1)),
    *(
        EditorAction((str(n + 1),), f"recent brush {n + 1}", partial(_recent_brush, n))
        for n in range(RECENT_BRUSHES)
    ),
    EditorAction(("delete", "backspace"), "clear", _clear),
    EditorAction(("ctrl+z", "z"), "undo", _undo),
    EditorAction(("ctrl+y", "ctrl+shift+z", "y"), "redo", _redo),
    EditorAction(("ctrl+c",), "copy", _copy),
    EditorAction(("ctrl+x",), "cut", _cut),
    EditorAction(("ctrl+v",), "paste", _paste),
    EditorAction(("t",), "rotate", partial(_turn, turning.CLOCKWISE)),
    EditorAction(("h",), "flip ←→", partial(_turn, turning.MIRROR)),
    EditorAction(("v",), "flip ↑↓", partial(_turn, turning.UPSIDE_DOWN)),
    EditorAction(("+", "="), "zoom in", partial(_zoom, -1)),
    EditorAction(("-",), "zoom out", partial(_zoom, 1)),
    EditorAction(("home",), "pan ←", partial(pan, -1, 0)),
    EditorAction(("end",), "pan →", partial(pan, 1, 0)),
    EditorAction(("pageup",), "pan ↑", partial(pan, 0, -1)),
    EditorAction(("pagedown",), "pan ↓", partial(pan, 0, 1)),
    EditorAction(("w",), "overlay", _next_overlay),
    EditorAction(("f3",), "tiles", lambda app, state: toggle_tiles(app)),
    EditorAction(("d",), "reroll", _reroll),
    EditorAction(("f",), "faults", lambda app, state: Push(faults.Faults.of(app))),
    EditorAction(("e",), "legend", lambda app, state: Push(palette.LegendScreen())),
    EditorAction(("m",), "header", lambda app, state: Push(forms.Header())),
    EditorAction(("ctrl+r",), "resize", lambda app, state: Push(forms.Resize())),
    EditorAction(("f5",), "play", _play),
    EditorAction(("u",), "play as", lambda app, state: Push(hero.TrialHero())),
    EditorAction(("f6",), "in level", lambda app, state: Push(preview.in_level(state, state.seed))),
    EditorAction(("ctrl+s",), "save", lambda app, state: browser.save(app)),
    EditorAction(("ctrl+o",), "open", lambda app, state: menu.confirm_leaving(app, "open")),
    EditorAction(("ctrl+n",), "new", lambda app, state: menu.confirm_leaving(app, "new")),
    EditorAction(("?", "f1"), "actions", lambda app, state: Push(Keys())),
    EditorAction(("escape",), "menu", lambda app, state: Push(menu.FileMenu())),
]
BY_KEY = {key: action for action in ACTIONS for key in action.keys}
BUTTONS = (
    "a", "c", "l", "r", "o", "i", "s", "p", "ctrl+z",
    "n", "j", "m", "f", "f5", "u", "ctrl+s", "?", "escape",
)  # fmt: skip
