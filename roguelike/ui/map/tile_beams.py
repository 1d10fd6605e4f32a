"""A beam in tiles: a bright line with a soft edge, in white for its colour to multiply."""

from functools import cache

import numpy as np

from roguelike.engine.tiles.scene import Picture
from roguelike.engine.tiles.sprite_files import CELL

ALPHAS = (235, 110, 55, 24)  # From the middle outwards.


@cache
def beam(sides: tuple[tuple[int, int], ...]) -> Picture:
    """Light that runs between a cell's middle and these of its sides."""
    y, x = np.indices((CELL, CELL)) * 2 - (CELL - 1)  # In half pixels from the middle.
    alphas, pixels = np.array([*ALPHAS, *[0] * CELL]), np.full((CELL, CELL, 4), 255, np.uint8)
    strengths = [np.zeros((CELL, CELL), np.int64)]
    for dx, dy in sides:
        along, across = x * dx + y * dy, abs(x * dy - y * dx)
        strengths.append(alphas.take(np.maximum(across, -along) // 2))
    pixels[..., 3] = np.max(strengths, axis=0)
    return Picture(pixels)
