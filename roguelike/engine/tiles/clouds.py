"""Gas, as a cloud with the same natural edge as a patch of ground."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.engine.tiles import edges
from roguelike.engine.tiles.edges import PERIOD
from roguelike.engine.tiles.grain import places_at
from roguelike.engine.tiles.ground import joined
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.tiles.sprite_files import CELL

DRIFT = 2  # Pixels for each phase.
BILLOWS = 3
# A pixel is its cell's thickness, its part of the patch, and its billow: an index into this.
THIN, THICK = (85, 110, 140), (140, 170, 200)
EDGE_ALPHA = 225


def cloud(gas: Mask, thick: Mask, hidden: Mask, x: int, y: int, phase: int) -> Picture:
    """Return a white cloud over the cells with `gas`, which runs up to those that are `hidden`.

    The masks have one more cell all round than the picture, whose first cell is at x, y.
    """
    covers, around = edges.neighbourhoods(hidden), edges.neighbourhoods(gas)
    height, width = around.shape
    places = places_at(x, y, width, height)
    around = edges.continued(around, covers) * (covers & edges.HERE == 0)
    parts = edges.patch_parts()[places, around]
    parts *= BILLOWS
    parts += _billows(phase % (PERIOD * CELL // DRIFT)).take(places, axis=0)
    parts += thick[1:-1, 1:-1, None, None] * np.uint8(len(_pixels()) // 2)
    return Picture(joined(parts, _pixels()))


@cache
def _billows(phase: int) -> NDArray[np.uint8]:
    """For each place, a tile of slow swirls."""
    at = np.arange(PERIOD * CELL, dtype=float)
    x, y, drift = at[None, :], at[:, None], phase * DRIFT
    noise = edges.waves(x - drift, y) + edges.waves(y + drift, x) / 2
    levels = np.digitize(noise, (-0.12, 0.25)).astype(np.uint8)
    tiles = levels.reshape(PERIOD, CELL, PERIOD, CELL).swapaxes(1, 2)
    return np.asarray(tiles.reshape(-1, CELL, CELL))


@cache
def _pixels() -> NDArray[np.uint32]:
    table = np.full((2, edges.INSIDE + 1, BILLOWS, 4), 255, np.uint8)
    table[..., :3] = np.array([190, 220, 255])[:, None]
    table[:, : edges.EDGE, :, 3] = 0
    table[:, edges.EDGE] = (255, 255, 255, EDGE_ALPHA)
    table[:, edges.LIP :, :, 3] = np.array([THIN, THICK])[:, None]
    return table.view(np.uint32).ravel()
