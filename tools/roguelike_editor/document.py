"""A map as the editor holds it, and its undo history."""

from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct, structs

from roguelike.maps.document import parse_document, parse_range
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, Choices
from roguelike.maps.legend_parser import legend_entry, parse_meaning
from roguelike.maps.reading import Glyphs, MapFile
from roguelike.storage.mods import players_content

OUTSIDE_MEANING = "outside"


class MapDocument(Struct, frozen=True, dict=True):
    width: int
    cells: bytes  # One UTF-32 glyph each.
    legend: dict[str, str]  # As written in the file. The default legend is implied.
    header: dict[str, str]

    @classmethod
    def of(cls, map_file: MapFile) -> "MapDocument":
        section = map_file.document.sections.get("legend")
        entries = (
            filter(None, (legend_entry(line.text) for line in section.lines)) if section else ()
        )
        header = {key: line.text for key, line in map_file.document.header.items()}
        return cls(map_file.glyphs.shape[1], map_file.glyphs.tobytes(), dict(entries), header)

    @cached_property
    def glyphs(self) -> Glyphs:
        return np.frombuffer(self.cells, "<U1").reshape(-1, self.width)

    @property
    def height(self) -> int:
        return len(self.cells) // 4 // self.width

    @cached_property
    def meanings(self) -> dict[str, str]:
        return DEFAULT_LEGEND | self.legend | {OUTSIDE: OUTSIDE_MEANING}

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def meaning_at(self, x: int, y: int) -> str:
        return self.meanings[self.glyphs[y, x]]

    def with_glyphs(self, glyphs: Glyphs, legend: dict[str, str] | None = None) -> "MapDocument":
        legend = self.legend if legend is None else legend
        return MapDocument(glyphs.shape[1], glyphs.tobytes(), legend, self.header)

    def with_header(self, **values: str) -> "MapDocument":
        """An empty value removes its line."""
        header = {key: value for key, value in (self.header | values).items() if value}
        return structs.replace(self, header=header)

    def same_as(self, other: "MapDocument") -> bool:
        """A legend entry that only one of them has doesn't count, unless it is in use."""
        if (self.width, self.header, self.cells) != (other.width, other.header, other.cells):
            return False
        if self.legend == other.legend:
            return True
        glyphs = {*distinct(self.glyphs), *(self.legend.keys() & other.legend.keys())}
        return all(self.meanings[glyph] == other.meanings[glyph] for glyph in glyphs)

    def as_map(self, glyphs: Glyphs | None = None) -> MapFile:
        """For the game's own builder and checks: the whole sheet, or a piece of it."""
        legend = {glyph: choices_of(text) for glyph, text in self.meanings.items()}
        return MapFile(
            parse_document("", "the editor"),
            players_content(),
            self.glyphs if glyphs is None else glyphs,
            legend,
            dark=self.header.get("light", "").lower() == "dark",
            depths=parse_range(self.header["depths"], "depths")
            if "depths" in self.header
            else None,
        )


@lru_cache(maxsize=4096)
def choices_of(meaning: str) -> Choices:
    """Raises `ValueError` if it could not stand in a legend."""
    return parse_meaning(meaning, players_content())


def is_unmapped(meaning: str) -> bool:
    return choices_of(meaning)[0][0].unmapped is not None


def distinct(glyphs: Glyphs) -> list[str]:
    return [chr(code) for code in np.flatnonzero(np.bincount(glyphs.view("<u4").reshape(-1)))]


class UndoStep(Struct):
    width: int
    where: bytes | None  # The indexes of `cells`, or None if they are the whole map.
    cells: bytes
    legend: dict[str, str]
    header: dict[str, str]

    @classmethod
    def between(cls, start: MapDocument, end: MapDocument) -> "UndoStep":
        if start.glyphs.shape != end.glyphs.shape:
            return cls(end.width, None, end.cells, end.legend, end.header)
        where = np.flatnonzero(start.glyphs.view("<u4") != end.glyphs.view("<u4")).astype("<u4")
        cells = end.glyphs.take(where).tobytes()
        return cls(end.width, where.tobytes(), cells, end.legend, end.header)

    def applied_to(self, doc: MapDocument) -> MapDocument:
        cells = self.cells
        if self.where is not None:
            codes = np.frombuffer(doc.cells, "<u4").copy()
            codes[np.frombuffer(self.where, "<u4")] = np.frombuffer(cells, "<u4")
            cells = codes.tobytes()
        return MapDocument(self.width, cells, self.legend, self.header)


class UndoHistory(Struct):
    doc: MapDocument
    past: list[UndoStep] = []
    future: list[UndoStep] = []

    def commit(self, doc: MapDocument) -> None:
        if not doc.same_as(self.doc):
            self.past.append(UndoStep.between(doc, self.doc))
            self.future.clear()
            self.doc = doc

    def undo(self) -> bool:
        return self._move(self.past, self.future)

    def redo(self) -> bool:
        return self._move(self.future, self.past)

    def _move(self, source: list[UndoStep], destination: list[UndoStep]) -> bool:
        if not source:
            return False
        doc = source.pop().applied_to(self.doc)
        destination.append(UndoStep.between(doc, self.doc))
        self.doc = doc
        return True
