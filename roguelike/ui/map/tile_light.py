"""The light in tiles: coloured and wavering on what is seen, and cold and still in memory."""

import math

import numpy as np
from numpy.typing import NDArray

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Mask
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.engine.tiles.lighting import SAMPLE_SPACING, smoothed
from roguelike.engine.tiles.palette import Inks
from roguelike.engine.tiles.scene import Stamp
from roguelike.ui.map.art import art_of
from roguelike.ui.map.tile_canvas import HALF, Canvas
from roguelike.ui.map.tile_ground import landmarks
from roguelike.ui.map.view import MapView

# How bright a light's strongest channel makes things: never near black, and levelling off.
EXPOSURE = np.minimum(72 + 300 * (1 - np.exp(-np.arange(1024) / 330)), 255).astype(np.float32)
DUSK = np.array([20, 22, 30], np.float32)  # Added to all light, so that the faintest has a hue.
REMEMBERED, LANDMARK, GLOWING = (64, 76, 122), (112, 122, 164), (176, 150, 160)
# What a cell's light counts for beside its neighbours'. Light fades out before the unknown.
OPEN, BLOCKING, UNKNOWN, AFLAME = 1, 0.001, 2.5, 6
FLICKER, SWELL = 0.07, 0.34  # The most that each takes from the light.


class Light:
    """The colour that multiplies each cell on screen, and one more all round.

    Only what falls on visible cells is used, so that none gives anything away.
    """

    def __init__(self, view: MapView, kinds: Inks, visible: Mask) -> None:
        content, clock = view.world.content, view.moment.clock
        self._grid, self._x, self._y = view.level.grid, view.box[1].start, view.box[0].start
        remembered, weights = _by_kind(content)
        self._colours, self._weights = remembered.take(kinds, axis=0), weights.take(kinds)
        lit = _exposed(view.widened(view.level.view.colours)[visible][:, :3] + DUSK)
        warmth = ((lit[:, 0] - lit[:, 2]) / 12).clip(0, 1)
        self.flickers = bool(warmth.any())
        if clock is not None and self.flickers:
            lit *= (1 - FLICKER * warmth * self._wave(visible, clock))[:, None]
        self._colours[visible] = lit
        flames = content.terrain_flags("aflame").take(kinds) & visible
        self._colours[flames], self._weights[flames] = 255, AFLAME  # Fire is its own light.
        if (pools := art_of(content).ground(view.level).pools.take(kinds)).any():
            times = visible[pools] * (clock or 0)
            self._colours[pools] *= (1 - SWELL * self._swell(pools, times))[:, None]
            self.flickers |= bool((pools & visible).any())

    def _wave(self, where: Mask, clock: float) -> NDArray[np.floating]:
        """From 0 to 1, for each of these cells."""
        rows, columns = where.nonzero()
        across = np.sin((columns + self._x) * 0.5 + clock * 5.3 % math.tau)
        down = np.sin((rows + self._y) * 0.6 + clock * 8.9 % math.tau)
        return np.asarray((across + down + 2) / 4)

    def _swell(self, where: Mask, times: NDArray[np.floating]) -> NDArray[np.floating]:
        """Likewise, but broad and slow."""
        rows, columns = where.nonzero()
        x, y = columns + self._x, rows + self._y
        first, second = np.sin(x * 0.8 + y * 0.5 + times * 0.5), np.sin(y - x * 0.45 - times * 0.3)
        return np.asarray((first + second + 2) / 4)

    def shine(self, canvas: Canvas) -> None:
        """Light the ground. The first sample is the middle of the cell before the first."""
        (left, top), shift = canvas.corner(self._x, self._y), HALF + SAMPLE_SPACING // 2
        samples = smoothed(self._colours, self._weights)
        canvas.scene.light = Stamp(samples, left - shift, top - shift, scale=SAMPLE_SPACING)

    def on(self, cell: Cell, least: int) -> Colour:
        """Return the light for what stands on a cell, with no channel under `least`."""
        (x, y), share = self._grid.xy(cell), 1 - least / 255
        red, green, blue = self._colours[y - self._y + 1, x - self._x + 1].tolist()
        return least + int(red * share), least + int(green * share), least + int(blue * share)


def _exposed(falling: NDArray[np.float32]) -> NDArray[np.float32]:
    """The paler a light, the less of its hue shows: a torch is near neutral, and a fire is warm."""
    most = _strongest(falling)
    brightness = EXPOSURE.take(most.astype(np.intp), mode="clip")
    lack = 1 - falling / most
    return np.asarray(brightness * (1 - lack * _strongest(lack) ** 2))


def _strongest(colours: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray(np.maximum(np.maximum(colours[:, :1], colours[:, 1:2]), colours[:, 2:]))


@content_cache()
def _by_kind(content: Content) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    remembered = np.where(landmarks(content)[:, None], LANDMARK, REMEMBERED).astype(np.float32)
    remembered[[bool(kind.hazard and kind.glow) for kind in content.terrain_kinds]] = GLOWING
    weights = np.where(content.terrain_flags("transparent"), OPEN, BLOCKING).astype(np.float32)
    remembered[0], weights[0] = 0, UNKNOWN
    return remembered, weights
