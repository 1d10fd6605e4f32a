"""The sections that the editor keeps as lines of text: events, the script and its grids."""

from functools import lru_cache
from typing import TypeAlias

from roguelike.maps.document import Document, Section, SourceLine, parse_document
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.line_editor import LineEditor
from roguelike.maps.reading import MapFile, parse_map
from roguelike_editor.meanings import fault_of
from roguelike_editor.mods import loaded_content

Lines: TypeAlias = tuple[str, ...]
EDITED = ("events", "script")
NOT_KEPT = ("map", "legend", "snapshot")


def read_for_editing(text: str, source: str, strict: bool = True) -> MapFile:
    """Parse a map but for its events, whose faults the editor shows in place. Raises InputError.

    Unless `strict`, a legend entry that names what the mods no longer have is let through too.
    """
    document, lines = parse_document(text, source), LineEditor(text)
    for name, section in document.sections.items():
        for line in section.lines if name in ("events", "legend") else ():
            if name == "events":
                lines.replace(line.number, "#")
            elif not strict and (entry := legend_entry(line.text)) and fault_of(entry[1]):
                lines.replace(line.number, f"{entry[0]} = unmapped")
    map_file = parse_map(str(lines), source, loaded_content())
    map_file.document.text = text
    for name in document.sections.keys() & {"events", "legend"}:
        map_file.document.sections[name] = document.sections[name]
    return map_file


def texts_of(document: Document) -> dict[str, Lines]:
    """Each such section's lines as written, with their comments, less blank ones at the end."""
    lines, texts = LineEditor(document.text).lines, dict.fromkeys(EDITED, Lines())
    for name, section in document.sections.items():
        if name not in NOT_KEPT and section.lines:
            held = lines[section.marker.number : section.lines[-1].number]
            texts[name] = tuple(line.rstrip("\r\n") for line in held)
    return texts


def trimmed(lines: Lines) -> Lines:
    """The lines, less blank ones at the end."""
    return lines[: max((n for n, line in enumerate(lines, 1) if line.strip()), default=0)]


@lru_cache(maxsize=8)  # Each key that is typed has the other sections checked too.
def numbered(name: str, lines: Lines) -> Section:
    """A section whose lines count from 1, and give its name as their source."""
    held = [SourceLine(name, n, line.rstrip()) for n, line in enumerate(lines, 1) if line.strip()]
    return Section(SourceLine(name, 0, ""), held)
