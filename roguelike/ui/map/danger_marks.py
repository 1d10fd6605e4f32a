"""Signs for hazards, so that none is told by its colour alone."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.terrain import TerrainKind
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_FELT

SIGNS = (ord("!"), ord("*"))


def danger_marks(level: Level, box: Box, every: bool) -> NDArray[np.int32] | None:
    """Return a glyph and a sign for each cell in a box, or zeros. None means that there are none.

    They are for `every` hazard, or else for those whose glyphs milder things share.
    """
    gases = [gas for gas in level.terrain.gases if every or gas.hazard]
    molten = level.memory.where("aflame", box) & level.memory.where("swallows", box)
    if not (every or gases or molten.any()):
        return None
    table = _pairs(level.terrain.content)
    pairs = table.take(level.memory.indexes[box], axis=0) * level.known[box][..., None]
    kept = level.memory.where("stairs", box) | (pairs[..., 0] > 0)
    if not every:
        pairs[~molten] = 0
    for gas in sorted(gases, key=lambda gas: gas.hazard):
        felt = level.view.visible[box] & (level.terrain.gases[gas][box] >= GAS_FELT) & ~kept
        pairs[felt] = ord(gas.glyph), ord(_sign_of(gas) or gas.glyph)
    return np.asarray(pairs)


def _sign_of(kind: TerrainKind) -> str:
    """What burns or swallows has `!`, and any other hazard `*`. A letter would be a monster."""
    return ("!" if kind.aflame or kind.swallows else "*") if kind.hazard else ""


@content_cache()
def _pairs(content: Content) -> NDArray[np.int32]:
    """For each kind of terrain, the two characters that stand for it, or zeros."""
    signs = [(kind.glyph, _sign_of(kind)) for kind in content.terrain_kinds]
    return np.array([(ord(a), ord(b)) if b else (0, 0) for a, b in signs], np.int32)
