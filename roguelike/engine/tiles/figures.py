"""What is added to a figure by rule and not drawn: its outline, its shadow and its breathing."""

from collections.abc import Sequence

import numpy as np

from roguelike.engine.tiles.palette import CLEAR, OUTLINE, SHADE, Inks


def outlined(figure: Inks, ink: int = OUTLINE) -> Inks:
    """Return a figure one pixel larger all round, with a line about it."""
    padded = np.pad(figure, 2)
    solid = padded > SHADE
    beside = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
    inner = padded[1:-1, 1:-1]
    return np.where(beside & (inner <= SHADE), np.uint8(ink), inner)


def shadow(width: int) -> Inks:
    """Return the oval of shade beneath a figure of this width."""
    height = 5 if width > 18 else 3
    y, x = np.ogrid[-1 : 1 : (height + 2) * 1j, -1 : 1 : (width + 2) * 1j]
    return np.asarray((x * x + y * y < 1)[1:-1, 1:-1] * SHADE, np.uint8)


def breathing(figure: Inks) -> Inks:
    """Return a figure's second frame, in which all but its lowest third sinks by a pixel."""
    drawn = np.flatnonzero(figure.any(axis=1))
    waist = len(figure) - max((len(figure) - int(drawn[0])) // 3, 1) if len(drawn) else 0
    sunk = figure.copy()
    sunk[1 : waist + 1], sunk[0] = figure[:waist], CLEAR
    return sunk


def stacked(figures: Sequence[Inks], size: tuple[int, int] | None = None) -> Inks:
    """Lay figures over each other, feet together. What falls outside a given `size` is lost."""
    height, width = (max(figure.shape[axis] for figure in figures) for axis in (0, 1))
    height, width = max(height, size[0] if size else 0), max(width, size[1] if size else 0)
    whole = np.zeros((height, width), np.uint8)
    for figure in figures:
        left = (width - figure.shape[1]) // 2
        part = whole[height - len(figure) :, left : left + figure.shape[1]]
        np.copyto(part, figure, where=figure != CLEAR)
    if size is None:
        return whole
    left = (width - size[1]) // 2
    return whole[height - size[0] :, left : left + size[1]]


def in_a_row(figures: Sequence[Inks]) -> Inks:
    """Set figures side by side, a pixel apart, as the digits of a number are."""
    height = max(map(len, figures))
    return np.hstack([np.pad(f, ((height - len(f), 0), (0, 1))) for f in figures])[:, :-1]


def grounded(frames: Sequence[Inks]) -> list[Inks]:
    """Return a figure's frames without the rows at their foot that are clear in all of them."""
    drawn = np.flatnonzero(np.any(frames, axis=(0, 2)))
    return [frame[: drawn.max(initial=0) + 1] for frame in frames]


def centred(figure: Inks, side: int) -> Inks:
    """Return a figure in the middle of a square."""
    below = max(side - len(figure), 0) // 2
    return stacked([np.pad(figure, ((0, below), (0, 0)))], (side, side))


def trimmed(figure: Inks) -> Inks:
    """Return a figure without its clear margins."""
    rows, columns = (np.flatnonzero(figure.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return figure
    return figure[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
