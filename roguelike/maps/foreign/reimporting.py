"""Importing a file again, over the map that was made from it, so that nothing given is lost."""

import re

from roguelike.content.catalogue import Content
from roguelike.maps.document import parse_document
from roguelike.maps.foreign.composing import ORIGIN, Imported, origin_line, quantity
from roguelike.maps.legend import DEFAULT_LEGEND
from roguelike.maps.legend_parser import legend_entry
from roguelike.maps.line_editor import LineEditor
from roguelike.maps.reading import MapFile, parse_map
from roguelike.maps.writing import free_glyph


def shares_tiles(imported: Imported, old_text: str, source: str, content: Content) -> bool:
    """Whether a map seems to have been made from this import. Raises InputError."""
    new = parse_map(imported.text, source, content)
    return bool(_given(new, parse_map(old_text, source, content)))


def imported_again(imported: Imported, old_text: str, source: str, content: Content) -> Imported:
    """The old map with the import's cells. Its legend, header, events and comments stay.

    Raises InputError.
    """
    new, old = parse_map(imported.text, source, content), parse_map(old_text, source, content)
    glyphs, known, added = _given(new, old), _entries(old), []
    for glyph, meaning in _entries(new).items():
        same = (g for g, text in known.items() if text == meaning)
        if glyph not in glyphs and (found := next(same, _with_options(glyph, meaning, known))):
            glyphs[glyph] = found
        elif glyph not in glyphs:
            glyphs[glyph] = own = free_glyph(glyph, DEFAULT_LEGEND | known)
            known[own] = meaning
            added += [origin_line(own, new.unmapped[glyph])] if glyph in new.unmapped else []
            added.append(f"{own} = {meaning}")
    lines, table = LineEditor(old_text), str.maketrans(glyphs)
    rows = [row.text.translate(table) for row in new.document.sections["map"].lines]
    if rows != [row.text for row in old.document.sections["map"].rows()]:
        lines.replace_grid(old.document.sections["map"], rows)
    _add_to_legend(lines, old, added)
    notes = _add_the_rest(lines, new, old)
    merged = parse_map(str(lines), source, content)
    kept = sum(glyphs[glyph] not in merged.unmapped for glyph in new.unmapped)
    notes += [f"kept {quantity(kept, 'meaning')} already given"] if kept else []
    notes += [note for note in imported.notes if not note.startswith("unmapped ")]
    return Imported(str(lines), [*unmapped_notes(merged), *notes], imported.has_spaces)


def unmapped_notes(map_file: MapFile) -> list[str]:
    """A note for each glyph that still has no meaning."""
    return [
        f"unmapped {what}: {quantity(map_file.counts[glyph])}, written as {glyph!r}"
        for glyph, what in map_file.unmapped.items()
    ]


def with_origins(text: str, other: str) -> str:
    """A map's text, with those records of where its glyphs came from that only `other` has."""
    missing = [origin_line(g, what) for what, g in _origins(other).items() - _origins(text).items()]
    lines, legend = LineEditor(text), parse_document(text, "").sections.get("legend")
    if legend:
        lines.add_after(legend.marker.number, sorted(missing))
    elif missing:
        lines.add_after(len(lines.lines), ["-- legend --", *sorted(missing)])
    return str(lines)


def _origins(text: str) -> dict[str, str]:
    return {found[2].strip(): found[1] for found in ORIGIN.finditer(text)}


def _entries(map_file: MapFile) -> dict[str, str]:
    section = map_file.document.sections.get("legend")
    return (
        dict(filter(None, (legend_entry(line.text) for line in section.lines))) if section else {}
    )


def _given(new: MapFile, old: MapFile) -> dict[str, str]:
    """The old map's glyph for each unmapped one of the new.

    Where no comment says, it is the same glyph if that is on most of the same cells.
    """
    origins = _origins(old.document.text) | {what: glyph for glyph, what in old.unmapped.items()}
    known, given = _entries(old), {}
    for glyph, what in new.unmapped.items():
        if what in origins and origins[what] in old.legend:
            given[glyph] = origins[what]
        elif glyph in known.keys() - origins.values() and _is_in_place(glyph, new, old):
            given[glyph] = glyph
    return given


def _is_in_place(glyph: str, new: MapFile, old: MapFile) -> bool:
    is_as_large = old.glyphs.shape == new.glyphs.shape
    return is_as_large and bool((old.glyphs[new.glyphs == glyph] == glyph).mean() >= 0.5)


def _with_options(glyph: str, meaning: str, known: dict[str, str]) -> str | None:
    """The same glyph, if it is an id that has since only been given options."""
    is_bare = re.fullmatch(r"\w+", meaning)
    return glyph if is_bare and known.get(glyph, "").startswith(f"{meaning} ") else None


def _add_to_legend(lines: LineEditor, old: MapFile, added: list[str]) -> None:
    sections = old.document.sections
    if section := sections.get("legend"):
        lines.add_after((section.lines or [section.marker])[-1].number, added)
    elif added:
        lines.add_after(sections["map"].lines[-1].number, ["-- legend --", *added])
    if not sections["map"].marker.text:  # It was a bare grid.
        lines.front += f"-- map --{lines.newline}"


def _add_the_rest(lines: LineEditor, new: MapFile, old: MapFile) -> list[str]:
    """Add the header lines and events that the old map lacks. Returns notes on any that differ."""
    notes, header = [], old.document.header
    for key, line in new.document.header.items():
        if key not in header:
            lines.front = f"{key}: {line.text}{lines.newline}{lines.front}"
        elif header[key].text != line.text:
            notes.append(f"kept the map's own {key}, and not {line.text!r}")
    ours, theirs = (each.document.sections.get("events") for each in (old, new))
    if theirs and not ours:
        lines.add_after(len(lines.lines), ["-- events --", *(line.text for line in theirs.lines)])
    elif theirs and ours and [e.text for e in theirs.lines] != [e.text for e in ours.lines]:
        notes.append("kept the map's own events, and not the imported ones")
    return notes
