"""Two lists that lead to places on the map: its legend, and its faults."""

from functools import partial
from typing import ClassVar

from roguelike.engine.state import Pop, Push, Transition
from roguelike.ui.app import App
from roguelike.ui.frames.lists import Entry, ListScreen
from roguelike_editor.brushes import topmost
from roguelike_editor.desk import desk_of, editor_of
from roguelike_editor.screens.palette import Palette
from roguelike_editor.sheet import NOWHERE, distinct, is_unmapped


class Legend(ListScreen):
    width: ClassVar[int] = 70

    def intro(self, app: App) -> str:
        return "Choose a glyph to change what it means, everywhere on the map."

    def entries(self, app: App) -> list[Entry]:
        sheet, rows = desk_of(app).sheet, []
        for glyph in distinct(sheet.glyphs):
            meaning = sheet.meanings[glyph]
            if meaning != NOWHERE:
                unmapped = is_unmapped(meaning)
                redefine = partial(Push, Palette(glyph=glyph, typed="" if unmapped else meaning))
                mark = (glyph, topmost(meaning).colour)
                rows.append(Entry(f"= {meaning}", redefine, note="to do" * unmapped, glyph=mark))
        return sorted(rows, key=lambda row: not row.note)


class Faults(ListScreen):
    width: ClassVar[int] = 78
    faults: list[tuple[int, int, str, int]]

    @classmethod
    def of(cls, app: App) -> "Faults":
        return cls([(f.x, f.y, f.cause, f.seed) for f in editor_of(app).faults()])

    def intro(self, app: App) -> str:
        return "Choose one to go to it." if self.faults else "This map has none."

    def entries(self, app: App) -> list[Entry]:
        return [
            Entry(f"{x},{y}: {cause}", partial(_go_to, app, x, y), note=f"seed {seed}" * (seed > 1))
            for x, y, cause, seed in self.faults
        ]


def _go_to(app: App, x: int, y: int) -> Transition:
    desk = desk_of(app)
    desk.move_to((x, y))
    desk.viewport.centre_on(desk.cursor, app.size)
    return Pop()
