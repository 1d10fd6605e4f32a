"""The sidebar of buttons, and the status lines under the map."""

from pathlib import Path

from tcod.console import Console

from roguelike.ui import theme, widgets
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH, Rect
from roguelike_editor.actions import ACTIONS, Action
from roguelike_editor.brushes import topmost
from roguelike_editor.checker import Checker
from roguelike_editor.desk import TWO_POINT_TOOLS, Desk

TOP = 8
BUTTON_WIDTH = 15
SHORT = {"escape": "Esc", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn"}
OVERLAY_ABOUT = {
    "sight": "Sight from the cursor",
    "light": "Light, as if the map were dark",
    "distance": "Steps from the cursor",
}


def button_at(size: tuple[int, int], x: int, y: int) -> Action | None:
    return next((a for i, a in enumerate(ACTIONS) if _button(size, i).contains(x, y)), None)


def _button(size: tuple[int, int], index: int) -> Rect:
    row, column = divmod(index, 2)
    return Rect(size[0] - SIDEBAR_WIDTH + 1 + column * BUTTON_WIDTH, TOP + row, BUTTON_WIDTH, 1)


def draw_sidebar(console: Console, desk: Desk) -> None:
    left, sheet = console.width - SIDEBAR_WIDTH, desk.sheet
    widgets.fill(console, Rect(left, 0, SIDEBAR_WIDTH, console.height), theme.SIDEBAR)
    name = widgets.clipped(Path(desk.path).name or "Untitled", SIDEBAR_WIDTH - 6)
    console.print(left + 2, 1, name + (" *" if desk.unsaved else ""), fg=theme.GOLD)
    use = f"vault, depths {sheet.header['depths']}" if "depths" in sheet.header else "level"
    console.print(left + 2, 2, f"{sheet.width}x{sheet.height} {use}", fg=theme.DIM)
    kind = topmost(desk.brush)
    console.print(left + 2, 4, kind.glyph, fg=kind.colour)
    for y, line in enumerate(widgets.wrapped(desk.brush, SIDEBAR_WIDTH - 5)[:3], 4):
        console.print(left + 4, y, line, fg=theme.TEXT)
    for index, action in enumerate(ACTIONS):
        button, key = _button((console.width, console.height), index), action.keys[0]
        key = SHORT.get(key) or (key if len(key) == 1 else key.replace("ctrl+", "^").title())
        if action.label == desk.tool:
            widgets.fill(console, button, theme.SELECTED)
        console.print(button.x, button.y, f"{key:>4}", fg=theme.GOLD)
        console.print(button.x + 5, button.y, action.label, fg=theme.TEXT)


def draw_status(console: Console, desk: Desk, checker: Checker, warning: str) -> None:
    area = Rect(0, console.height - LOG_HEIGHT, console.width - SIDEBAR_WIDTH, LOG_HEIGHT)
    widgets.fill(console, area, theme.LOG)
    (x, y), faults = desk.cursor, checker.faults
    fault = next((f for f in faults if (f.x, f.y) == desk.cursor), faults[0] if faults else None)
    verdict = "No faults" if checker.checked is desk.sheet else "Checking…"
    if fault:
        verdict = f"Faults: {len(faults)}. At {fault.x},{fault.y}: {fault.cause}"
    lines = [
        (f"{x},{y}  {desk.sheet.glyphs[y, x]} = {desk.sheet.meaning_at(x, y)}", theme.TEXT),
        (verdict, theme.BAD if fault else theme.GOOD),
        (desk.message or warning or OVERLAY_ABOUT.get(desk.overlay, ""), theme.GOLD),
    ]
    for row, (text, colour) in enumerate(lines, area.y + 1):
        console.print(2, row, widgets.clipped(text, area.width - 3), fg=colour)
    widgets.hints(console, 2, console.height - 1, area.width - 2, _hints(desk))


def _hints(desk: Desk) -> list[tuple[str, str]]:
    doing = {"cell": "paint", "fill": "fill", "paste": "paste"}.get(desk.tool, "")
    if desk.tool in TWO_POINT_TOOLS:
        doing = "finish" if desk.anchor else "start"
    hints = [("Space/click", doing), ("Arrows", "move"), ("Right-click", "pick")]
    if desk.tool in ("rectangle", "oval"):
        hints.insert(1, (desk.tool[0], "make it hollow" if desk.solid else "make it solid"))
    return hints
