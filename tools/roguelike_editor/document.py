"""A map as the editor holds it, and its undo history."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs

from roguelike.base.geometry import Grid, Mask
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.maps.document import Document, parse_range
from roguelike.maps.events import LineFault, ParsedLines, parse_events
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.reading import Glyphs, MapFile
from roguelike.model.wiring import Clause, EventLine
from roguelike_editor.meanings import OUTSIDE_ID, choices_of
from roguelike_editor.mods import loaded_content
from roguelike_editor.sections import Lines, numbered, texts_of, trimmed


class Events(NamedTuple):
    """A map's events, numbered from the first line of their section."""

    lines: tuple[EventLine, ...]
    faults: list[LineFault]
    places: list[tuple[int, Clause]]  # Each clause that names a cell, with its line's number.


class MapDocument(Struct, frozen=True, dict=True):
    """A map's cells, legend, header and texts. Each edit makes a new one, and so does a preview."""

    width: int
    cells: bytes  # One UTF-32 glyph each.
    legend: dict[str, str]  # As written in the file. The default legend is implied.
    header: dict[str, str]
    texts: dict[str, Lines] = {}  # By section. One that is not here is as the file has it.

    @classmethod
    def of(cls, map_file: MapFile) -> "MapDocument":
        """What can be edited in a parsed map."""
        section = map_file.document.sections.get("legend")
        entries = (legend_entry(line.text) for line in (section.lines if section else []))
        legend = dict(filter(None, entries))
        header = {key: line.text for key, line in map_file.document.header.items()}
        glyphs, texts = map_file.glyphs, texts_of(map_file.document)
        return cls(glyphs.shape[1], glyphs.tobytes(), legend, header, texts)

    def check(self) -> None:
        """Raise ValueError unless its parts fit together, which those read from a file may not."""
        glyphs = self.cells.decode("utf-32-le")
        if not 0 < self.width <= len(glyphs) or len(glyphs) % self.width:
            raise ValueError("the map has the wrong shape")
        if strays := set(glyphs) - self.meanings.keys():
            raise ValueError(f"{min(strays)!r} is not in the legend")
        if any(len(glyph) != 1 for glyph in self.legend):
            raise ValueError("a glyph of the legend is not one character")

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

    @property
    def events(self) -> Events:
        """Its events, and the faults of the lines that are none."""
        meanings, size = tuple(self.meanings.items()), (self.width, self.height)
        return _events(loaded_content(), self.lines("events"), meanings, size)

    def lines(self, section: str) -> Lines:
        """The lines of the events or the script."""
        return self.texts.get(section, ())

    def with_lines(self, section: str, lines: Lines) -> "MapDocument":
        """A copy with other events or another script."""
        return structs.replace(self, texts=self.texts | {section: trimmed(lines)})

    def blank(self) -> Mask:
        """A mask of no cells."""
        return np.zeros(self.glyphs.shape, np.bool_)

    def contains(self, x: int, y: int) -> bool:
        """Whether the point is on the map."""
        return 0 <= x < self.width and 0 <= y < self.height

    def first_cell(self, *glyphs: str) -> tuple[int, int] | None:
        """Where one of these glyphs first is, if any is on the map."""
        where = np.isin(self.glyphs.view("<u4"), [*map(ord, glyphs)])
        y, x = divmod(int(where.argmax()), self.width)
        return (x, y) if where[y, x] else None

    def meaning_at(self, x: int, y: int) -> str:
        """What a cell holds, as the legend writes it."""
        return self.meanings[self.glyphs[y, x]]

    def with_glyphs(self, glyphs: Glyphs, legend: dict[str, str] | None = None) -> "MapDocument":
        """A copy with other cells, and perhaps another legend."""
        legend = self.legend if legend is None else legend
        return MapDocument(glyphs.shape[1], glyphs.tobytes(), legend, self.header, self.texts)

    def with_header(self, **values: str) -> "MapDocument":
        """A copy with these header lines. An empty value removes its line."""
        header = {key: value for key, value in (self.header | values).items() if value}
        return structs.replace(self, header=header)

    def same_as(self, other: "MapDocument") -> bool:
        """Whether they are one map. An unused legend entry that only one has doesn't count."""
        if (self.width, self.header, self.cells) != (other.width, other.header, other.cells):
            return False
        if self.texts != other.texts:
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
            self._document() if glyphs is None else Document("the editor", {}, {}, ""),
            loaded_content(),
            self.glyphs if glyphs is None else glyphs,
            legend,
            dark=self.header.get("light", "").lower() == "dark",
            depths=parse_range(depths, "depths") if depths else None,
            events=self.events.lines if glyphs is None else (),
        )

    def _document(self) -> Document:
        legend = tuple(f"{glyph} = {meaning}" for glyph, meaning in self.legend.items())
        texts = self.texts | {"legend": legend}
        sections = {name: numbered(name, lines) for name, lines in texts.items()}
        return Document("the editor", {}, sections, "")


@content_cache(maxsize=8)
def _events(
    content: Content, lines: Lines, meanings: tuple[tuple[str, str], ...], size: tuple[int, int]
) -> Events:
    legend = {glyph: choices_of(text) for glyph, text in meanings}
    parsed = _parsed_lines(meanings, size, content)
    events, faults = parse_events(numbered("events", lines).lines, content, legend, size, parsed)
    return Events(events, faults, [(n, c) for e in events for n, c in e.clauses if c.point])


@lru_cache(maxsize=1)
def _parsed_lines(*surroundings: object) -> ParsedLines:
    """Where lines are kept once they are read, until anything that they could name changes."""
    return {}


def distinct(glyphs: Glyphs) -> list[str]:
    """The different glyphs in an array, in order."""
    return [chr(code) for code in np.flatnonzero(np.bincount(glyphs.view("<u4").reshape(-1)))]


class UndoStep(Struct):
    """The change from one map to another. It keeps only the cells and texts that differ."""

    width: int
    where: bytes | None  # The indexes of `cells`, or None if they are the whole map.
    cells: bytes
    legend: dict[str, str]
    header: dict[str, str]
    texts: dict[str, Lines] = {}

    @classmethod
    def between(cls, start: MapDocument, end: MapDocument) -> "UndoStep":
        """The step that leads from `start` to `end`."""
        texts = {name: text for name, text in end.texts.items() if text != start.lines(name)}
        if start.glyphs.shape != end.glyphs.shape:
            return cls(end.width, None, end.cells, end.legend, end.header, texts)
        where = np.flatnonzero(start.glyphs.view("<u4") != end.glyphs.view("<u4")).astype("<u4")
        cells = end.glyphs.take(where).tobytes()
        return cls(end.width, where.tobytes(), cells, end.legend, end.header, texts)

    def applied_to(self, doc: MapDocument) -> MapDocument:
        """The map that this step leads to."""
        cells = self.cells
        if self.where is not None:
            codes = np.frombuffer(doc.cells, "<u4").copy()
            codes[np.frombuffer(self.where, "<u4")] = np.frombuffer(cells, "<u4")
            cells = codes.tobytes()
        return MapDocument(self.width, cells, self.legend, self.header, doc.texts | self.texts)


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
