"""The one reader for levels, vaults and scenarios."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import AUTOCORRECTIONS, Faults, InputError, unknown
from roguelike.base.files import has_suffix, read_text
from roguelike.base.rng import Stream
from roguelike.base.text import printable
from roguelike.content.catalogue import Content
from roguelike.content.challenges import Challenge
from roguelike.content.omens import Omen
from roguelike.content.regions import Region
from roguelike.content.side_levels import SideLevel
from roguelike.maps.document import (
    MAX_SIDE,
    TEXT_SECTIONS,
    Document,
    Section,
    SourceLine,
    parse_document,
    parse_number,
    parse_range,
)
from roguelike.maps.events import parse_events
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, Contents, Legend
from roguelike.maps.legend_parser import parse_legend
from roguelike.model.terrain import Kinds, paint, solid
from roguelike.model.wiring import EventLine

Glyphs: TypeAlias = NDArray[np.str_]


@dataclass
class MapFile:
    """A parsed level, vault or scenario, with its random choices not yet made."""

    document: Document
    content: Content
    glyphs: Glyphs  # Empty if the file has no map.
    legend: Legend
    dark: bool
    depths: range | None = None
    weight: int = 1
    region: Region | None = None  # The only one in which a vault is found.
    instead_of: str = ""  # The arena whose place a seed may give it.
    omen: Omen | None = None
    omen_below: Omen | None = None
    rung: int = 0
    challenge: Challenge | None = None  # If it asks for that rule without those below it.
    side: SideLevel | None = None  # Where its side door leads.
    events: tuple[EventLine, ...] = ()

    @property
    def title(self) -> str:
        """The header's title, fit to show."""
        line = self.document.header.get("title")
        return printable(line.text[:80]) if line else "Uncharted"

    @property
    def unmapped(self) -> dict[str, str]:
        """What each glyph that was imported without a meaning used to be, the commonest first."""
        glyphs = (glyph for glyph, _ in self.counts.most_common())
        return {g: what for g in glyphs if (what := self.legend[g][0][0].unmapped) is not None}

    @property
    def possible_contents(self) -> list[Contents]:
        """Every choice of every glyph on the map."""
        return [contents for glyph in self.counts for contents, _ in self.legend[glyph]]

    @property
    def is_person(self) -> bool:
        """Whether it is one actor and no more, to be put on generated levels."""
        is_somebody = all(c.actor and not c.has_hero for c in self.possible_contents)
        return self.depths is not None and self.glyphs.size == 1 and is_somebody

    @property
    def has_choices(self) -> bool:
        """Whether it can come out in more than one way."""
        return any(len(self.legend[glyph]) > 1 for glyph in self.counts)

    def row(self, y: int) -> SourceLine:
        """The file's line for a row of the map."""
        return self.document.sections["map"].lines[y]

    def require_map(self) -> None:
        """Raise InputError if the file has no map, as a scenario need not."""
        if not self.glyphs.size:
            if line := self.document.header.get("map"):
                raise line.error("only a scenario that is being run can take its map from a file")
            source = self.document.source
            raise InputError(f"{source}:1: there is no map; draw one under '-- map --'")

    def roll(self, rng: Stream) -> tuple[Kinds, list[tuple[int, int, Contents]]]:
        """Make the random choices. Returns the layers, and each `x, y` that holds more."""
        content, floor = self.content, self.content.terrain["floor"]
        layers = solid(content, self.glyphs.shape, floor)
        flat, codes = layers.reshape(3, -1), self.glyphs.ravel().view(np.uint32)
        placed: dict[int, Contents] = {}
        for glyph in sorted(self.counts):
            choices, cells = self.legend[glyph], (codes == ord(glyph)).nonzero()[0]
            picks = rng.picks([weight for _, weight in choices], len(cells))
            for number, (contents, _) in enumerate(choices):
                chosen = cells[picks == number] if len(choices) > 1 else cells
                for kind in contents.layers:
                    paint(content, flat, chosen, kind, floor)
                if not contents.is_plain:
                    placed |= dict.fromkeys(chosen.tolist(), contents)
        width = self.glyphs.shape[1]
        return layers, [(cell % width, cell // width, placed[cell]) for cell in sorted(placed)]

    @cached_property
    def counts(self) -> Counter[str]:
        """How many cells each glyph has."""
        return Counter(self.glyphs.tobytes().decode("utf-32-le"))


def read_map(path: Path, content: Content) -> MapFile:
    """Read a level, a vault or a scenario. Raises InputError."""
    return parse_map(read_text(path), str(path), content, is_plain_text(path))


def is_plain_text(path: Path) -> bool:
    """Whether it is a .txt by intent. A bare grid there is another tool's, and has blank rows."""
    is_ours = has_suffix(path, ".map") or has_suffix(path, ".scenario")
    return path.suffix.lower() == ".txt" and not is_ours


def parse_map(text: str, source: str, content: Content, blank_rows: bool = False) -> MapFile:
    """Parse a map. With `blank_rows`, a blank line in a bare grid is a row, and not skipped."""
    return interpret(parse_document(text, source), content, blank_rows)


def interpret(document: Document, content: Content, blank_rows: bool = False) -> MapFile:
    """Give a file's header and sections their meaning. Raises InputError, with every fault."""
    faults = Faults()
    legend = parse_legend(document.sections.get("legend"), content, faults)
    with faults.noting():  # Without its sections and the grid's size, nothing more can be judged.
        glyphs = _read_grids(document, legend, blank_rows, faults)
        map_file = MapFile(document, content, glyphs, legend, dark=False)
        _read_header(map_file, faults)
        if written := document.sections.get("events"):
            size = glyphs.shape[1], glyphs.shape[0]
            map_file.events, unusable = parse_events(written.lines, content, legend, size)
            faults.add(*map(str, unusable))
        _check_one_hero(map_file)
    faults.raise_any()
    return map_file


def _read_grids(document: Document, legend: Legend, blank_rows: bool, faults: Faults) -> Glyphs:
    """Drop the comments from every grid, and return the map's."""
    _check_section_names(document)
    for name, section in document.sections.items():
        if name not in TEXT_SECTIONS:
            section.drop_comments(set(legend))
    grid = document.sections.get("map", Section(SourceLine(document.source, 1, "")))
    if blank_rows and not grid.marker.text:
        grid.restore_blank_rows()
    glyphs = _padded(grid.rows())
    with faults.noting():
        _check_glyphs(grid.rows(), legend)
    if blanks := [glyph for glyph, choices in legend.items() if choices[0][0].outside]:
        glyphs = np.where(np.isin(glyphs, blanks), OUTSIDE, glyphs)
    return glyphs


def _read_header(map_file: MapFile, faults: Faults) -> None:
    with faults.noting():
        map_file.dark = map_file.document.choice("light", "lit", "dark") == "dark"
    for key, line in map_file.document.header.items():
        try:
            if key == "depths":
                map_file.depths = parse_range(line.text, "depths")
            elif key == "region":
                map_file.region = map_file.content.find(Region, line.text)
            elif key == "instead_of":
                if line.text not in map_file.content.vault_files:
                    raise ValueError(unknown("vault", line.text, map_file.content.vault_files))
                map_file.instead_of = line.text
            elif key == "omen":
                map_file.omen = map_file.content.find(Omen, line.text)
            elif key == "foretells":
                map_file.omen_below = map_file.content.find(Omen, line.text)
            elif key == "challenge":
                only = map_file.challenge = map_file.content.challenges.get(line.text.lower())
                map_file.rung = only.rung if only else map_file.content.rung_called(line.text)
            elif key == "side":
                map_file.side = map_file.content.find(SideLevel, line.text)
            elif key == "weight":
                map_file.weight = parse_number(line.text, "weight")
        except ValueError as error:
            faults.add(str(line.error(error)))


def parse_grid(section: Section, valid: Collection[str]) -> Glyphs:
    """The rows of a section whose comments have been dropped, padded to one width."""
    glyphs = _padded(section.rows())
    _check_glyphs(section.rows(), valid)
    return glyphs


def _padded(rows: list[SourceLine]) -> Glyphs:
    for y, row in enumerate(rows):
        if y >= MAX_SIDE or len(row.text) > MAX_SIDE:
            raise row.error(f"the map is over the limit of {MAX_SIDE}x{MAX_SIDE} cells")
    width = max((len(row.text) for row in rows), default=0)
    text = "".join(row.text.ljust(width, OUTSIDE) for row in rows)
    return np.frombuffer(text.encode("utf-32-le"), "<U1").reshape(len(rows), width)


def _check_glyphs(rows: list[SourceLine], valid: Collection[str]) -> None:
    """Report each row's first unknown glyph. Only that, as the row may be a stray line of words."""
    settled, faults = set(valid), Faults()
    for y, row in enumerate(rows):
        if not settled.issuperset(row.text):
            x, glyph = next((x, g) for x, g in enumerate(row.text) if g not in settled)
            faults.add(str(row.error(_unknown_glyph(glyph, x, y, valid))))
            settled.add(glyph)
    faults.raise_any()


def _unknown_glyph(glyph: str, x: int, y: int, valid: Collection[str]) -> str:
    if glyph == "\t":
        return f"a tab at {x},{y} could stand for any number of cells; use spaces"
    if glyph in AUTOCORRECTIONS:
        return f"unknown glyph {glyph!r} at {x},{y}"
    own = [known for known in valid if known not in DEFAULT_LEGEND]
    nearest = min(own or ["."], key=lambda g: (g != glyph.swapcase(), abs(ord(g) - ord(glyph))))
    return f"unknown glyph {glyph!r} at {x},{y}; did you mean {nearest!r}? Or add it to the legend"


def _check_section_names(document: Document) -> None:
    """Any other section is a grid for the script to name, so one it never names is a slip."""
    script = document.sections.get("script")
    lines, known = script.lines if script else [], ("map", *TEXT_SECTIONS)
    mentioned = {word for line in lines for word in line.text.lower().split()}
    for name, section in document.sections.items():
        if name not in known and name not in mentioned and get_close_matches(name, known):
            raise section.marker.error(unknown("section", name, known))


def _check_one_hero(map_file: MapFile) -> None:
    glyphs = [g for g, choices in map_file.legend.items() if any(c.has_hero for c, _ in choices)]
    rows = np.nonzero(np.isin(map_file.glyphs, glyphs))[0]
    if len(rows) > 1:
        raise map_file.row(rows[1]).error("this is a second hero; a map may have only one")
