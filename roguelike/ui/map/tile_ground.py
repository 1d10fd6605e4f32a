"""The terrain in tiles: its picture, and the light on it."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.content.catalogue import Content
from roguelike.engine.tiles.ground import COLD, Ground, pixels_of
from roguelike.engine.tiles.palette import Inks
from roguelike.engine.tiles.scene import Picture
from roguelike.ui.map.colours import is_landmark

# How bright a light's strongest channel makes things: never near black, and levelling off.
EXPOSURE = np.minimum(112 + 165 * (1 - np.exp(-np.arange(1024) / 150)), 255).astype(np.float32)
DUSK = np.array([20, 22, 30], np.float32)  # Added to all light, so that the faintest has a hue.
HUE = 0.62  # How much of a light's colour things take.
REMEMBERED, LANDMARK = (72, 84, 132), (124, 134, 176)
# What a cell's light counts for beside its neighbours'. Light fades out before the unknown.
OPEN, BLOCKING, UNKNOWN = 1, 0.001, 2.5
FLICKER = 0.07


def ground_picture(
    content: Content, ground: Ground, kinds: Inks, visible: Mask, x: int, y: int, phase: int
) -> Picture:
    """Return the ground, unlit. The arrays have a cell more all round than it, which is at x, y."""
    cold = ~(visible | _landmarks(content).take(kinds))
    both = np.stack([kinds, visible, cold])
    return _composed(ground, both.tobytes(), both.shape, x, y, phase)


@lru_cache(maxsize=2)  # Most frames have the ground of the one before.
def _composed(
    ground: Ground, packed: bytes, shape: tuple[int, ...], x: int, y: int, phase: int
) -> Picture:
    kinds, visible, cold = np.frombuffer(packed, np.uint8).reshape(shape)
    tiles = ground.compose(kinds, x, y, phase, visible[1:-1, 1:-1] > 0)
    tiles |= cold[1:-1, 1:-1, None, None] * COLD
    return Picture(pixels_of(tiles))


def cell_light(
    content: Content, kinds: Inks, visible: Mask, falling: NDArray[np.uint16]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return the colour that multiplies each cell, and its weight in smoothing that.

    Only the light that is `falling` on visible cells is used, so that none gives anything away.
    """
    remembered, weights = _by_kind(content)
    light = remembered.take(kinds, axis=0)
    seen = falling[visible][:, :3] + DUSK
    most = np.maximum(np.maximum(seen[:, :1], seen[:, 1:2]), seen[:, 2:])
    light[visible] = EXPOSURE.take(most.astype(np.intp), mode="clip") * (
        1 - HUE + HUE * seen / most
    )
    return light, weights.take(kinds)


def flicker(light: NDArray[np.float32], visible: Mask, x: int, y: int, clock: float) -> bool:
    """Let warm light waver, in place, and return whether there is any."""
    warmth = np.clip((light[..., 0] - light[..., 2]) / 30, 0, 1) * visible
    rows, columns = np.ogrid[y : y + light.shape[0], x : x + light.shape[1]]
    wave = np.sin(columns * 0.5 + clock * 5.3 % 6.283) + np.sin(rows * 0.6 + clock * 8.9 % 6.283)
    light *= (1 - FLICKER * warmth * (wave + 2) / 4)[..., None]
    return bool(warmth.any())


@cache
def _landmarks(content: Content) -> Mask:
    return np.array([is_landmark(kind) for kind in content.terrain_kinds])


@cache
def _by_kind(content: Content) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    remembered = np.where(_landmarks(content)[:, None], LANDMARK, REMEMBERED).astype(np.float32)
    weights = np.where(content.terrain_flags("transparent"), OPEN, BLOCKING).astype(np.float32)
    remembered[0], weights[0] = 0, UNKNOWN
    return remembered, weights
