"""Writing an edited map back into the text that it came from, changing as few lines as it can."""

from difflib import SequenceMatcher

from msgspec import structs

from roguelike.maps.document import Document, SourceLine
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.line_editor import LineEditor
from roguelike.maps.words import MAX_LINE, masked
from roguelike.maps.writing import free_glyph
from roguelike_editor.document import MapDocument, distinct
from roguelike_editor.meanings import OUTSIDE_ID
from roguelike_editor.sections import Lines, read_for_editing


def spliced(doc: MapDocument, original: str) -> str:
    """`original` with the map's changes made in it. Comments always survive."""
    map_file = read_for_editing(original, "the open file", strict=False)
    old, lines = MapDocument.of(map_file), LineEditor(original)
    legend = dict(doc.legend)
    used = _splice_rows(lines, map_file.document, old, doc, legend)
    named = used | _named_by_events(doc)
    added = [f"{g} = {text}" for g, text in legend.items() if g in named and g not in old.legend]
    _splice_header(lines, map_file.document, old, doc)
    _splice_legend(lines, map_file.document, legend, added, used)
    for name, text in doc.texts.items():
        _splice_text(lines, map_file.document, name, old.lines(name), text)
    grid = map_file.document.sections["map"]
    if not grid.marker.text and (
        added or doc.header or any(doc.texts.values())
    ):  # It was a bare grid.
        lines.front += f"-- map --{lines.newline}"
    return str(lines)


def map_text(doc: MapDocument) -> str:
    """The map and its events as a new file, with no script."""
    return spliced(structs.replace(doc, texts={"events": doc.lines("events")}), "-- map --\n.\n")


def _named_by_events(doc: MapDocument) -> set[str]:
    """A glyph that is off the map may still be spawned or listened for."""
    lines = doc.lines("events")
    return {word.strip(":;") for line in lines for word in masked(line[:MAX_LINE]).split()}


def _splice_text(lines: LineEditor, document: Document, name: str, old: Lines, new: Lines) -> None:
    if old == new:
        return
    if not (section := document.sections.get(name)):
        gap = [""] if lines.lines[-1].strip() else []
        lines.add_after(len(lines.lines), [*gap, f"-- {name} --", *new])
        return
    first = section.marker.number
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change != "equal":
            for index in range(start, end):
                lines.replace(first + index + 1)
            lines.add_after(first + start, list(new[new_start:new_end]))


def _splice_rows(
    lines: LineEditor,
    document: Document,
    old: MapDocument,
    doc: MapDocument,
    legend: dict[str, str],
) -> set[str]:
    """Returns the glyphs that the grid now uses."""
    used, section = set(distinct(doc.glyphs)), document.sections["map"]
    if (old.width, old.cells) == (doc.width, doc.cells):
        return used
    text = doc.cells.decode("utf-32-le")
    rows = [text[at : at + doc.width].rstrip() for at in range(0, len(text), doc.width)]
    # Reading skips a blank row and trims trailing spaces, so those need a glyph to hold them open.
    narrow = max(map(len, rows)) < doc.width
    if narrow or not all(rows):
        holder = next((g for g, meaning in legend.items() if meaning.lower() == OUTSIDE_ID), None)
        holder = holder or free_glyph("_", doc.meanings)
        legend.setdefault(holder, OUTSIDE_ID)
        used.add(holder)
        rows = [row or holder for row in rows]
        rows[0] = rows[0].ljust(doc.width - 1)[: doc.width - 1] + holder if narrow else rows[0]
    indent, before = section.indent, section.rows()
    if len(before) != len(rows) or (indent and before == section.lines):
        lines.replace_grid(section, rows)
        return used
    for line, row in zip(before, rows, strict=True):
        if line.text != row:
            lines.replace(line.number, indent + row)
    return used


def _splice_header(
    lines: LineEditor, document: Document, old: MapDocument, doc: MapDocument
) -> None:
    for key, line in document.header.items():
        if doc.header.get(key) != old.header[key]:
            new = [f"{key}: {doc.header[key]}"] if key in doc.header else []
            lines.replace(line.number, *new)
    first_marker = min(section.marker.number for section in document.sections.values())
    last = max((line.number for line in document.header.values()), default=first_marker - 1)
    lines.add_after(last, [f"{k}: {v}" for k, v in doc.header.items() if k not in old.header])


def _splice_legend(
    lines: LineEditor, document: Document, legend: dict[str, str], added: list[str], used: set[str]
) -> None:
    section = document.sections.get("legend")
    written: list[SourceLine] = section.lines if section else []
    last = section.marker.number if section else document.sections["map"].lines[-1].number
    for line in written:
        if entry := legend_entry(line.text):
            last = line.number
            glyph, meaning = entry
            if legend.get(glyph, meaning) != meaning:
                lines.replace(line.number, f"{glyph} = {legend[glyph]}")
            elif glyph in used and glyph not in legend:  # It has its default meaning again.
                lines.replace(line.number)
    lines.add_after(last, added if section or not added else ["-- legend --", *added])
