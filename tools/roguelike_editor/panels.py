"""The sidebar of buttons, the status lines, and the map check whose faults they show."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.maps.check import MapFault, map_faults
from roguelike.ui import theme
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH
from roguelike_editor.actions import ACTIONS, EditorAction
from roguelike_editor.document import MapDocument
from roguelike_editor.painting import topmost
from roguelike_editor.state import TWO_POINT_TOOLS, EditorState

QUIET_SECONDS = 0.2  # How long the map must stay unchanged before it is checked.
TOP = 8
BUTTON_WIDTH = 15
SHORT = {"escape": "Esc", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn"}
OVERLAY_ABOUT = {
    "sight": "Sight from the cursor",
    "light": "Light, as if the map were dark",
    "distance": "Steps from the cursor",
}


class Checker:
    """Runs `map check` on a thread, so that a large map never holds up a stroke."""

    def __init__(self) -> None:
        self.faults: list[MapFault] = []
        self.checked: MapDocument | None = None
        self._wanted: MapDocument | None = None
        self._quiet_for = 0.0
        self._running: Future[list[MapFault]] | None = None
        self._pool = ThreadPoolExecutor(1)

    def update(self, doc: MapDocument, seconds: float) -> None:
        """Start checking the map once it has stayed unchanged, and collect the result."""
        self._quiet_for += seconds
        if doc is not self._wanted:
            self.abandon()
            self._wanted = doc
        elif self._running is None and self._quiet_for >= QUIET_SECONDS:
            self._start(doc)
        elif self._running and wait([self._running], timeout=0.002).done:
            self.faults, self.checked = self._running.result(), doc
            self.abandon()

    def finish(self, doc: MapDocument) -> list[MapFault]:
        """The map's faults, however long the check takes."""
        while self.checked is not doc:
            self.update(doc, QUIET_SECONDS)
        return self.faults

    def abandon(self) -> None:
        """Stop any check that is running."""
        self._wanted, self._running, self._quiet_for = None, None, 0

    def _start(self, doc: MapDocument) -> None:
        self._running = self._pool.submit(
            lambda: map_faults(doc.as_map(), abandoned=lambda: self._wanted is not doc)
        )


def button_at(size: tuple[int, int], x: int, y: int) -> EditorAction | None:
    """The sidebar's action under a console cell."""
    return next((a for i, a in enumerate(ACTIONS) if _button(size, i).contains(x, y)), None)


def _button(size: tuple[int, int], index: int) -> Rect:
    row, column = divmod(index, 2)
    return Rect(size[0] - SIDEBAR_WIDTH + 1 + column * BUTTON_WIDTH, TOP + row, BUTTON_WIDTH, 1)


def draw_sidebar(console: Console, state: EditorState) -> None:
    """Draw the map's name and size, the brush, and a button for each action."""
    left, doc = console.width - SIDEBAR_WIDTH, state.doc
    widgets.fill(console, Rect(left, 0, SIDEBAR_WIDTH, console.height), theme.SIDEBAR)
    name = widgets.clipped(Path(state.path).name or "Untitled", SIDEBAR_WIDTH - 6)
    console.print(left + 2, 1, name + (" *" if state.unsaved else ""), fg=theme.GOLD)
    use = f"vault, depths {doc.header['depths']}" if "depths" in doc.header else "level"
    console.print(left + 2, 2, f"{doc.width}x{doc.height} {use}", fg=theme.DIM)
    kind = topmost(state.brush)
    console.print(left + 2, 4, kind.glyph, fg=kind.colour)
    for y, line in enumerate(widgets.wrapped(state.brush, SIDEBAR_WIDTH - 5)[:3], 4):
        console.print(left + 4, y, line, fg=theme.TEXT)
    for index, action in enumerate(ACTIONS):
        button, key = _button((console.width, console.height), index), action.keys[0]
        key = SHORT.get(key) or (key if len(key) == 1 else key.replace("ctrl+", "^").title())
        if action.label == state.tool:
            widgets.fill(console, button, theme.SELECTED)
        console.print(button.x, button.y, f"{key:>4}", fg=theme.GOLD)
        console.print(button.x + 5, button.y, action.label, fg=theme.TEXT)


def draw_status(console: Console, state: EditorState, checker: Checker, warning: str) -> None:
    """Draw what is under the cursor, the map's faults, any message, and the tool's hints."""
    area = Rect(0, console.height - LOG_HEIGHT, console.width - SIDEBAR_WIDTH, LOG_HEIGHT)
    widgets.fill(console, area, theme.LOG)
    (x, y), faults = state.cursor, checker.faults
    fault = next((f for f in faults if (f.x, f.y) == state.cursor), faults[0] if faults else None)
    verdict = "No faults" if checker.checked is state.doc else "Checking…"
    if fault:
        verdict = f"Faults: {len(faults)}. At {fault.x},{fault.y}: {fault.cause}"
    lines = [
        (f"{x},{y}  {state.doc.glyphs[y, x]} = {state.doc.meaning_at(x, y)}", theme.TEXT),
        (verdict, theme.BAD if fault else theme.GOOD),
        (state.message or warning or OVERLAY_ABOUT.get(state.overlay, ""), theme.GOLD),
    ]
    for row, (text, colour) in enumerate(lines, area.y + 1):
        console.print(2, row, widgets.clipped(text, area.width - 3), fg=colour)
    widgets.hints(console, 2, console.height - 1, area.width - 2, _hints(state))


def _hints(state: EditorState) -> list[tuple[str, str]]:
    doing = {"cell": "paint", "fill": "fill", "paste": "paste"}.get(state.tool, "")
    if state.tool in TWO_POINT_TOOLS:
        doing = "finish" if state.anchor else "start"
    hints = [("Space/click", doing), ("Arrows", "move"), ("Right-click", "pick")]
    if state.tool in ("rectangle", "oval"):
        hints.insert(1, (state.tool[0], "make it hollow" if state.solid else "make it solid"))
    return hints
