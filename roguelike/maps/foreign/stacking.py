"""Merging the layers of a foreign file into one meaning for each cell."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roguelike.content.catalogue import Content
from roguelike.content.terrain import GROUND
from roguelike.maps.foreign.composing import (
    BLANK,
    Entry,
    Imported,
    Space,
    check_variety,
    compose,
    quantity,
    unmapped,
)


def is_placeable(name: str, content: Content) -> bool:
    tables = (content.terrain, content.monsters, content.items)
    return name != "nothing" and any(name in table for table in tables)


def merge_layers(
    path: Path,
    layers: Iterable[NDArray[np.intp]],
    pieces: Sequence[Entry],
    content: Content,
    space: Space,
    notes: Sequence[str],
) -> Imported:
    """`layers` go upwards and hold positions in `pieces`, or -1. A piece is one id at most."""
    cells = np.zeros((1, 1), np.intp)
    stacks: list[tuple[Entry, ...]] = [()]
    covered: Counter[Entry] = Counter()
    for layer in layers:
        pairs, cells, counts = np.unique(
            cells * (len(pieces) + 1) + layer + 1, return_inverse=True, return_counts=True
        )
        merged: dict[tuple[Entry, ...], int] = {}
        positions = []
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            below, piece = divmod(pair, len(pieces) + 1)
            stack = stacks[below]
            if piece:
                top = pieces[piece - 1]
                lost = [old for old in stack if _covers(top.meaning, old.meaning, content)]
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
    with_hero = [i for i, stack in enumerate(stacks) if any(p.meaning == "hero" for p in stack)]
    if (heroes := np.count_nonzero(np.isin(cells, with_hero))) > 1:
        losses.append(f"the hero is on {heroes} cells, and a map may have only one")
        for index in with_hero:
            entries[index] = unmapped(*entries[index])
    return compose(path, cells, entries, space, [*losses, *notes])


def _covers(top: str, below: str, content: Content) -> bool:
    """Whether one cell cannot hold both."""
    if not is_placeable(top, content) or not is_placeable(below, content):
        return True
    upper, lower = content.terrain.get(top), content.terrain.get(below)
    if not upper:
        return top in content.monsters and below in content.monsters
    if upper.layer == "gas":
        return top == below
    if not lower or lower.layer == "gas":
        return upper.height == GROUND and not upper.walkable
    return lower.height >= upper.height or (lower.height == GROUND and not lower.bare)


def _joined(stack: tuple[Entry, ...], content: Content) -> Entry:
    if not stack:
        return BLANK
    kinds = (content.terrain.get(piece.meaning) for piece in stack)
    implied = {"floor", *(kind.under.id for kind in kinds if kind and kind.under)}
    named = [piece for piece in stack if piece.meaning not in implied] or stack
    return Entry(named[-1].glyph, ", ".join(piece.meaning for piece in named))
