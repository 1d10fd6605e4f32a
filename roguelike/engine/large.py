"""Things larger than a console cell: enlarged characters, and pictures set among the text.

Each is cut into pieces of one cell, which get private code points. The font draws a piece when it
is first shown, so a console of these is still only a console.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.engine.tiles.scene import WHITE, Picture

FIRST_PIECE = 0xF0000
PLAIN_CODES = 0x10000


class Piece(NamedTuple):
    """One cell of a character or a picture that is so many `rows` high."""

    of: int | Picture
    rows: int
    row: int
    column: int


PIECES: list[Piece] = []  # In the order of their codes.
_pictures: dict[tuple[bytes, int, int], NDArray[np.int32]] = {}


def enlarged(codes: NDArray[np.integer], times: int) -> NDArray[np.int32]:
    """Return rows of characters as the pieces that draw them so many times as large."""
    if times == 1:
        return np.asarray(codes, np.int32)
    slots, blocks = _enlargements(times)
    for code in set(codes[slots.take(codes) == 0].tolist()) - {ord(" ")}:
        slots[code] = slot = slots.max() + 1
        blocks[slot] = _cut(code, times, times)
    height, width = codes.shape
    pieces = blocks.take(slots.take(codes), axis=0)
    return pieces.swapaxes(1, 2).reshape(height * times, width * times)


def print_large(console: Console, x: int, y: int, text: str, colour: Colour, times: int) -> None:
    """Print a line at so many times the size, over whatever background is there."""
    codes = np.array([[code if code < PLAIN_CODES else 32 for code in map(ord, text)]], np.int32)
    _put(console, x, y, enlarged(codes, times), colour)


def draw_icon(console: Console, x: int, y: int, picture: Picture, rows: int = 1) -> None:
    """Draw a picture in a square that is so many rows high, and so twice as many cells wide."""
    key = picture.pixels.tobytes(), picture.width, rows
    if key not in _pictures:
        _pictures[key] = _cut(picture, rows, 2 * rows)
    _put(console, x, y, _pictures[key], WHITE)


def _put(console: Console, x: int, y: int, codes: NDArray[np.int32], colour: Colour) -> None:
    codes = codes[max(-y, 0) :, max(-x, 0) :]
    x, y = max(x, 0), max(y, 0)
    cells = console.rgb[y : y + len(codes), x : x + codes.shape[1]]
    cells["ch"], cells["fg"] = codes[: cells.shape[0], : cells.shape[1]], colour


def _cut(whole: int | Picture, rows: int, columns: int) -> NDArray[np.int32]:
    first = FIRST_PIECE + len(PIECES)
    PIECES.extend(Piece(whole, rows, *at) for at in np.ndindex(rows, columns))
    return np.arange(first, first + rows * columns, dtype=np.int32).reshape(rows, columns)


@cache
def _enlargements(times: int) -> tuple[NDArray[np.uint16], NDArray[np.int32]]:
    """Each character's slot, and each slot's pieces. Slot 0 is blank."""
    blocks = np.zeros((PLAIN_CODES, times, times), np.int32)
    blocks[0] = ord(" ")
    return np.zeros(PLAIN_CODES, np.uint16), blocks
