"""A map's or a scenario's text as a header and sections of numbered lines."""

import io
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from roguelike.base.errors import InputError, autocorrect_hint, fence_hint, unknown

HEADER_KEYS = (
    "title",
    "light",
    "depths",
    "weight",
    "region",
    "instead_of",
    "by",
    "if",
    "met",
    "seeds",
    "orientations",
    "start",
    "items",
    "map",
    "gloom",
    "feats",
    "people",
    "omen",
    "challenge",
    "foretells",
    "side",
)
# Without spaces a short name could as well be a row of a grid, such as --g--.
MARKER = re.compile(r"--(?:\s+(\w[\w.-]*)\s*|([A-Za-z]\w\w+)\s*)--")
SMART_DASH = re.compile(r"-?[–—]-?")
DASH_IN_LEGEND = re.compile(r"[–—][ \t]*=")
PROSE = re.compile(r"\s*#\s(?=.*[A-Za-z]{2})[^#]*")
WORDY = re.compile(r"\s*#(?=.*[A-Za-z]{2})(?=.*\S \S).*[^#]")
TEXT_SECTIONS = ("legend", "events", "script", "snapshot")  # Any other is a grid.
MAX_NUMBER = 10**9
MAX_SIDE = 1024


class SourceLine(NamedTuple):
    """A line of a file, which knows where it came from."""

    source: str
    number: int
    text: str

    def error(self, cause: object) -> InputError:
        """An error at this line. A cause quotes the word at fault, so it shows any autocorrect."""
        hint = autocorrect_hint(str(cause)) or fence_hint(self.text)
        return InputError(f"{self.source}:{self.number}: {cause}{hint}")


@dataclass
class Section:
    """A marker, such as `-- map --`, and the lines under it."""

    marker: SourceLine
    lines: list[SourceLine] = field(default_factory=list)  # Blank ones are left out.

    @property
    def indent(self) -> str:
        """The spaces before the marker."""
        return self.marker.text[: -len(self.marker.text.lstrip())]

    def statements(self) -> list[SourceLine]:
        """The lines of a section that is no grid: stripped, and without comments."""
        return [
            line if text == line.text else SourceLine(line.source, line.number, text)
            for line in self.lines
            if not (text := line.text.lstrip()).startswith("#")
        ]

    def drop_comments(self, glyphs: set[str]) -> None:
        """Drop from both ends of a grid each '#' line with words that `glyphs` lack."""
        for _ in range(2):
            comments = 0
            for count, line in enumerate(self.lines, start=1):
                if WORDY.fullmatch(line.text) and not glyphs.issuperset(line.text):
                    comments = count
                elif line.text.strip() != "#":
                    break
            self.lines = self.lines[comments:][::-1]

    def restore_blank_rows(self) -> None:
        """Put back the blank lines inside a grid, up to one row past the limit."""
        if by_number := {line.number: line for line in self.lines}:
            numbers = range(min(by_number), max(by_number) + 1)[: MAX_SIDE + 1]
            self.lines = [by_number.get(n, SourceLine(self.marker.source, n, "")) for n in numbers]

    def rows(self) -> list[SourceLine]:
        """The lines of a grid. An indent that they share with the marker is no part of it."""
        indent = self.indent
        if indent and all(line.text.startswith(indent) for line in self.lines):
            return [line._replace(text=line.text[len(indent) :]) for line in self.lines]
        return self.lines


@dataclass
class Document:
    """A file's header and sections, before they are given any meaning."""

    source: str
    header: dict[str, SourceLine]  # Each line's text is just its value.
    sections: dict[str, Section]
    text: str

    def choice(self, key: str, *values: str) -> str:
        """The header's value, which must be one of `values`. The first is the default."""
        line = self.header.get(key)
        if line and line.text.lower() not in values:
            raise line.error(unknown(f"value for {key}:", line.text.lower(), values))
        return line.text.lower() if line else values[0]


def split_lines(text: str) -> list[str]:
    """The lines with their endings. Unlike `str.splitlines`, it counts them as editors do."""
    return io.StringIO(text, newline="").readlines()


def parse_document(text: str, source: str) -> Document:
    """Split a file into its header and sections. A bare grid is all `map`. Raises InputError."""
    top = current = Section(SourceLine(source, 1, ""))
    sections: dict[str, Section] = {}
    in_grid = "--" not in text
    has_smart_dashes = ("–" in text or "—" in text) and not DASH_IN_LEGEND.search(text)
    for number, raw in enumerate(map(str.rstrip, split_lines(text)), start=1):
        if not raw:
            continue
        line = SourceLine(source, number, raw)
        if has_smart_dashes and SMART_DASH.search(raw):
            _check_not_marker(line)
        if raw.endswith("--") and (marker := MARKER.fullmatch(raw.lstrip())):
            name = (marker[1] or marker[2]).lower()
            if name in sections:
                first = sections[name].marker.number
                raise line.error(f"there is already a section {name!r}, at line {first}")
            current = sections[name] = Section(line)
            in_grid = name not in TEXT_SECTIONS
        else:
            current.lines.append(line)
            # Spares reading millions of rows. The exact check comes once comments are gone.
            if in_grid and len(current.lines) > 2 * MAX_SIDE:
                cause = f"the map is over the limit of {MAX_SIDE}x{MAX_SIDE} cells"
                raise current.lines[MAX_SIDE].error(cause)
    header = _parse_header(top) if sections else {}
    sections = sections or {"map": top}
    for name, section in sections.items():
        if name not in TEXT_SECTIONS:
            section.lines = _uncommented(_uncommented(section.lines)[::-1])[::-1]
    return Document(source, header, sections, text)


def _check_not_marker(line: SourceLine) -> None:
    if MARKER.fullmatch(meant := SMART_DASH.sub("--", line.text.lstrip())):
        raise line.error(f"expected the marker {meant!r}, not {line.text.lstrip()!r}")


def _uncommented(lines: list[SourceLine]) -> list[SourceLine]:
    """A grid's lines, less the comments at its front.

    A row may start with '#' too, so a comment must read as words, and a blank line set it apart.
    """
    start = 0
    for index, line in enumerate(lines, start=1):
        if not PROSE.fullmatch(line.text):
            break
        if index == len(lines) or abs(lines[index].number - line.number) > 1:
            start = index
    return lines[start:]


def _parse_header(top: Section) -> dict[str, SourceLine]:
    header: dict[str, SourceLine] = {}
    for line in top.statements():
        key, colon, value = line.text.partition(":")
        key = key.strip().lower()
        if not colon:
            raise line.error("expected 'key: value', a comment, or a marker such as '-- map --'")
        if key not in HEADER_KEYS:
            raise line.error(unknown("header", key, HEADER_KEYS))
        if key in header:
            raise line.error(f"{key!r} is already set, at line {header[key].number}")
        header[key] = line._replace(text=value.strip())
    return header


def parse_number(text: str, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
    """A whole number within bounds. Raises ValueError, which calls it `what`."""
    text = text.strip()
    if not re.fullmatch(r"-?[0-9]{1,20}", text) or not low <= int(text) <= high:
        raise ValueError(f"{what} must be a whole number from {low} to {high}, not {text[:30]!r}")
    return int(text)


def parse_range(text: str, what: str, high: int = MAX_NUMBER) -> range:
    """The numbers written as `N` or `A..B`, with both ends included. Raises ValueError."""
    first, dots, last = text.partition("..")
    low = parse_number(first, what, high=high)
    return range(low, parse_number(last if dots else first, f"the last of {what}", low, high) + 1)
