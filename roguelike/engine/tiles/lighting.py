"""Smooth light from the light on each cell, which stops at walls."""

import numpy as np
from numpy.typing import NDArray

from roguelike.engine.tiles.scene import Picture
from roguelike.engine.tiles.sprite_files import CELL

SAMPLE_SPACING = CELL // 2  # Pixels.


def smoothed(light: NDArray[np.float32], weights: NDArray[np.float32]) -> Picture:
    """Return samples of light at every cell's middle, sides and corners, to be stretched smoothly.

    A sample is the weighted mean of the cells that meet there. Give walls next to no weight: then
    a wall is lit from the floor beside it, and the floor beyond gets nothing from the wall.
    """
    weighted = np.empty((4, *weights.shape), np.float32)
    weighted[:3], weighted[3] = light.transpose(2, 0, 1) * weights, weights
    for _ in ("columns", "rows"):
        doubled = weighted.repeat(2, axis=2)
        weighted = (doubled[..., 1:] + doubled[..., :-1]).swapaxes(1, 2)
    pixels = np.full((*weighted.shape[1:], 4), 255, np.uint8)
    pixels[..., :3] = (weighted[:3] / weighted[3]).transpose(1, 2, 0)
    return Picture(pixels)
