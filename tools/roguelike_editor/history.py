"""Undo and redo, without limit. A step keeps only the cells that it changed."""

import numpy as np
from msgspec import Struct

from roguelike_editor.sheet import Sheet


class Patch(Struct):
    width: int
    where: bytes | None  # The indexes of `cells`, or None if they are the whole map.
    cells: bytes
    legend: dict[str, str]
    header: dict[str, str]

    @classmethod
    def between(cls, start: Sheet, end: Sheet) -> "Patch":
        if start.glyphs.shape != end.glyphs.shape:
            return cls(end.width, None, end.cells, end.legend, end.header)
        where = np.flatnonzero(start.glyphs.view("<u4") != end.glyphs.view("<u4")).astype("<u4")
        cells = end.glyphs.take(where).tobytes()
        return cls(end.width, where.tobytes(), cells, end.legend, end.header)

    def applied_to(self, sheet: Sheet) -> Sheet:
        cells = self.cells
        if self.where is not None:
            codes = np.frombuffer(sheet.cells, "<u4").copy()
            codes[np.frombuffer(self.where, "<u4")] = np.frombuffer(cells, "<u4")
            cells = codes.tobytes()
        return Sheet(self.width, cells, self.legend, self.header)


class History(Struct):
    sheet: Sheet
    past: list[Patch] = []
    future: list[Patch] = []

    def commit(self, sheet: Sheet) -> None:
        if not sheet.same_as(self.sheet):
            self.past.append(Patch.between(sheet, self.sheet))
            self.future.clear()
            self.sheet = sheet

    def undo(self) -> bool:
        return self._move(self.past, self.future)

    def redo(self) -> bool:
        return self._move(self.future, self.past)

    def _move(self, source: list[Patch], destination: list[Patch]) -> bool:
        if not source:
            return False
        sheet = source.pop().applied_to(self.sheet)
        destination.append(Patch.between(sheet, self.sheet))
        self.sheet = sheet
        return True
