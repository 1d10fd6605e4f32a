"""The terrain's colours: lit where it is seen, and cold blue where it is only remembered."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.terrain import TerrainKind
from roguelike.engine.tiles.grain import grains_at
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_FELT
from roguelike.ui import theme

FLICKERS_PER_SECOND = 6
GRAINS = 32
WOBBLE = np.linspace(-1, 1, GRAINS, dtype=np.float32)  # For each grain.
# How bright a channel of light makes things: never quite black, and levelling off past white.
EXPOSURE = (0.26 + 1.25 * (1 - np.exp(-np.arange(1024) / 210))).astype(np.float32)
MEMORY_TINT = np.array([0.26, 0.31, 0.50, 0], np.float32)
DARKEST = np.array((*theme.VOID, 255) * 2, np.float32)


class _TerrainColours(NamedTuple):
    """By kind and grain. A colour is a glyph's RGBA and then its background's, as on a console."""

    lit: NDArray[np.float32]
    remembered: NDArray[np.uint64]


def paint(
    level: Level, box: Box, kinds: NDArray[np.intp], clock: float | None
) -> tuple[NDArray[np.uint64], bool]:
    """Return the terrain's colours in a box, and whether any flicker.

    Only the seen is worked out; the rest is looked up.
    """
    content = level.terrain.content
    palette, visible = _palette(content), level.view.visible[box]
    grains, seen = _grains_over(box), kinds[visible]
    restless = content.terrain_flags("flickers").take(seen)
    for density in level.terrain.gases.values():
        restless |= density[box][visible] >= GAS_FELT
    flickers = clock is not None and bool(restless.any())
    if clock is not None and flickers:
        moved = _grains_over(box, int(clock * FLICKERS_PER_SECOND))
        grains[visible] = np.where(restless, moved[visible], grains[visible])
    shades = kinds * GRAINS + grains
    light = level.view.light[box][visible].repeat(2).view("<u2").reshape(-1, 8)
    lit = palette.lit.take(shades[visible], axis=0) * EXPOSURE.take(light, mode="clip")
    for gas, density in level.terrain.gases.items():
        thickness = density[box][visible]
        opacity = np.minimum(np.sqrt(thickness / 2200, dtype=np.float32), 0.8)
        opacity *= (thickness >= GAS_FELT) * (1 + WOBBLE.take(grains[visible]) / 8)
        lit += (np.array((*gas.colour, 0, *gas.background, 0), np.float32) - lit) * opacity[:, None]
    colours = palette.remembered.take(shades)
    colours[visible] = _packed(lit)
    return colours, flickers


def is_landmark(kind: TerrainKind) -> bool:
    """Return whether it keeps its colour in memory, to be found again or avoided."""
    useful = kind.stairs or kind.sells or kind.opens_to or kind.pushes_to or kind.lights_to
    return bool(kind.hazard or useful or kind.snuffs_to)


@content_cache()
def _palette(content: Content) -> _TerrainColours:
    kinds = content.terrain_kinds
    lit = np.array([((*kind.colour, 0), (*kind.background, 0)) for kind in kinds], np.float32)
    remembered = lit[..., :3].mean(axis=2, keepdims=True) * MEMORY_TINT * 0.8 + lit * 0.09
    for index, kind in enumerate(kinds):
        if kind.aflame and kind.fades_to:  # It may be out by now: a dull flame, on dark ground.
            remembered[index] = lit[index, 1] * np.array([[0.7], [0.08]])
        elif is_landmark(kind):
            remembered[index] = lit[index] * np.array([[0.6 if kind.hazard else 0.75], [0.45]])
    remembered[0] = 0  # The unknown.
    mottle = 1 + np.array([[kind.mottle / 100] for kind in kinds], np.float32) * WOBBLE
    lit, remembered = (
        (colours.reshape(-1, 1, 8) * mottle[..., None]).reshape(-1, 8)
        for colours in (lit, remembered)
    )
    return _TerrainColours(lit, _packed(remembered))


def _packed(colours: NDArray[np.float32]) -> NDArray[np.uint64]:
    return np.minimum(np.maximum(colours, DARKEST), 255).astype(np.uint8).view(np.uint64)[:, 0]


def _grains_over(box: Box, shift: int = 0) -> NDArray[np.intp]:
    rows, columns = box
    size = columns.stop - columns.start, rows.stop - rows.start
    return grains_at(columns.start + shift, rows.start + 17 * shift, *size) % GRAINS
