"""A three-way merge of the editor's changes to a map with those made on disk meanwhile."""

import numpy as np

from roguelike_editor import brushes
from roguelike_editor.sheet import Sheet, distinct


class ConflictError(Exception):
    """The two sets of changes cannot both be kept. The text says why."""


def merged(base: Sheet, ours: Sheet, theirs: Sheet) -> Sheet:
    """`base` with the changes of both, by cell, legend entry and header line."""
    header = _merged_entries(base.header, ours.header, theirs.header, "the header line")
    legend = _merged_entries(base.legend, ours.legend, theirs.legend, "the legend's")
    grid = _merged_cells(base, ours, theirs)
    sheet = Sheet(grid.width, grid.cells, legend, header)
    for glyph in distinct(sheet.glyphs):
        if glyph not in sheet.meanings:
            raise ConflictError(f"One uses {glyph!r}, which the other took out of the legend.")
    if np.count_nonzero(brushes.heroes(sheet)) > 1:
        raise ConflictError("Together they would make two heroes.")
    return sheet


def _merged_entries(
    base: dict[str, str], ours: dict[str, str], theirs: dict[str, str], what: str
) -> dict[str, str]:
    entries = {}
    for key in theirs | ours:
        old, our, their = base.get(key), ours.get(key), theirs.get(key)
        if our != old and their not in (old, our):
            raise ConflictError(f"Both changed {what} {key!r}.")
        if (value := their if our == old else our) is not None:
            entries[key] = value
    return entries


def _merged_cells(base: Sheet, ours: Sheet, theirs: Sheet) -> Sheet:
    old, our, their = base.glyphs, ours.glyphs, theirs.glyphs
    if np.array_equal(our, old):
        return theirs
    if np.array_equal(their, old) or np.array_equal(their, our):
        return ours
    if not old.shape == our.shape == their.shape:
        raise ConflictError("Both changed the map, and its size has changed.")
    if (both := (our != old) & (their != old) & (our != their)).any():
        y, x = np.argwhere(both)[0]
        raise ConflictError(f"Both changed the cell at {x},{y}.")
    return ours.with_glyphs(np.where(our == old, their, our))
