"""The list of the map's faults, each of which leads to its cell or its line."""

from functools import partial
from typing import ClassVar

from roguelike.engine.lists import MenuEntry
from roguelike.engine.screens import Details
from roguelike.engine.state import Pop, Push, Replace, Transition
from roguelike.ui.app import App
from roguelike.ui.lists import ListScreen
from roguelike_editor.screens.texts import TextEditor
from roguelike_editor.state import editor_of, state_of


class Faults(ListScreen):
    """The faults of the open map, and then those of the mods."""

    width: ClassVar[int] = 78
    about_lines: ClassVar[int] = 3
    cells: list[tuple[int, int, str, int]]
    lines: list[tuple[str, int, str]] = []
    mods: list[str] = []

    @classmethod
    def of(cls, app: App) -> "Faults":
        """The list for the open map."""
        mods = editor_of(app).reload_mods(app).splitlines()
        cells, lines = editor_of(app).findings()
        at_lines = [(line.source, line.number, cause) for line, cause in lines]
        return cls([(f.x, f.y, f.cause, f.seed) for f in cells], at_lines, mods)

    def intro(self, app: App) -> str:
        return "Choose one to go to it." if self.entries(app) else "This map has none."

    def entries(self, app: App) -> list[MenuEntry]:
        rows = []
        for x, y, cause, seed in self.cells:
            note, go = f"seed {seed}" if seed > 1 else "", partial(_go_to, app, x, y)
            rows.append(MenuEntry(f"{x},{y}: {cause}", go, note=note, about=cause))
        for section, number, cause in self.lines:
            edit = partial(_edit, section, number)
            rows.append(MenuEntry(f"{section}, line {number}: {cause}", edit, about=cause))
        for fault in self.mods:
            rows.append(
                MenuEntry(fault, partial(Push, Details("A mod's fault", fault)), about=fault)
            )
        return rows


def _edit(section: str, number: int) -> Transition:
    return Replace(TextEditor(section, number - 1))


def _go_to(app: App, x: int, y: int) -> Transition:
    state = state_of(app)
    state.move_to((x, y))
    state.viewport.centre_on(state.cursor, app.size)
    return Pop()
