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
from roguelike.model.layers import Kinds
from roguelike.model.level import Level


class Reach(NamedTuple):
    ground: Mask  # Cells that stay safe to cross, and the gates and locks that can be opened.
    reached: Mask  # Those of them that are joined to the start.


def lasting(content: Content, layers: Kinds) -> Mask:
    """Cells that can be crossed for good. Any layer may come to the top, so all must qualify."""
    return np.asarray(_lasting_kinds(content).take(layers).all(axis=0))


def reach(level: Level, starts: list[Cell], spare_keys: bool = False) -> Reach:
    """With `spare_keys`, a key that the map lacks altogether is taken to be brought along."""
    terrain, grid = level.terrain, level.grid
    ground = lasting(terrain.content, terrain.layers)
    locks = grid.cells_where(terrain.where("key"))
    switches = grid.cells_where(terrain.where("on_push") | terrain.where("on_enter"))
    gates = grid.cells_where(terrain.where("channel") & ~ground)
    spent: Counter[ItemKind | None] = Counter()
    if spare_keys:
        spent.subtract(missing_keys(level))
    entrances = grid.mask_of(starts)
    while True:
        reached = steps_from(entrances & ground, ground) != UNREACHED
        beside = (grown(reached) | entrances).reshape(-1)
        opened = [g for s in switches if beside[s] for g in gates if _opens(level, s, g)]
        facing = [cell for cell in locks if beside[cell]]
        for key, needed in Counter(terrain.at(cell).key for cell in facing).items():
            # A key opens any lock of its kind, so there must be enough to choose them in any order.
            if _count(level, key, reached) - spent[key] >= needed:
                spent[key] += needed
                opened += [cell for cell in facing if terrain.at(cell).key is key]
        if not opened:
            return Reach(ground, reached)
        ground.put(opened, True)
        locks = [cell for cell in locks if cell not in opened]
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
        and _lasting_kinds(content)[content.terrain_index[barrier.signals_to]]
        for effect in (*worked.on_push, *worked.on_enter)
    )


@cache
def _lasting_kinds(content: Content) -> Mask:
    return np.array([_stays_passable(kind) for kind in content.terrain_kinds])


def _stays_passable(kind: TerrainKind) -> bool:
    """Through every change that could befall it. Flames that die down don't count against it."""
    futures = [kind]
    for future in futures:
        futures += {after for key in CHANGES if (after := getattr(future, key))} - set(futures)
    return all(future.passable or (future is not kind and future.fades_to) for future in futures)
