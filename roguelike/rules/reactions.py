"""Terrain acting on terrain: burning, melting, boiling, flowing, dying down, and spreading gas.

All of it is whole-array work over the part of the level that can still change. Dice are rolled
only for cells that might, in reading order, so the size of that part never alters the result.
"""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Mask, grown, union
from roguelike.content.terrain import LIQUID, TerrainKind
from roguelike.model.terrain import Cells, Density, Terrain
from roguelike.model.world import Trigger, World
from roguelike.rules import airflow

MELT_CHANCE = 50
SWEEPS = 2
SHARE = 9  # A cell passes on this fraction of its excess over each neighbour.
WIND_TAKES = 5  # A draught loses this fraction of a lasting gas each turn.
TRACE = 4  # What a thinning gas loses each turn besides its percentage.


def react(world: World) -> None:
    """Give terrain one turn to burn, melt, boil, flow and die down."""
    terrain = world.level.terrain
    if terrain.restless is None:
        return
    box, terrain.restless = terrain.grid.widened(terrain.restless, 2), None
    numbers = terrain.content.terrain_numbers
    flames, fuel = terrain.where("aflame", box), terrain.where("burns_to", box) & terrain.inner[box]
    heat = grown(flames)

    # Everything is decided before anything changes, so that fire moves one cell a turn.
    fading = _cells(terrain, box, terrain.where("fades_to", box))
    catching = _cells(terrain, box, heat & fuel)
    melting = _cells(terrain, box, heat & terrain.where("melts_to", box))
    wet = terrain.where("wet", box)
    quenched = _cells(terrain, box, grown(wet) & terrain.where("quenches_to", box))
    boiling = _cells(
        terrain, box, grown(terrain.where("boiling", box)) & wet & terrain.where("boils_to", box)
    )
    active = np.concatenate((fading, catching, melting, quenched, boiling))
    if not len(active):
        return
    terrain.restless = union(terrain.restless, terrain.grid.bounds(active))
    kinds = terrain.indexes.reshape(-1)
    # Flames last until the fuel beside them has caught, so that a fire never fizzles by chance.
    fed = (grown(fuel) & flames)[terrain.where("fades_to", box)]
    faded = _lucky(world, fading, numbers("fade_chance").take(kinds.take(fading)) * ~fed)
    caught = _lucky(world, catching, numbers("burn_chance").take(kinds.take(catching)))
    melted = _lucky(world, melting, MELT_CHANCE)

    release_gas(terrain, fading, "emits")
    release_gas(terrain, np.concatenate((boiling, quenched)), "boils_to")
    before = kinds.copy()
    _flow(terrain, box, fading)
    for cell in faded[terrain.content.terrain_flags("on_fade").take(kinds.take(faded))].tolist():
        kind, actor = terrain.at(cell), world.level.occupants.get(cell)
        if not kind.sets or (actor and kind.affects(actor.traits)):  # Wax sets on no flier.
            world.triggers.append(Trigger(kind.on_fade, kind, cell))
    done = kinds != before  # What a flow has just covered is no longer there to change.
    for cells, key in (
        (quenched, "quenches_to"), (caught, "burns_to"), (melted, "melts_to"), (faded, "fades_to"),
    ):  # fmt: skip
        if len(cells):
            terrain.transform(cells[~done.take(cells)], key)
            done[cells] = True


def wither(world: World) -> None:
    """Take away the conjured terrain whose time is up, unless it has become something else."""
    level = world.level
    for cell, conjured in list(level.conjured.items()):
        if conjured.until <= world.tick:
            del level.conjured[cell]
            if level.terrain.at(cell) is conjured.kind:
                level.terrain.set(cell, conjured.covers)


def release_gas(terrain: Terrain, cells: Cells, key: str) -> None:
    """Each cell gives off its `amount` of the gas that `key` names."""
    content, cells = terrain.content, np.asarray(cells, np.intp)
    kinds = terrain.indexes.take(cells)
    gases = content.terrain_links(key).take(kinds)
    for gas in np.flatnonzero(np.bincount(gases)).tolist():
        if gas:
            amounts = content.terrain_numbers("amount").take(kinds[gases == gas])
            terrain.add_gas(cells[gases == gas], content.terrain_kinds[gas], amounts)


def _flow(terrain: Terrain, box: Box, fading: NDArray[np.intp]) -> None:
    """A surge covers the bare cells around it with a lesser one, down to a still pool.

    Water runs over flames too, and so puts them out.
    """
    links = terrain.content.terrain_links("spreads")
    surges = links.take(terrain.indexes.take(fading))
    if surges.any():
        flowing, taken = links.take(terrain.indexes[box]), terrain.layers[LIQUID][box] != 0
        # By id, so that the order of the data file does not decide where two flows meet.
        for surge in sorted(
            set(surges.tolist()) - {0}, key=lambda i: terrain.content.terrain_kinds[i].id
        ):
            yielding = terrain.where("bare", box)
            if terrain.content.terrain_kinds[surge].wet:
                yielding |= terrain.where("boiling", box) & terrain.where("walkable", box)
            reached = grown(flowing == surge) & yielding & ~taken
            terrain.change(_cells(terrain, box, reached), surge, replacing=False)
            taken |= reached


def _cells(terrain: Terrain, box: Box, mask: Mask) -> NDArray[np.intp]:
    return terrain.grid.cell_array(mask, box)


def _lucky(
    world: World, cells: NDArray[np.intp], chance: NDArray[np.int32] | int
) -> NDArray[np.intp]:
    return world.rng.lucky(cells, chance) if len(cells) else cells


def diffuse(terrain: Terrain) -> None:
    """Give gases one turn to spread and thin. Once nothing moves, it costs nothing."""
    if not terrain.gases or not terrain.restless_gas:
        return
    terrain.restless_gas = False
    for gas, density in list(terrain.gases.items()):
        occupied = np.flatnonzero(density.any(axis=1))
        if not len(occupied):
            del terrain.gases[gas]
            continue
        reach = gas_reach(terrain)
        rows = slice(max(occupied[0] - reach, 1), min(occupied[-1] + reach + 1, len(density) - 1))
        band, airy = density[rows], terrain.where("airy", (rows, terrain.grid.whole[1]))
        airy[:, [0, -1]] = False
        before = band.copy()
        box = rows, terrain.grid.whole[1]
        drift(gas, band, airy, airflow.winds(terrain, box) if terrain.draughty else None)
        if (band != before).any():
            terrain.note_gas()


def gas_reach(terrain: Terrain) -> int:
    """The most cells that gas can travel in a turn."""
    return airflow.REACH if terrain.draughty else SWEEPS


def drift(
    gas: TerrainKind, density: Density, airy: Mask, winds: NDArray[np.int32] | None = None
) -> None:
    """Spread and thin one gas for a turn, in place. The first and last columns must not be airy."""
    blown = None if winds is None else airflow.carried(density, airy, winds)
    for sweep in range(SWEEPS):
        _sweep(density.reshape(-1), airy.reshape(-1), density.shape[1], leaking=sweep == 0)
    if blown is not None:
        # Even a gas that never thins must be lost in the wind, or it could go round for ever.
        density += blown if gas.thins else np.maximum(blown - blown // WIND_TAKES - TRACE, 0)
    density *= airy
    if gas.thins:
        thinned = density - density * np.int64(gas.thins) // 100 - TRACE
        np.maximum(thinned, 0, out=density, casting="unsafe")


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
