"""Recolouring a finished frame for eyes that need it, through tables that are built once."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.engine.tiles.palette import Rgba
from roguelike.engine.tiles.scene import SceneConsole

Colours = NDArray[np.floating]  # Red, green and blue along the last axis, from 0 to 1.

# What is seen with no green cones, and with no blue ones, in linear light.
# From Machado, Oliveira and Fernandes (2009).
DEUTAN = ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969))
TRITAN = ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304))
# Each scheme moves what its eyes lose into the channels that they keep. The numbers were
# chosen to keep the game's own colours apart.
SHIFTS = {
    "red-green": (DEUTAN, ((-0.2, 0.2, -0.8), (-0.9, -1, -0.1), (-0.5, 0.6, 1.1))),
    "blue-yellow": (TRITAN, ((-0.8, -0.4, 0.1), (0, -0.4, -0.7), (0.1, 0.1, 0.1))),
}
GAMMA = 2.2
LEVELS = 64  # To a channel, so that a colour is an index of 18 bits.
HALF_BLOCK = ord("▀")
STEEPER = np.interp(np.arange(256), (12, 70, 170, 255), (0, 80, 235, 255)).astype(np.uint8)


def seen_by(eyes: tuple[tuple[float, ...], ...], colours: Colours) -> Colours:
    """Return the colours as these eyes see them."""
    linear = _mixed(eyes, colours**GAMMA)
    return np.asarray(linear.clip(0, 1) ** (1 / GAMMA), np.float32)


def recolour(console: Console, scheme: str) -> None:
    """Change a finished frame's colours to a scheme's, in place."""
    if isinstance(console, SceneConsole):
        console.scheme = scheme  # For its scenes and icons, which are recoloured when painted.
    if scheme == "standard":
        return
    cells = console.rgba.view(np.uint32).reshape(-1, 3)  # The character, then its two colours.
    inks, papers = _tables(scheme)
    ink, paper = _index(cells[:, 1]), _index(cells[:, 2])
    # In a picture the ink is a pixel like the paper, and has to match it.
    cells[:, 1] = np.where(cells[:, 0] == HALF_BLOCK, papers.take(ink), inks.take(ink))
    cells[:, 2] = papers.take(paper)


def recoloured(pixels: Rgba, scheme: str) -> Rgba:
    """Return a picture's pixels in a scheme's colours."""
    if scheme == "standard":
        return pixels
    if scheme not in SHIFTS:
        changed = STEEPER.take(pixels)
    else:
        packed = np.ascontiguousarray(pixels).view(np.uint32)
        changed = _tables(scheme)[0].take(_index(packed)).view(np.uint8)
    changed[..., 3] = pixels[..., 3]
    return changed


def _index(packed: NDArray[np.uint32]) -> NDArray[np.integer]:
    return (packed >> 2) & 0x3F | (packed >> 4) & 0xFC0 | (packed >> 6) & 0x3F000


@cache
def _tables(scheme: str) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """What becomes of each colour as ink, and as paper."""
    blue, green, red = np.indices((LEVELS,) * 3, np.float32).reshape(3, -1) / (LEVELS - 1)
    colours = np.stack((red, green, blue), axis=1)
    if scheme in SHIFTS:
        eyes, shift = SHIFTS[scheme]
        lost = colours - seen_by(eyes, colours)
        table = _packed(colours + _mixed(shift, lost))
        return table, table
    most, least = (pick(pick(red, green), blue)[:, None] for pick in (np.maximum, np.minimum))
    # Near-black ink and near-white paper are left alone: together they are the cursor.
    lifted = colours / np.maximum(most, 0.01) * most**0.4 * 0.8 + 0.2 * most**0.4
    inks = np.where(most < 0.07, colours, lifted)
    papers = np.where(least > 0.7, colours, (colours - 0.06) * 0.7)
    return _packed(inks), _packed(papers)


def _mixed(matrix: tuple[tuple[float, ...], ...], colours: Colours) -> Colours:
    """Not with `@`, which would start threads that take longer than the work."""
    channels = [sum(colours[..., i] * share for i, share in enumerate(row)) for row in matrix]
    return np.stack(channels, axis=-1)


def _packed(colours: Colours) -> NDArray[np.uint32]:
    channels = np.full((len(colours), 4), 255, np.uint8)
    channels[:, :3] = (colours.clip(0, 1) * 255).round()
    return channels.view(np.uint32).ravel()
