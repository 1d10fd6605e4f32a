"""A map as the editor holds it, and its undo history."""

from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct, structs

from roguelike.base.geometry import Grid, Mask
from roguelike.maps.document import parse_document, parse_range
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, Choices
from roguelike.maps.legend_parser import legend_entry, parse_meaning
from roguelike.maps.reading import Glyphs, MapFile
from roguelike.storage.mods import players_content

OUTSIDE_ID = "outside"


class MapDocument(Struct, frozen=True, dict=True):
    """A map's cells, legend and header. Each edit makes a new one, and so does a preview."""

    width: int
    cells: bytes  # One UTF-32 glyph each.
    legend: dict[str, str]  # As written in the file. The default legend is implied.
    header: dict[str, str]

    @classmethod
    def of(cls, map_file: MapFile) -> "MapDocument":
        """What can be edited in a parsed map."""
        section = map_file.document.sections.get("legend")
        entries = (legend_entry(line.text) for line in (section.lines if section else []))
        legend = dict(filter(None, entries))
        header = {key: line.text for key, line in map_file.document.header.items()}
        return cls(map_file.glyphs.shape[1], map_file.glyphs.tobytes(), legend, header)

    @cached_property
    def glyphs(self) -> Glyphs:
        """The cells by [y, x], read-only."""
        return np.frombuffer(self.cells, "<U1").reshape(-1, self.width)

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.cells) // 4 // self.width

    @cached_property
    def grid(self) -> Grid:
        """Its size, for geometry."""
        return Grid(self.width, self.height)

    @cached_property
    def meanings(self) -> dict[str, str]:
        """What every glyph means, the default ones included."""
        return DEFAULT_LEGEND | self.legend | {OUTSIDE: OUTSIDE_ID}

    def blank(self) -> Mask:
        """A mask of no cells."""
        return np.zeros(self.glyphs.shape, np.bool_)

    def contains(self, x: int, y: int) -> bool:
        """Whether the point is on the map."""
        return 0 <= x < self.width and 0 <= y < self.height

    def meaning_at(self, x: int, y: int) -> str:
        """What a cell holds, as the legend writes it."""
        return self.meanings[self.glyphs[y, x]]

    def with_glyphs(self, glyphs: Glyphs, legend: dict[str, str] | None = None) -> "MapDocument":
        """A copy with other cells, and perhaps another legend."""
        legend = self.legend if legend is None else legend
        return MapDocument(glyphs.shape[1], glyphs.tobytes(), legend, self.header)

    def with_header(self, **values: str) -> "MapDocument":
        """A copy with these header lines. An empty value removes its line."""
        header = {key: value for key, value in (self.header | values).items() if value}
        return structs.replace(self, header=header)

    def same_as(self, other: "MapDocument") -> bool:
        """Whether they are one map. An unused legend entry that only one has doesn't count."""
        if (self.width, self.header, self.cells) != (other.width, other.header, other.cells):
            return False
        if self.legend == other.legend:
            return True
        glyphs = {*distinct(self.glyphs), *(self.legend.keys() & other.legend.keys())}
        return all(self.meanings[glyph] == other.meanings[glyph] for glyph in glyphs)

    def as_map(self, glyphs: Glyphs | None = None) -> MapFile:
        """The whole map, or a piece of it, as the game's own builder and checks take it."""
        legend = {glyph: choices_of(text) for glyph, text in self.meanings.items()}
        depths = self.header.get("depths")
        return MapFile(
            parse_document("", "the editor"),
            players_content(),
            self.glyphs if glyphs is None else glyphs,
            legend,
            dark=self.header.get("light", "").lower() == "dark",
            depths=parse_range(depths, "depths") if depths else None,
        )


@lru_cache(maxsize=4096)
def choices_of(meaning: str) -> Choices:
    """A meaning, parsed. Raises `ValueError` if it could not stand in a legend."""
    return parse_meaning(meaning, players_content())


def is_unmapped(meaning: str) -> bool:
    """Whether a meaning is only an importer's note of what the cell was."""
    return choices_of(meaning)[0][0].unmapped is not None


def distinct(glyphs: Glyphs) -> list[str]:
    """The different glyphs in an array, in order."""
    return [chr(code) for code in np.flatnonzero(np.bincount(glyphs.view("<u4").reshape(-1)))]


class UndoStep(Struct):
    """The change from one map to another. It keeps only the cells that differ."""

    width: int
    where: bytes | None  # The indexes of `cells`, or None if they are the whole map.
    cells: bytes
    legend: dict[str, str]
    header: dict[str, str]

    @classmethod
    def between(cls, start: MapDocument, end: MapDocument) -> "UndoStep":
        """The step that leads from `start` to `end`."""
        if start.glyphs.shape != end.glyphs.shape:
            return cls(end.width, None, end.cells, end.legend, end.header)
        where = np.flatnonzero(start.glyphs.view("<u4") != end.glyphs.view("<u4")).astype("<u4")
        cells = end.glyphs.take(where).tobytes()
        return cls(end.width, where.tobytes(), cells, end.legend, end.header)

    def applied_to(self, doc: MapDocument) -> MapDocument:
        """The map that this step leads to."""
        cells = self.cells
        if self.where is not None:
            codes = np.frombuffer(doc.cells, "<u4").copy()
            codes[np.frombuffer(self.where, "<u4")] = np.frombuffer(cells, "<u4")
            cells = codes.tobytes()
        return MapDocument(self.width, cells, self.legend, self.header)


class UndoHistory(Struct):
    """The current map, with undo and redo that have no limit."""

    doc: MapDocument
    past: list[UndoStep] = []
    future: list[UndoStep] = []

    def commit(self, doc: MapDocument) -> None:
        """Make this the current map, as one step, if it differs."""
        if not doc.same_as(self.doc):
            self.past.append(UndoStep.between(doc, self.doc))
            self.future.clear()
            self.doc = doc

    def undo(self) -> bool:
        """Go back a step. False if there is none."""
        return self._move(self.past, self.future)

    def redo(self) -> bool:
        """Go forward a step. False if there is none."""
        return self._move(self.future, self.past)

    def _move(self, source: list[UndoStep], destination: list[UndoStep]) -> bool:
        if not source:
            return False
        doc = source.pop().applied_to(self.doc)
        destination.append(UndoStep.between(doc, self.doc))
        self.doc = doc
        return True
