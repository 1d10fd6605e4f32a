"""How gases spread and thin. It is whole-array work, over no more than each cloud's box."""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Mask
from roguelike.content.terrain import TerrainKind
from roguelike.model.terrain import Density, Terrain
from roguelike.rules import airflow

SWEEPS = 2
SHARE = 9  # A cell passes on this fraction of its excess over each neighbour.
WIND_TAKES = 5  # A draught loses this fraction of a lasting gas each turn.
TRACE = 4  # What a thinning gas loses each turn besides its percentage.


def diffuse(terrain: Terrain) -> None:
    """Give gases one turn to spread and thin. Once nothing moves, it costs nothing."""
    if not terrain.gases or not terrain.restless_gas:
        return
    terrain.restless_gas = False
    for gas, density in list(terrain.gases.items()):
        if not (cloud := terrain.grid.extent(density)):
            del terrain.gases[gas]
            continue
        rows, columns = terrain.grid.widened(cloud, gas_reach(terrain) + 1)
        box = slice(max(rows.start, 1), min(rows.stop, len(density) - 1)), columns
        airy, after = terrain.where("airy", box), density[box].copy()
        airy[:, 0] = airy[:, -1] = False
        drift(gas, after, airy, airflow.winds(terrain, box) if terrain.draughty else None)
        if after.tobytes() != density[box].tobytes():
            density[box] = after
            terrain.note_gas()


def gas_reach(terrain: Terrain) -> int:
    """The most cells that gas can travel in a turn."""
    return airflow.REACH if terrain.draughty else SWEEPS


def drift(
    gas: TerrainKind, density: Density, airy: Mask, winds: NDArray[np.int32] | None = None
) -> None:
    """Spread and thin one gas for a turn, in place. The first and last columns must not be airy."""
    blown = None if winds is None else airflow.carried(density, airy, winds)
    _spread(density.reshape(-1), airy.reshape(-1), density.shape[1])
    if blown is not None:
        # Even a gas that never thins must be lost in the wind, or it could go round for ever.
        density += blown if gas.thins else np.maximum(blown - blown // WIND_TAKES - TRACE, 0)
    density *= airy
    if gas.thins:
        thinned = density - density * np.int64(gas.thins) // 100 - TRACE
        np.maximum(thinned, 0, out=density, casting="unsafe")


def _spread(density: Density, airy: Mask, width: int) -> None:
    """A sweep's flows are all worked out from the same densities, so no direction is favoured.

    Gas that was let off inside something solid, such as a burning door, first leaks out of it.
    """
    offsets = (1, width - 1, width, width + 1)
    sides = [(density[:-offset], density[offset:]) for offset in offsets]
    joined = ways = [airy[:-offset] & airy[offset:] for offset in offsets]
    if np.count_nonzero(density[~airy]):
        ways = [
            np.where(near > far, airy[offset:], airy[:-offset])
            for offset, (near, far) in zip(offsets, sides, strict=True)
        ]
    for _ in range(SWEEPS):
        excesses = [(near - far) * way for (near, far), way in zip(sides, ways, strict=True)]
        for (near, far), excess in zip(sides, excesses, strict=True):
            flow = (excess / SHARE).astype(np.int32)  # Towards zero, so alike in both directions.
            near -= flow
            far += flow
        ways = joined
