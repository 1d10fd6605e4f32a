"""Signs on the map for what colour would otherwise tell alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.content.catalogue import Content
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import AiState
from roguelike.model.terrain import GAS_FELT
from roguelike.rules.perception import marked_cells, visible_monsters
from roguelike.ui import theme
from roguelike.ui.map.view import MapView


def mark_sleepers(view: MapView) -> None:
    """With a bubble, since a letter would read as another monster."""
    marked = marked_cells(view.world)
    for monster in visible_monsters(view.world):
        if monster.mind is AiState.ASLEEP and not monster.ally and monster.cell not in marked:
            view.badge(monster.cell, monster.kind.glyph, "°", theme.DIM)


def sign_of(kind: TerrainKind) -> str:
    """What burns or swallows has `!`, and any other hazard `*`. A letter would be a monster."""
    return ("!" if kind.aflame or kind.swallows else "*") if kind.hazard else ""


@cache
def _pairs(content: Content) -> NDArray[np.int32]:
    """For each kind of terrain, the two characters that stand for it, or zeros."""
    signs = [(kind.glyph, sign_of(kind)) for kind in content.terrain_kinds]
    return np.array([(ord(a), ord(b)) if b else (0, 0) for a, b in signs], np.int32)


def mark_dangers(view: MapView, every: bool) -> None:
    """Short of `every` one, those that only colour would tell from something milder."""
    world, level, camera = view.world, view.world.level, view.camera
    rows, columns = box = camera.box(level.grid, view.size)
    gases = [gas for gas in level.terrain.gases if every or gas.hazard]
    molten = level.memory.where("aflame", box) & level.memory.where("swallows", box)
    molten &= not view.tiles  # Its tile is unlike water's.
    if not (every or gases or molten.any()):
        return
    table = _pairs(world.content)
    pairs = table.take(level.memory.indexes[box], axis=0) * level.known[box][..., None]
    kept = level.memory.where("stairs")[box] | (pairs[..., 0] > 0)
    if not every:
        pairs[~molten] = 0
    for gas in sorted(gases, key=lambda gas: gas.hazard):
        felt = level.view.visible[box] & (level.terrain.gases[gas][box] >= GAS_FELT) & ~kept
        pairs[felt] = ord(gas.glyph), ord(sign_of(gas) or gas.glyph)
    actors = (actor.cell for actor in (world.hero, *visible_monsters(world)))
    for cell in (*actors, *level.remembered_items, *marked_cells(world)):
        x, y = level.grid.xy(cell)
        if rows.start <= y < rows.stop and columns.start <= x < columns.stop:
            pairs[y - rows.start, x - columns.start] = 0
    ys, xs = np.nonzero(pairs[..., 0])
    down, across = ys + rows.start - camera.y, 2 * (xs + columns.start - camera.x)
    glyphs = view.console.ch
    glyphs[down, across], glyphs[down, across + 1] = pairs[ys, xs].T
