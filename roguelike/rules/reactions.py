"""Terrain acting on terrain: burning, melting, boiling, flowing and dying down.

All of it is whole-array work over the part of the level that can still change. Dice are rolled
only for cells that might, in reading order, so the size of that part never alters the result.
"""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Box, Mask, grown
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.terrain import LIQUID
from roguelike.model.terrain import Cells, Kinds, Terrain
from roguelike.model.world import Trigger, World

MELT_CHANCE = 50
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
    triggering = terrain.content.terrain_flags("on_fade").take(terrain.indexes.take(faded))
    for cell in faded[triggering].tolist():
        kind, actor = terrain.at(cell), world.level.occupants.get(cell)
        if not kind.sets or (actor and kind.affects(actor.traits)):  # Wax sets on no flier.
            world.triggers.append(Trigger(kind.on_fade, kind, cell))
    for cells, key in (
        (quenched, "quenches_to"), (caught, "burns_to"), (melted, "melts_to"), (faded, "fades_to"),
    ):  # fmt: skip
        if len(cells):
            terrain.transform(cells[~done.take(cells)], key)
            done.put(cells, True)


@content_cache()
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


def expire_conjured(world: World) -> None:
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


def _flow(terrain: Terrain, box: Box, fading: NDArray[np.intp]) -> Mask:
    """A surge covers the bare cells around it with a lesser one, down to a still pool.

    Water runs over flames too, and so puts them out. Returns the cells that have changed.
    """
    links, kinds = terrain.content.terrain_links("spreads"), terrain.content.terrain_kinds
    surges = _named(links.take(terrain.indexes.take(fading)))
    changed = np.zeros(terrain.grid.shape, np.bool_)
    if not surges:
        return changed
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
    changed[box] = terrain.indexes[box] != before
    return changed


def _named(links: Kinds) -> set[int]:
    return set(links.tobytes()) - {0}


def _lucky(
    world: World, cells: NDArray[np.intp], chance: NDArray[np.int32] | int
) -> NDArray[np.intp]:
    return world.rng.lucky(cells, chance) if len(cells) else cells
