"""The lines under the map: what is at the cursor, the faults, any message, and the tool's hints."""

import re

from tcod.console import Console

from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH
from roguelike_editor import adventure
from roguelike_editor.checking import Checker
from roguelike_editor.state import TWO_POINT_TOOLS, EditorState

OVERLAY_ABOUT = {
    "sight": "Sight from the cursor",
    "light": "Light, as if the map were dark",
    "distance": "Steps from the cursor",
}


def draw_status(
    console: Console, state: EditorState, checker: Checker, mod_fault: str, remark: str
) -> None:
    """Draw them. The `remark` shows when there is no message."""
    area = Rect(0, console.height - LOG_HEIGHT, console.width - SIDEBAR_WIDTH, LOG_HEIGHT)
    widgets.fill(console, area, theme.LOG)
    (x, y), fault = state.cursor, _first_fault(state, checker)
    verdict = fault or ("No faults" if checker.checked is state.doc else "Checking…")
    remark = state.message or remark or OVERLAY_ABOUT.get(state.overlay) or _event_here(state)
    lines = [
        (f"{x},{y}  {state.doc.glyphs[y, x]} = {state.doc.meaning_at(x, y)}", theme.TEXT),
        (verdict, theme.BAD if fault else theme.GOOD),
        (remark, theme.GOLD),
        (mod_fault and f"A mod has faults (f): {_briefly(mod_fault)}", theme.BAD),
    ]
    for row, (text, colour) in enumerate(lines, area.y + 1):
        console.print(2, row, widgets.clipped(text, area.width - 3), fg=colour)
    widgets.offer_button(console, 2, area.y + 2, min(len(verdict), area.width - 3), "f")
    widgets.hints(console, 2, console.height - 1, area.width - 2, _hints(state))


def _briefly(faults: str) -> str:
    """The first, without the folder that would crowd out its cause."""
    return re.sub(r"^.*?[\\/](?=[^\\/]+:\d+:)", "", faults.splitlines()[0])


def _first_fault(state: EditorState, checker: Checker) -> str:
    cells, lines = checker.findings
    here = [fault for fault in cells if (fault.x, fault.y) == state.cursor]
    count = f"Faults: {len(cells) + len(lines)}."
    for x, y, cause, *_ in here[:1] or ([] if lines else cells[:1]):
        return f"{count} At {x},{y}: {cause}"
    for line, cause in lines[:1]:
        return f"{count} In the {line.source}, line {line.number}: {cause}"
    return ""


def _event_here(state: EditorState) -> str:
    numbers = (number for number, clause in state.doc.events.places if clause.covers(state.cursor))
    return next((state.doc.lines("events")[number - 1].strip() for number in numbers), "")


def _hints(state: EditorState) -> list[tuple[str, str]]:
    doing = {"cell": "paint", "fill": "fill", "paste": "paste"}.get(state.tool, "")
    if state.tool in TWO_POINT_TOOLS:
        doing = "finish" if state.anchor else "start"
    if state.tool == "pointer":
        doing = "link to this" if state.anchor else "properties"
    hints = [("Space/click", doing), ("Right-click", "pick"), ("x", "properties")]
    if state.tool == "pointer":
        hints[1:] = [("Drag", "link a lever to a gate"), hints[1]]
    if state.tool in ("rectangle", "oval"):
        hints.insert(1, (state.tool[0], "make it hollow" if state.solid else "make it solid"))
    if adventure.way_of(state.doc.meaning_at(*state.cursor)) and adventure.level_of(state.path):
        hints.insert(1, (">", "follow the stairs"))
    return hints
