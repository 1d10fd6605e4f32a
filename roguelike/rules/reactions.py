"""Terrain acting on terrain: burning, melting, boiling, flowing, dying down, and spreading gas.

All of it is whole-array work over the part of the level that can still change. Dice are rolled
only for cells that might, in reading order, so the size of that part never alters the result.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Cell, Mask, grown
from roguelike.content.catalogue import Content
from roguelike.content.terrain import LIQUID, TerrainKind
from roguelike.model.terrain import Cells, Density, Kinds, Terrain
from roguelike.model.world import Trigger, World
from roguelike.rules import airflow

MELT_CHANCE = 50
SWEEPS = 2
SHARE = 9  # A cell passes on this fraction of its excess over each neighbour.
WIND_TAKES = 5  # A draught loses this fraction of a lasting gas each turn.
TRACE = 4  # What a thinning gas loses each turn besides its percentage.
FADES, BURNS, MELTS, QUENCHES, BOILS = 1, 2, 4, 8, 16  # Bits, so that one pass finds them all.


def react(world: World) -> None:
    """Give terrain one turn to burn, melt, boil, flow and die down."""
    terrain = world.level.terrain
    if terrain.restless is None:
        return
    box, terrain.restless = terrain.grid.widened(terrain.restless, 2), None
    # Everything is decided before anything changes, so that fire moves one cell a turn.
    (gives, answers), kinds = _causes(terrain.content), terrain.indexes[box]
    acting = grown(gives.take(kinds)) & answers.take(kinds)
    cells, causes = terrain.grid.cell_array(acting, box), acting[acting != 0]
    if not len(cells):
        return
    fading, catching, melting, quenched, boiling = (
        cells[(causes & cause) != 0] for cause in (FADES, BURNS, MELTS, QUENCHES, BOILS)
    )
    catching = catching[terrain.inner.take(catching)]
    if not any(map(len, (fading, catching, melting, quenched, boiling))):
        return
    terrain.restless = terrain.grid.extent(acting, box)
    faded = _faded(world, fading, box) if len(fading) else fading
    caught = _lucky(world, catching, _numbers(terrain, "burn_chance", catching))
    melted = _lucky(world, melting, MELT_CHANCE)

    release_gas(terrain, fading, "emits")
    release_gas(terrain, boiling, "boils_to")
    release_gas(terrain, quenched, "boils_to")
    done = _flow(terrain, box, fading)  # What a flow has covered is no longer there to change.
    for cell in faded.tolist():
        if (kind := terrain.at(cell)).on_fade:
            actor = world.level.occupants.get(cell)
            if not kind.sets or (actor and kind.affects(actor.traits)):  # Wax sets on no flier.
                world.triggers.append(Trigger(kind.on_fade, kind, cell))
    for cells, key in (
        (quenched, "quenches_to"), (caught, "burns_to"), (melted, "melts_to"), (faded, "fades_to"),
    ):  # fmt: skip
        if changing := [cell for cell in cells.tolist() if cell not in done]:
            terrain.transform(changing, key)
            done.update(changing)


@cache
def _causes(content: Content) -> tuple[Kinds, Kinds]:
    """By kind of terrain, as bits: what it does to the cells about it, and what it answers to."""
    gives = [
        FADES | (BURNS | MELTS) * kind.aflame | QUENCHES * kind.wet | BOILS * kind.boiling
        for kind in content.terrain_kinds
    ]
    answers = [
        FADES * bool(kind.fades_to)
        | BURNS * bool(kind.burns_to)
        | MELTS * bool(kind.melts_to)
        | QUENCHES * bool(kind.quenches_to)
        | BOILS * bool(kind.wet and kind.boils_to)
        for kind in content.terrain_kinds
    ]
    return np.array(gives, np.uint8), np.array(answers, np.uint8)


def _faded(world: World, fading: NDArray[np.intp], box: Box) -> NDArray[np.intp]:
    """Flames last until the fuel beside them has caught, so that a fire never fizzles by chance."""
    terrain = world.level.terrain
    chances = _numbers(terrain, "fade_chance", fading)
    if np.count_nonzero(aflame := _numbers(terrain, "aflame", fading)):
        fuel = terrain.where("burns_to", box) & terrain.inner[box]
        chances[grown(fuel)[terrain.where("fades_to", box)] & (aflame != 0)] = 0
    return world.rng.lucky(fading, chances)


def _numbers(terrain: Terrain, key: str, cells: NDArray[np.intp]) -> NDArray[np.int32]:
    return terrain.content.terrain_numbers(key).take(terrain.indexes.take(cells))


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
    if not len(cells):
        return
    content, cells = terrain.content, np.asarray(cells, np.intp)
    gases = content.terrain_links(key).take(terrain.indexes.take(cells))
    for gas in _named(gases):
        sources = cells[gases == gas]
        terrain.add_gas(sources, content.terrain_kinds[gas], _numbers(terrain, "amount", sources))


def _flow(terrain: Terrain, box: Box, fading: NDArray[np.intp]) -> set[Cell]:
    """A surge covers the bare cells around it with a lesser one, down to a still pool.

    Water runs over flames too, and so puts them out. Returns the cells that have changed.
    """
    links, kinds = terrain.content.terrain_links("spreads"), terrain.content.terrain_kinds
    surges = _named(links.take(terrain.indexes.take(fading)))
    if not surges:
        return set()
    before = terrain.indexes[box].copy()
    flowing, taken = links.take(before), terrain.layers[LIQUID][box] != 0
    # By id, so that the order of the data file does not decide where two flows meet.
    for surge in sorted(surges, key=lambda index: kinds[index].id):
        yielding = terrain.where("bare", box)
        if kinds[surge].wet:
            yielding |= terrain.where("boiling", box) & terrain.where("walkable", box)
        reached = grown(flowing == surge) & yielding & ~taken
        terrain.change(terrain.grid.cells_where(reached, box), kinds[surge], replacing=False)
        taken |= reached
    return set(terrain.grid.cells_where(terrain.indexes[box] != before, box))


def _named(links: Kinds) -> set[int]:
    return set(links[links != 0].tolist())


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
