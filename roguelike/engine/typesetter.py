"""Turning a console's cells into pixels.

libtcod draws a cell at a time, which with no graphics card takes 30 ms once a map that fills the
window scrolls. Setting a row at a time takes a tenth of that.
"""

import sys
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.engine.font import Font
from roguelike.engine.tiles.palette import Rgba

Numbers: TypeAlias = NDArray[np.integer]


class Typesetter:
    """Remembers the last console that it set, and sets only what differs in the next."""

    def __init__(self, font: Font, scheme: str) -> None:
        """The `scheme` is for pictures. All other colours are the console's."""
        self._font, self._scheme = font, scheme
        self._slots = np.zeros(sys.maxunicode + 1, np.uint32)  # By code. 0 is one not yet shown.
        self._inked = np.zeros((256, *font.tile_shape), np.bool_)  # By slot.
        self._coloured = np.zeros(256, np.bool_)  # By slot: whether it is part of a picture.
        self._pictures: dict[int, Rgba] = {}  # By slot.
        self._count = 1
        self._last: NDArray[np.uint32] | None = None

    def changes(self, console: Console) -> Iterator[tuple[int, int, Rgba]]:
        """Yield where each strip of new pixels goes, and them, as blue, green, red and spare."""
        cells = console.rgba.view(np.uint32).reshape(console.height, console.width, 3)
        last = self._last if self._last is not None and self._last.shape == cells.shape else ~cells
        differs, self._last = (cells != last).reshape(console.height, -1), cells.copy()
        for code in set(console.ch[self._slots.take(console.ch) == 0].tolist()):
            self._add(code)
        slots = self._slots.take(console.ch)
        inks, papers = (cells[..., part].byteswap() >> 8 for part in (1, 2))
        high, wide = self._font.tile_shape
        for y in np.flatnonzero(differs.any(axis=1)).tolist():
            first, final = (np.flatnonzero(differs[y])[[0, -1]] // 3).tolist()
            span = y, slice(first, final + 1)
            yield first * wide, y * high, self._strip(slots[span], inks[span], papers[span])

    def _strip(self, slots: Numbers, inks: Numbers, papers: Numbers) -> Rgba:
        tiles = self._inked.take(slots, axis=0) * (inks - papers)[:, None, None]
        tiles += papers[:, None, None]
        for x in np.flatnonzero(self._coloured.take(slots)).tolist():
            ink, paper = np.array([[inks[x]], [papers[x]]]).view(np.uint8)
            picture = self._pictures[slots[x]]
            opacity = picture[..., 3:] / 255
            mixed = picture[..., [2, 1, 0, 3]] * (ink / 255) * opacity + paper * (1 - opacity)
            tiles[x] = mixed.round().astype(np.uint8, order="C").view(np.uint32)[..., 0]
        rows = np.ascontiguousarray(tiles.swapaxes(0, 1))
        return rows.view(np.uint8).reshape(len(rows), -1, 4)

    def _add(self, code: int) -> None:
        slot, pixels = self._count, self._font.pixels_of(code, self._scheme)
        if slot == len(self._inked):
            self._inked = np.concatenate([self._inked, self._inked])
            self._coloured = np.concatenate([self._coloured, self._coloured])
        self._slots[code], self._count = slot, slot + 1
        self._inked[slot] = inked = pixels[..., 3] > 0
        self._coloured[slot] = (pixels[inked] < 255).any()
        if self._coloured[slot]:
            self._pictures[slot] = pixels
