"""Writing an edited map back into the text that it came from, changing as few lines as it can."""

from roguelike.maps.document import Document, LineEditor, SourceLine
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.reading import parse_map
from roguelike.maps.writing import free_glyph
from roguelike.storage.mods import players_content
from roguelike_editor.document import OUTSIDE_ID, MapDocument, distinct


def spliced(doc: MapDocument, original: str) -> str:
    """`original` with the map's changes made in it. Comments and scripts always survive."""
    map_file = parse_map(original, "the open file", players_content())
    old, lines = MapDocument.of(map_file), LineEditor(original)
    legend = dict(doc.legend)
    used = _splice_rows(lines, map_file.document, old, doc, legend)
    added = [f"{g} = {text}" for g, text in legend.items() if g in used and g not in old.legend]
    _splice_header(lines, map_file.document, old, doc)
    _splice_legend(lines, map_file.document, legend, added, used)
    grid = map_file.document.sections["map"]
    if not grid.marker.text and (added or doc.header):  # It was a bare grid.
        lines.front += f"-- map --{lines.newline}"
    return str(lines)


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
