"""A map as the editor holds it. Every edit makes a new sheet, so a preview is just an edit."""

from functools import cached_property, lru_cache

import numpy as np
from msgspec import Struct, structs

from roguelike.maps.document import parse_document, parse_range
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, Choices, legend_entry, parse_meaning
from roguelike.maps.reading import Glyphs, MapFile
from roguelike.storage.mods import players_content

NOWHERE = "outside"


class Sheet(Struct, frozen=True, dict=True):
    width: int
    cells: bytes  # One UTF-32 glyph each.
    legend: dict[str, str]  # As written in the file. The default legend is implied.
    header: dict[str, str]

    @classmethod
    def of(cls, found: MapFile) -> "Sheet":
        section = found.document.sections.get("legend")
        entries = (
            filter(None, (legend_entry(line.text) for line in section.lines)) if section else ()
        )
        header = {key: line.text for key, line in found.document.header.items()}
        return cls(found.glyphs.shape[1], found.glyphs.tobytes(), dict(entries), header)

    @cached_property
    def glyphs(self) -> Glyphs:
        return np.frombuffer(self.cells, "<U1").reshape(-1, self.width)

    @property
    def height(self) -> int:
        return len(self.cells) // 4 // self.width

    @cached_property
    def meanings(self) -> dict[str, str]:
        return DEFAULT_LEGEND | self.legend | {OUTSIDE: NOWHERE}

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def meaning_at(self, x: int, y: int) -> str:
        return self.meanings[self.glyphs[y, x]]

    def with_glyphs(self, glyphs: Glyphs, legend: dict[str, str] | None = None) -> "Sheet":
        legend = self.legend if legend is None else legend
        return Sheet(glyphs.shape[1], glyphs.tobytes(), legend, self.header)

    def with_header(self, **values: str) -> "Sheet":
        """An empty value removes its line."""
        header = {key: value for key, value in (self.header | values).items() if value}
        return structs.replace(self, header=header)

    def same_as(self, other: "Sheet") -> bool:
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
