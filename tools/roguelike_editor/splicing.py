"""Writing a sheet back into the text that it came from, changing as few lines as it can."""

from roguelike.maps.document import Document, Line
from roguelike.maps.legend import legend_entry
from roguelike.maps.lines import Lines
from roguelike.maps.reading import parse_map
from roguelike.maps.writing import free_glyph
from roguelike.storage.mods import players_content
from roguelike_editor.sheet import NOWHERE, Sheet, distinct


def spliced(sheet: Sheet, original: str) -> str:
    """With no net change, this is `original` itself. Comments and scripts always survive."""
    found = parse_map(original, "the open file", players_content())
    old, lines = Sheet.of(found), Lines(original)
    legend = dict(sheet.legend)
    used = _splice_rows(lines, found.document, old, sheet, legend)
    added = {g: text for g, text in legend.items() if g in used and g not in old.legend}
    _splice_header(lines, found.document, old, sheet)
    _splice_legend(lines, found.document, legend, added, used)
    grid = found.document.sections["map"]
    if not grid.marker.text and (added or sheet.header):  # It was a bare grid.
        lines.front += f"-- map --{lines.newline}"
    return str(lines)


def _splice_rows(
    lines: Lines, document: Document, old: Sheet, sheet: Sheet, legend: dict[str, str]
) -> set[str]:
    """Returns the glyphs that the grid now uses."""
    used, section = set(distinct(sheet.glyphs)), document.sections["map"]
    if (old.width, old.cells) == (sheet.width, sheet.cells):
        return used
    text = sheet.cells.decode("utf-32-le")
    rows = [text[at : at + sheet.width].rstrip() for at in range(0, len(text), sheet.width)]
    # Reading skips a blank row and trims trailing spaces, so those need a glyph to hold them open.
    narrow = max(map(len, rows)) < sheet.width
    if narrow or not all(rows):
        holder = next((g for g, meaning in legend.items() if meaning.lower() == NOWHERE), None)
        holder = holder or free_glyph("_", sheet.meanings)
        legend.setdefault(holder, NOWHERE)
        used.add(holder)
        rows = [row or holder for row in rows]
        rows[0] = rows[0].ljust(sheet.width - 1)[: sheet.width - 1] + holder if narrow else rows[0]
    indent = section.indent
    before = section.rows()
    if len(before) != len(rows) or (indent and before == section.lines):
        lines.replace_grid(section, rows)
        return used
    for line, row in zip(before, rows, strict=True):
        if line.text != row:
            lines.replace(line.number, indent + row)
    return used


def _splice_header(lines: Lines, document: Document, old: Sheet, sheet: Sheet) -> None:
    for key, line in document.header.items():
        if sheet.header.get(key) != old.header[key]:
            lines.replace(
                line.number, *([f"{key}: {sheet.header[key]}"] if key in sheet.header else [])
            )
    first_marker = min(section.marker.number for section in document.sections.values())
    last = max((line.number for line in document.header.values()), default=first_marker - 1)
    lines.add_after(
        last, [f"{k}: {value}" for k, value in sheet.header.items() if k not in old.header]
    )


def _splice_legend(
    lines: Lines, document: Document, legend: dict[str, str], added: dict[str, str], used: set[str]
) -> None:
    section = document.sections.get("legend")
    written: list[Line] = section.lines if section else []
    last = section.marker.number if section else document.sections["map"].lines[-1].number
    for line in written:
        if entry := legend_entry(line.text):
            last = line.number
            glyph, meaning = entry
            if legend.get(glyph, meaning) != meaning:
                lines.replace(line.number, f"{glyph} = {legend[glyph]}")
            elif glyph in used and glyph not in legend:  # It has its default meaning again.
                lines.replace(line.number)
    new = [f"{glyph} = {text}" for glyph, text in added.items()]
    lines.add_after(last, new if section or not new else ["-- legend --", *new])
