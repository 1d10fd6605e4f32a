"""The terrain in tiles: its picture, its gases and its signs."""

from functools import lru_cache

import numpy as np

from roguelike.base.geometry import Mask
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.engine.tiles.clouds import cloud
from roguelike.engine.tiles.ground import Ground
from roguelike.engine.tiles.kept_ground import KeptGround
from roguelike.engine.tiles.palette import Inks
from roguelike.engine.tiles.scene import Picture, Stamp
from roguelike.model.terrain import GAS_FELT, GAS_THICK
from roguelike.ui.map.art import art_of
from roguelike.ui.map.colours import is_landmark
from roguelike.ui.map.danger_marks import SIGNS, danger_marks
from roguelike.ui.map.tile_canvas import Canvas
from roguelike.ui.map.view import MapView

Shape = tuple[int, ...]
REMEMBERED_STAIRS = (225, 228, 245)


def draw_ground(view: MapView, canvas: Canvas, kinds: Inks, visible: Mask) -> bool:
    """Draw the ground, unlit, and any gas. Return whether any of it moves.

    The arrays have a cell more all round than is on screen.
    """
    level, content = view.level, view.world.content
    ground, x, y = art_of(content).ground(level), view.box[1].start, view.box[0].start
    moves = bool(ground.moves.take(kinds[visible]).any())
    cells = ground.cells_of(kinds, x, y, canvas.phase * moves, visible[1:-1, 1:-1])
    cold = ~(visible | landmarks(content).take(kinds))[1:-1, 1:-1]
    picture = _kept(ground).picture(view.box, cells, cold)
    canvas.scene.ground = Stamp(picture, *canvas.corner(x, y))
    stairs = (content.terrain_flags("stairs").take(kinds) & ~visible)[1:-1, 1:-1]
    for row, column in np.argwhere(stairs).tolist():  # Over the light, to be found at a glance.
        picture = art_of(content).prop(content.terrain_kinds[kinds[row + 1, column + 1]]).frame(0)
        canvas.centre(picture, canvas.corner(x + column, y + row), REMEMBERED_STAIRS)
    for gas, everywhere in level.terrain.gases.items():
        density = view.widened(everywhere) * visible
        if (felt := density >= GAS_FELT).any():
            layers = np.array([felt, density >= GAS_THICK, ground.walls.take(kinds) & ~felt])
            rows, columns = (_around(felt.any(axis=axis)) for axis in (1, 0))
            layers, at = layers[:, rows, columns], (x + columns.start, y + rows.start)
            picture = _cloud(layers.tobytes(), layers.shape, *at, canvas.phase)
            canvas.add(Stamp(picture, *canvas.corner(*at), gas.colour))
            moves = True
    return moves


def draw_hazard_signs(view: MapView, canvas: Canvas) -> None:
    """Put a sign on each hazard, for those who cannot go by its colour."""
    if (marks := danger_marks(view.level, view.box, every=True)) is not None:
        sign, (rows, columns) = art_of(view.world.content).mark("hazard").icon, view.box
        for y, x in np.argwhere(np.isin(marks[..., 1], SIGNS)).tolist():
            canvas.add(Stamp(sign, *canvas.corner(columns.start + x, rows.start + y)))


@content_cache()
def landmarks(content: Content) -> Mask:
    """Return which kinds of terrain keep their colour in memory."""
    return np.array([is_landmark(kind) for kind in content.terrain_kinds])


def _around(line: Mask) -> slice:
    """From the first that is set to the last, with room for an edge and for its neighbours."""
    found = np.flatnonzero(line)
    return slice(max(int(found[0]) - 2, 0), int(found[-1]) + 3)


@lru_cache(maxsize=2)
def _kept(ground: Ground) -> KeptGround:
    return KeptGround(ground)


# Most frames have the clouds of the one before. Arrays come as bytes, which a cache can compare.
@lru_cache(maxsize=4)
def _cloud(layers: bytes, shape: Shape, x: int, y: int, phase: int) -> Picture:
    felt, thick, hidden = np.frombuffer(layers, np.bool_).reshape(shape)
    return cloud(felt, thick, hidden, x, y, phase)
