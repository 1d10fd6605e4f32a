"""Importing a REXPaint image."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roguelike.content.catalogue import Content
from roguelike.maps.foreign.composing import (
    BLANK,
    Entry,
    Imported,
    Space,
    check_variety,
    quantity,
    unmapped,
)
from roguelike.maps.foreign.stacking import merge_layers
from roguelike.maps.foreign.xp_files import TRANSPARENT, XpLayer, read_xp
from roguelike.maps.foreign.xp_looks import CP437, looks
from roguelike.maps.legend import DEFAULT_LEGEND

SPACE = 32
SPACES = (0, SPACE, 255)
GLYPH_MEANINGS = DEFAULT_LEGEND | {"·": "floor"}
MAX_COLOURS = 8  # A glyph in more colours than this is shaded, and not that many things.


def import_xp(path: Path, content: Content, space: Space) -> Imported:
    ours = {_key(*look): name for name, look in looks(content).items()}
    notes: list[str] = []
    layers = []
    for number, layer in enumerate(read_xp(path), start=1):
        blank, clear = np.isin(layer["code"], SPACES), (layer["bg"] == TRANSPARENT).all(axis=-1)
        if number == 1:  # With nothing to show through, its glyphs stand.
            clear &= blank
        elif hidden := int(np.count_nonzero(clear & ~blank)):
            notes.append(f"layer {number}: left out {quantity(hidden, 'glyph')} on transparency")
        layers.append(np.where(clear, -1, _keys(layer, blank, list(ours))))

    keys, counts = np.unique(np.concatenate([k[k >= 0] for k in layers]), return_counts=True)
    known = np.isin(keys, list(ours))
    entries: list[Entry] = []
    positions = np.full(len(keys) + 1, -1, np.intp)  # The last is for transparency.
    for index in np.flatnonzero(known).tolist():
        positions[index] = len(entries)
        entries.append(Entry(CP437[keys[index] >> 25], ours[int(keys[index])]))
    codes = keys >> 25
    foreign_codes = np.unique(codes[~known])
    check_variety(path, len(foreign_codes))
    for code in foreign_codes.tolist():
        start, stop = np.searchsorted(codes, [code, code + 1])
        where = start + np.flatnonzero(~known[start:stop])
        these = _foreign(code, keys[where] & 0xFFFFFF, counts[where], notes)
        positions[where] = len(entries) + np.arange(len(these))
        entries += these
    indexed = (positions[np.where(k < 0, -1, np.searchsorted(keys, k))] for k in layers)
    return merge_layers(path, indexed, entries, content, space, notes)


def _key(code: int, colour: tuple[int, int, int]) -> int:
    return code << 25 | int.from_bytes(bytes(colour))


def _keys(layer: XpLayer, blank: NDArray[np.bool_], ours: list[int]) -> NDArray[np.int64]:
    """Each cell's code and colour. All that shows of a space is its background, flagged as such."""
    places = np.array([1 << 16, 1 << 8, 1], np.int64)
    keys = layer["code"].astype(np.int64) << 25 | layer["fg"] @ places
    spaces = SPACE << 25 | 1 << 24 | layer["bg"] @ places
    return np.asarray(np.where(blank & ~np.isin(keys, ours), spaces, keys))


def _foreign(
    code: int, colours: NDArray[np.int64], counts: NDArray[np.intp], notes: list[str]
) -> list[Entry]:
    """What a glyph is in colours that are none of ours: one entry for each, or one for all."""
    # Past CP437, a code's picture is known only to the font that it was painted in.
    glyph = CP437[code] if code < len(CP437) else ""
    name = glyph or f"number {code}"
    if glyph == " " and len(colours) <= MAX_COLOURS:
        plain = 0 if 0 in colours else colours[counts.argmax()]
        return [BLANK if c == plain else unmapped("", f"space on #{c:06x}") for c in colours]
    if glyph not in GLYPH_MEANINGS and 1 < len(colours) <= MAX_COLOURS:
        return [unmapped(glyph, f"glyph {name} in #{colour:06x}") for colour in colours]
    if len(colours) > 1:
        notes.append(f"the {len(colours)} colours of {name!r} are not told apart")
    if glyph == " ":
        return [BLANK]
    meaning = GLYPH_MEANINGS.get(glyph)
    return [Entry(glyph, meaning) if meaning else unmapped(glyph, f"glyph {name}")]
