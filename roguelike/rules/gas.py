"""Gases spread and thin out. Each has its own array of densities, so they mix freely."""

import numpy as np

from roguelike.base.geometry import Mask
from roguelike.model.terrain import Density, Terrain

SWEEPS = 2
SHARE = 9  # A cell passes on this fraction of its excess over each neighbour.
TRACE = 4  # What a thinning gas loses each turn besides its percentage.


def diffuse(terrain: Terrain) -> None:
    """One turn. Once nothing moves, nothing is done until the terrain or a gas changes."""
    if not terrain.gases or not terrain.restless_gas:
        return
    terrain.restless_gas = False
    for gas, density in list(terrain.gases.items()):
        occupied = np.flatnonzero(density.any(axis=1))
        if not len(occupied):
            del terrain.gases[gas]
            continue
        rows = slice(max(occupied[0] - SWEEPS, 1), min(occupied[-1] + SWEEPS + 1, len(density) - 1))
        band, airy = density[rows], terrain.where("airy", (rows, terrain.grid.whole[1]))
        airy[:, [0, -1]] = False
        before = band.copy()
        for sweep in range(SWEEPS):
            _sweep(band.reshape(-1), airy.reshape(-1), terrain.grid.width, leaking=sweep == 0)
        band *= airy
        if gas.thins:
            np.maximum(
                band - band * np.int64(gas.thins) // 100 - TRACE, 0, out=band, casting="unsafe"
            )
        if (band != before).any():
            terrain.note_gas()


def _sweep(density: Density, airy: Mask, width: int, leaking: bool) -> None:
    """All flows are worked out from the same densities, so no direction is favoured.

    Gas that was let off inside something solid, such as a burning door, first leaks out of it.
    """
    flows = []
    for offset in (1, width - 1, width, width + 1):
        excess = density[:-offset] - density[offset:]
        flow = np.abs(excess) // SHARE * np.sign(excess)
        near, far = airy[:-offset], airy[offset:]
        flows.append((offset, flow * (np.where(excess > 0, far, near) if leaking else near & far)))
    for offset, flow in flows:
        density[:-offset] -= flow
        density[offset:] += flow
