"""A map's terrain as three stacked arrays: ground, liquid and surface.

Each holds positions in `content.terrain_kinds`, where 0 is `nothing`. The topmost kind on a cell
decides how it behaves: a bridge over a chasm is a bridge, until it burns away.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.content.catalogue import Content
from roguelike.content.terrain import GROUND, LIQUID, SURFACE, TerrainKind

Kinds: TypeAlias = NDArray[np.uint8]


def solid(content: Content, shape: tuple[int, ...], kind: TerrainKind) -> Kinds:
    layers = np.zeros((3, *shape), np.uint8)
    layers[GROUND] = content.terrain_index[kind]
    return layers


def topmost(layers: Kinds) -> Kinds:
    ground, liquid, surface = layers
    return np.asarray(np.where(surface, surface, np.where(liquid, liquid, ground)))


def paint(
    content: Content, layers: Kinds, where: Any, kind: TerrainKind, floor: TerrainKind
) -> None:
    """Make `kind` topmost on `where`, which is any numpy index into one layer.

    A liquid or surface needs something to lie on: it turns a wall into `floor`, and brings its
    usual `under` with it where there is no liquid yet.
    """
    index = content.terrain_index
    if kind.height > GROUND:
        ground = layers[GROUND][where]
        layers[GROUND][where] = np.where(
            content.terrain_flags("bare")[ground], ground, index[floor]
        )
    if kind.under:
        below = layers[kind.under.height]
        keep = below[where] if kind.under.height == LIQUID else 0
        below[where] = np.where(keep, keep, index[kind.under])
    layers[kind.height][where] = index[kind]
    for above in range(kind.height + 1, SURFACE + 1):
        layers[above][where] = 0
