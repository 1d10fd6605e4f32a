"""Keeping the ground from frame to frame, so that only the cells that change are composed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Mask, inside
from roguelike.engine.tiles.ground import Cells, Ground, pixels_of
from roguelike.engine.tiles.palette import COLD
from roguelike.engine.tiles.scene import Picture
from roguelike.engine.tiles.sprite_files import CELL


class KeptGround:
    """The part of a map that was last drawn. All beyond it counts as unknown, which is blank."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._box: Box = slice(0, 0), slice(0, 0)
        self._around = np.zeros((0, 0, 9), np.uint16)
        self._phases = np.zeros((0, 0), np.intp)
        self._tiles = np.zeros((0, 0, CELL, CELL), np.uint8)
        self._cold = np.zeros((0, 0), np.bool_)
        self._picture: Picture | None = None

    def picture(self, box: Box, cells: Cells, cold: Mask) -> Picture:
        """Return the picture of the cells in a box. It is the same one until they change."""
        if box != self._box:
            self._move_to(box)
        stale = (cells.around != self._around).any(axis=2) | (cells.phases != self._phases)
        if stale.any():
            self._tiles[stale] = self._ground.tiles_of(cells.where(stale))
            self._around[:], self._phases[:], self._picture = cells.around, cells.phases, None
        if self._picture is None or (cold != self._cold).any():
            tiles = self._tiles | cold[..., None, None] * COLD
            self._cold, self._picture = cold, Picture(pixels_of(tiles))
        return self._picture

    def _move_to(self, box: Box) -> None:
        """Keep what the old box and the new one share."""
        shared = _overlap(box, self._box)
        old, new = inside(shared, self._box), inside(shared, box)
        height, width = (side.stop - side.start for side in box)

        def moved(kept: NDArray[Any]) -> NDArray[Any]:
            array = np.zeros((height, width, *kept.shape[2:]), kept.dtype)
            array[new] = kept[old]
            return array

        self._around, self._phases = moved(self._around), moved(self._phases)
        self._box, self._tiles, self._picture = box, moved(self._tiles), None


def _overlap(first: Box, second: Box) -> Box:
    """It is empty if they do not meet."""
    rows, columns = (
        slice(max(a.start, b.start), max(a.start, b.start, min(a.stop, b.stop)))
        for a, b in zip(first, second, strict=True)
    )
    return rows, columns
