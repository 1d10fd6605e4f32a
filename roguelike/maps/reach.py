"""Where a hero with no special gear can be sure of getting to, whatever has burned or fired."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.content.catalogue import Content
from roguelike.content.effects import Signal
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import CHANGES, TerrainKind
from roguelike.model.level import Level
from roguelike.model.terrain import Kinds

MAX_ORDERS = 256  # Sets of opened locks to try. Past that, each is followed up in one order only.


class Reach(NamedTuple):
    """The ground of a level, and how much of it can be walked to."""

    ground: Mask  # Cells that stay safe to cross, and the gates and locks that can be opened.
    reached: Mask  # Those of them that are joined to the start.


def always_passable(content: Content, layers: Kinds) -> Mask:
    """Cells that can be crossed for good. Any layer may come to the top, so all must qualify."""
    return np.asarray(_always_passable_kinds(content).take(layers).all(axis=0))


def reach(level: Level, starts: list[Cell], spare_keys: bool = False) -> Reach:
    """Where the hero is sure to get to from `starts`, in the worst order of opening locks.

    With `spare_keys`, a key that the map lacks altogether is taken to be brought along.
    """
    terrain, grid = level.terrain, level.grid
    ground, entrances = always_passable(terrain.content, terrain.layers), grid.mask_of(starts)
    locked = grid.cells_where(terrain.where("key"))
    locks = {cell: key for cell in locked if (key := terrain.at(cell).key)}
    spare = missing_keys(level) if spare_keys else Counter()
    orders: list[frozenset[Cell]] = [frozenset()]
    tried = set(orders)
    while True:
        opened = orders.pop()
        extent = _through_gates(level, entrances, ground | grid.mask_of(list(opened)))
        shut = [cell for cell in locks if cell not in opened]
        beside = (grown(extent.reached) | entrances).reshape(-1)
        keys = Counter({key: _count(level, key, extent.reached) for key in set(locks.values())})
        keys = keys + spare - Counter(locks[cell] for cell in opened)
        facing = [cell for cell in shut if beside[cell] and keys[locks[cell]]]
        if shut and not facing:
            return extent
        if keys >= Counter(locks[cell] for cell in shut):  # None can be wasted.
            choices = [opened.union(facing)]
        else:
            choices = [opened | {cell} for cell in facing[: 1 if len(tried) > MAX_ORDERS else None]]
        if not shut:
            whole = extent
        orders += [choice for choice in choices if choice not in tried]
        tried.update(choices)
        if not orders:
            return whole


def _through_gates(level: Level, entrances: Mask, ground: Mask) -> Reach:
    """Adds to `ground` each gate whose lever or plate can be got to."""
    terrain, grid = level.terrain, level.grid
    gates = grid.cells_where(terrain.where("channel") & ~ground)
    switches = grid.cells_where(terrain.where("on_push") | terrain.where("on_enter"))
    while True:
        reached = steps_from(entrances & ground, ground) != UNREACHED
        beside = (grown(reached) | entrances).reshape(-1)
        opened = [g for s in switches if beside[s] for g in gates if _opens(level, s, g)]
        if not opened:
            return Reach(ground, reached)
        ground.put(opened, True)
        gates = [cell for cell in gates if cell not in opened]


def missing_keys(level: Level) -> Counter[ItemKind]:
    """How many more keys the level's locks call for than lie on it."""
    terrain = level.terrain
    keys = (terrain.at(cell).key for cell in level.grid.cells_where(terrain.where("key")))
    needed = Counter(key for key in keys if key)
    return needed - Counter({key: _count(level, key, None) for key in needed})


def _count(level: Level, key: ItemKind | None, within: Mask | None) -> int:
    return sum(
        item.count
        for cell, pile in level.items.items()
        for item in pile
        if item.kind is key and (within is None or within.item(cell))
    )


def _opens(level: Level, switch: Cell, gate: Cell) -> bool:
    worked, barrier = level.terrain.at(switch), level.terrain.at(gate)
    content = level.terrain.content
    return any(
        isinstance(effect, Signal)
        and effect.channel == barrier.channel
        and level.grid.distance(switch, gate) <= effect.radius
        and barrier.signals_to is not None
        and _always_passable_kinds(content)[content.terrain_index[barrier.signals_to]]
        for effect in (*worked.on_push, *worked.on_enter)
    )


@cache
def _always_passable_kinds(content: Content) -> Mask:
    return np.array([stays_passable(kind) for kind in content.terrain_kinds])


def stays_passable(kind: TerrainKind) -> bool:
    """Whether it is passable after any change. Flames that die down don't count against it."""
    futures = [kind]
    for future in futures:
        futures += {after for key in CHANGES if (after := getattr(future, key))} - set(futures)
    return all(future.passable or (future is not kind and future.fades_to) for future in futures)
