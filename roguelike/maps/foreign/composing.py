"""What every importer ends with: merging layers of meanings, and writing them as a map."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.base.errors import InputError
from roguelike.content.catalogue import Content
from roguelike.content.terrain import GROUND
from roguelike.maps.document import MARKER, MAX_SIDE
from roguelike.maps.legend import DEFAULT_LEGEND, OUTSIDE, placeable_kinds
from roguelike.maps.writing import spare_glyphs

Space: TypeAlias = Literal["outside", "floor"]
MAX_MEANINGS = 4096
MAX_UNPACKED_BYTES = 128 * 2**20
ORIGIN = re.compile(r"(?m)^[ \t]*# Imported as '(\S)': ([^\r\n]*)")
DRAWN_OUTSIDE = "outside "  # The same meaning, under a second glyph that can be seen.


class Imported(NamedTuple):
    """A foreign file as text in our own format."""

    text: str
    notes: list[str]  # Whatever was not carried over as it was.
    has_spaces: bool  # Whether the meaning given to a space mattered.


class LegendEntry(NamedTuple):
    """What some cells of a foreign file mean."""

    glyph: str  # The one to use if it is free.
    meaning: str  # As in a legend.

    @property
    def id(self) -> str:
        """The meaning's first word."""
        return self.meaning.partition(" ")[0]


BLANK = LegendEntry(OUTSIDE, "")


def unmapped(glyph: str, what: str) -> LegendEntry:
    """An entry for cells that mean nothing here yet, with a note of what they were."""
    words = "".join(filter(str.isprintable, " ".join(what.split())))
    return LegendEntry(glyph, f"unmapped {words}")


def origin_line(glyph: str, what: str) -> str:
    """A comment that says what a glyph was, which importing again goes by."""
    return f"# Imported as '{glyph}': {what}"


def quantity(number: int, noun: str = "cell") -> str:
    """'1 cell', '2 cells'."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def check_size(path: Path, width: int, height: int) -> None:
    """Refuse a map that is empty or too large."""
    if width > MAX_SIDE or height > MAX_SIDE:
        limit = f"{MAX_SIDE}x{MAX_SIDE}"
        raise InputError(f"{path}: the map is {width}x{height}, over the limit of {limit} cells")
    if width < 1 or height < 1:
        raise InputError(f"{path}: there is no map: its size is {width}x{height}")


def check_unpacked(path: Path, size: int) -> None:
    """Refuse a file that would unpack to too many bytes."""
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{path}: once unpacked, the file is over the limit of 128 MiB")


def check_variety(path: Path, count: int) -> None:
    """Refuse a map with too many different cells."""
    if count > MAX_MEANINGS:
        raise InputError(f"{path}: the map is over the limit of {MAX_MEANINGS} different cells")


def compose(
    path: Path,
    cells: NDArray[np.intp],
    entries: Sequence[LegendEntry],
    space: Space,
    notes: Sequence[str] = (),
    comments: Sequence[str] = (),
) -> Imported:
    """Write a grid as a map, choosing its glyphs. `cells` holds positions in `entries`."""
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
    legend = []
    for meaning in counts:
        if meaning.startswith("unmapped "):
            legend.append(origin_line(glyphs[meaning], meaning.removeprefix("unmapped ")))
        if glyphs[meaning] not in DEFAULT_LEGEND:
            legend.append(f"{glyphs[meaning]} = {meaning.strip()}")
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
    spare = (glyph for glyph in spare_glyphs() if glyph not in taken)
    for meaning in wanted:
        if meaning not in glyphs:
            glyphs[meaning] = next(spare)
    return glyphs


def merge_layers(
    path: Path,
    layers: Iterable[NDArray[np.intp]],
    pieces: Sequence[LegendEntry],
    content: Content,
    space: Space,
    notes: Sequence[str],
) -> Imported:
    """Write layers as one map. They go upwards and hold positions in `pieces`, or -1.

    A piece is one id at most, with its options.
    """
    cells = np.zeros((1, 1), np.intp)
    stacks: list[tuple[LegendEntry, ...]] = [()]
    covered: Counter[LegendEntry] = Counter()
    for layer in layers:
        pairs, cells, counts = np.unique(
            cells * (len(pieces) + 1) + layer + 1, return_inverse=True, return_counts=True
        )
        merged: dict[tuple[LegendEntry, ...], int] = {}
        positions = []
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            below, piece = divmod(pair, len(pieces) + 1)
            stack = stacks[below]
            if piece:
                top = pieces[piece - 1]
                lost = [old for old in stack if _covers(top.id, old.id, content)]
                covered.update({old: count for old in lost if old not in (top, BLANK)})
                stack = (*(old for old in stack if old not in lost), top)
            positions.append(merged.setdefault(stack, len(merged)))
            check_variety(path, len(merged))
        cells, stacks = np.array(positions, np.intp)[cells.reshape(layer.shape)], list(merged)

    losses = [
        f"{piece.meaning.removeprefix('unmapped ')}: {quantity(count)} covered by a higher layer"
        for piece, count in covered.most_common()
    ]
    entries = [_joined(stack, content) for stack in stacks]
    with_hero = [i for i, stack in enumerate(stacks) if any(p.id == "hero" for p in stack)]
    if (heroes := np.count_nonzero(np.isin(cells, with_hero))) > 1:
        losses.append(f"the hero is on {heroes} cells, and a map may have only one")
        for index in with_hero:
            entries[index] = unmapped(*entries[index])
    return compose(path, cells, entries, space, [*losses, *notes])


def _covers(top: str, below: str, content: Content) -> bool:
    """Whether one cell cannot hold both."""
    if not {top, below} <= placeable_kinds(content).keys():
        return True
    upper, lower = content.terrain.get(top), content.terrain.get(below)
    if not upper:
        return top in content.monsters and below in content.monsters
    if upper.layer == "gas":
        return top == below
    if not lower or lower.layer == "gas":
        return upper.height == GROUND and not upper.walkable
    return lower.height >= upper.height or (lower.height == GROUND and not lower.bare)


def _joined(stack: tuple[LegendEntry, ...], content: Content) -> LegendEntry:
    if not stack:
        return BLANK
    kinds = (content.terrain.get(piece.id) for piece in stack)
    implied = {"floor", *(kind.under.id for kind in kinds if kind and kind.under)}
    named = [piece for piece in stack if piece.meaning not in implied] or stack
    return LegendEntry(named[-1].glyph, ", ".join(piece.meaning for piece in named))
