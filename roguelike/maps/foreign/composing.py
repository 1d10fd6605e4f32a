"""What every importer ends with: a grid of meanings, written out in our own format."""

import itertools
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError
from roguelike.maps.document import MARKER, MAX_SIDE
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE
from roguelike.maps.writing import SPARE_GLYPHS

Space: TypeAlias = Literal["outside", "floor"]
MAX_MEANINGS = 4096
MAX_UNPACKED_BYTES = 128 * 2**20
DRAWN_OUTSIDE = "outside "  # The same meaning, under a second glyph that can be seen.


class Imported(NamedTuple):
    text: str
    notes: list[str]  # Whatever was not carried over as it was.
    has_spaces: bool  # Whether the meaning given to a space mattered.


class Entry(NamedTuple):
    glyph: str  # The one to use if it is free.
    meaning: str  # As in a legend.


BLANK = Entry(OUTSIDE, "")


def unmapped(glyph: str, what: str) -> Entry:
    return Entry(glyph, f"unmapped {one_line(what)}")


def one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def quantity(number: int, noun: str = "cell") -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def check_size(path: Path, width: int, height: int) -> None:
    if width > MAX_SIDE or height > MAX_SIDE:
        limit = f"{MAX_SIDE}x{MAX_SIDE}"
        raise InputError(f"{path}: the map is {width}x{height}, over the limit of {limit} cells")
    if width < 1 or height < 1:
        raise InputError(f"{path}: there is no map: its size is {width}x{height}")


def check_unpacked(path: Path, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{path}: once unpacked, the file is over the limit of 128 MiB")


def check_variety(path: Path, count: int) -> None:
    if count > MAX_MEANINGS:
        raise InputError(f"{path}: the map is over the limit of {MAX_MEANINGS} different cells")


def compose(
    path: Path,
    cells: NDArray[np.intp],
    entries: Sequence[Entry],
    space: Space,
    notes: Sequence[str] = (),
    comments: Sequence[str] = (),
) -> Imported:
    """`cells` holds positions in `entries`."""
    tally = np.bincount(cells.ravel(), minlength=len(entries)).tolist()
    used = [(entry, count) for entry, count in zip(entries, tally, strict=True) if count]
    meanings = {BLANK.meaning: space}
    counts: Counter[str] = Counter()
    wanted: dict[str, str] = {}
    for entry, count in used:
        meaning = meanings.get(entry.meaning, entry.meaning)
        counts[meaning] += count
        wanted.setdefault(meaning, entry.glyph)
    check_variety(path, len(wanted))

    def draw(glyphs: dict[str, str]) -> list[str]:
        table = [glyphs.get(meanings.get(e.meaning, e.meaning), OUTSIDE) for e in entries]
        return list(np.array(table, "<U1")[cells].view(f"<U{cells.shape[1]}").ravel().tolist())

    glyphs = _assign(wanted, reserved="")
    rows = draw(glyphs)
    if any(MARKER.fullmatch(row.strip()) for row in rows):
        glyphs = _assign(wanted, reserved="-")
        rows = draw(glyphs)
    # Reading skips blank lines and trailing spaces, which would shrink the map.
    narrowed = all(row.endswith(OUTSIDE) for row in rows)
    for y, row in enumerate(rows):
        if row.isspace() or (narrowed and y == 0):
            rows[y] = row[:-1] + glyphs[DRAWN_OUTSIDE]
            counts[DRAWN_OUTSIDE] += 1
    legend = [
        f"{glyphs[meaning]} = {meaning.strip()}"
        for meaning in counts
        if glyphs[meaning] not in DEFAULT_LEGEND
    ]
    lines = [*comments, "-- map --", *(row.rstrip(OUTSIDE) for row in rows)]
    lines += ["-- legend --", *legend] if legend else []
    unknown = [
        f"{meaning}: {quantity(count)}, written as {glyphs[meaning]!r}"
        for meaning, count in counts.most_common()
        if meaning.startswith("unmapped ")
    ]
    has_spaces = any(entry == BLANK for entry, _ in used)
    return Imported("\n".join([*lines, ""]), [*unknown, *notes], has_spaces)


def _assign(wanted: dict[str, str], reserved: str) -> dict[str, str]:
    """A glyph for each meaning. The default legend keeps its own."""
    glyphs = {meaning: glyph for glyph, meaning in DEFAULT_LEGEND.items() if glyph != OUTSIDE}
    glyphs["outside"] = OUTSIDE
    taken = {*DEFAULT_LEGEND, *reserved}
    wanted = wanted | {DRAWN_OUTSIDE: "_"}
    for meaning, glyph in wanted.items():
        if meaning not in glyphs and glyph and glyph.isprintable() and glyph not in taken:
            glyphs[meaning] = glyph
            taken.add(glyph)
    letters = filter(str.isalpha, map(chr, itertools.count(0xC0)))
    spare = (glyph for glyph in itertools.chain(SPARE_GLYPHS, letters) if glyph not in taken)
    for meaning in wanted:
        if meaning not in glyphs:
            glyphs[meaning] = next(spare)
            taken.add(glyphs[meaning])
    return glyphs
