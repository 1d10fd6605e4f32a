"""A mask in the form that libtcod's own functions take."""

from typing import Any

import numpy as np
from tcod.cffi import ffi

from roguelike.base.geometry import Mask

TRANSPARENT, WALKABLE, IN_VIEW = FLAGS = range(3)


def tcod_map(mask: Mask, flag: int) -> tuple[Any, Mask]:
    """A `TCOD_Map` with one flag filled in, and its cells, which must be kept while it is used."""
    height, width = mask.shape
    cells = np.empty((height, width, len(FLAGS)), np.bool_)
    cells[..., flag] = mask
    first = ffi.from_buffer("struct TCOD_MapCell*", cells)
    return ffi.new("struct TCOD_Map*", (width, height, width * height, first)), cells
