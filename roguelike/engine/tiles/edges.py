"""The shapes that a cell takes from its neighbours: a wall's rim, and a patch's natural edge.

A neighbourhood is a number with a bit for each of the nine cells, in reading order.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.engine.tiles.sprite_files import CELL

NW, N, NE, W, HERE, E, SW, S, SE = (1 << bit for bit in range(9))
CAP = 5  # Rows at the top of a wall's face that are its top, seen from above.
OUTSIDE, BANK, EDGE, LIP, INSIDE = range(5)  # The parts of a patch.
PERIOD = 3  # Cells, after which an edge's wobble repeats.
ROUNDING, WOBBLE = 4.2, 0.16  # Small enough that an edge keeps within 3 pixels of the true one.
LIP_DEPTH = 4


def neighbourhoods(mask: Mask) -> NDArray[np.uint16]:
    """Return the neighbourhood of every cell but the outermost."""
    bits = mask.astype(np.uint16)
    rows = bits[:, :-2] | bits[:, 1:-1] << 1 | bits[:, 2:] << 2
    return np.asarray(rows[:-2] | rows[1:-1] << 3 | rows[2:] << 6)


@cache
def rims() -> Mask:
    """Return where a wall has its bright rim, for each neighbourhood of open ground."""
    table = np.zeros((512, CELL, CELL), np.bool_)
    for around, rim in enumerate(table):
        face = around & S
        if face:
            rim[CAP - 2 : CAP] = True
        if around & N:
            rim[: 1 if face else 2] = True
        for side, above, below, columns in ((W, NW, SW, slice(2)), (E, NE, SE, slice(-2, None))):
            if around & side:
                rim[: CAP if face else CELL, columns] = True
            elif around & below and not face:
                rim[CAP - 2 :, columns] = True
            if around & above:
                rim[: 1 if face else 2, columns] = True
    return table


def continued(patch: NDArray[np.uint16], hidden: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Let a patch run on under `hidden` neighbours, so that it meets a wall with no shore."""
    return np.asarray(_continuations()[hidden, patch])


@cache
def _continuations() -> NDArray[np.uint16]:
    """A hidden side mirrors the cell itself, and a hidden corner mirrors the side next to it."""
    hidden, patch = np.ogrid[:512, :512]
    here = patch & HERE > 0
    sides = {side: np.where(hidden & side, here, patch & side > 0) for side in (N, E, S, W)}
    table = here * HERE + sum(present * side for side, present in sides.items())
    for corner, a, b in ((NW, N, W), (NE, N, E), (SW, S, W), (SE, S, E)):
        between = np.where(hidden & b, sides[a], sides[a] & sides[b])
        mirrored = np.where(hidden & a, sides[b], between)
        table = table + corner * np.where(hidden & corner, mirrored, patch & corner > 0)
    return np.asarray(table, np.uint16)


@cache
def patch_parts() -> NDArray[np.uint8]:
    """Return the part of a patch that each pixel is, by the cell's place and its neighbourhood.

    The nine cells are blurred, and the edge is where that, with some noise, passes a half. The
    place, `y % PERIOD * PERIOD + x % PERIOD`, chooses noise that joins that of the next cell.
    """
    at = np.arange(-LIP_DEPTH - 1, CELL + 1) + 0.5  # With a margin, to find the edges in.
    step = np.vectorize(lambda x: (1 + math.erf(x / ROUNDING / math.sqrt(2))) / 2)
    shares = np.array([1 - step(at), step(at) - step(at - CELL), step(at - CELL)], np.float32)
    blurred = np.zeros((1, len(at), len(at)), np.float32)
    for bit in range(9):
        blurred = np.concatenate([blurred, blurred + np.outer(shares[bit // 3], shares[bit % 3])])
    table = np.empty((PERIOD**2, 512, CELL, CELL), np.uint8)
    own, before, after = (slice(LIP_DEPTH + 1 + d, LIP_DEPTH + 1 + d + CELL) for d in (0, -1, 1))
    for place, parts in enumerate(table):
        y, x = at[:, None] + place // PERIOD * CELL, at + place % PERIOD * CELL
        within = blurred > (0.5 + WOBBLE * waves(x, y)).astype(np.float32)
        beside = [within[:, before, own], within[:, after, own]]
        beside += [within[:, own, before], within[:, own, after]]
        inside = within[:, own, own]
        parts[:] = np.logical_or.reduce(beside) * np.uint8(BANK)
        parts[inside] = INSIDE
        parts[inside & ~within[:, :CELL, own]] = LIP
        parts[inside & ~np.logical_and.reduce(beside)] = EDGE
    return table


def waves(x: NDArray[np.floating], y: NDArray[np.floating]) -> NDArray[np.floating]:
    """Return smooth noise from -1 to 1, which repeats every `PERIOD` cells."""
    turn = 2 * math.pi / (PERIOD * CELL)
    terms = ((2, 1, 0.3), (-1, 3, 1.9), (4, -2, 4.1), (3, 5, 2.7))
    return np.asarray(sum(np.sin((a * x + b * y) * turn + c) for a, b, c in terms) / len(terms))
