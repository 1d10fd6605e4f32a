"""What ground a hero with no special gear can cross: for certain, or with luck or a trick."""

from collections import Counter
from functools import lru_cache

import numpy as np

from roguelike.base.geometry import Mask
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import CHANGES, TerrainKind
from roguelike.model.level import Level
from roguelike.model.terrain import Kinds, Terrain


def always_passable(content: Content, layers: Kinds) -> Mask:
    """Cells that can be crossed for good. Any layer may come to the top, so all must qualify."""
    return np.asarray(_always_passable_kinds(content).take(layers).all(axis=0))


@content_cache()
def _always_passable_kinds(content: Content) -> Mask:
    return np.array([stays_passable(kind) for kind in content.terrain_kinds])


@lru_cache(maxsize=4096)
def stays_passable(kind: TerrainKind) -> bool:
    """Whether it is passable after any change. Flames that die down don't count against it."""
    futures = _futures(kind, CHANGES)
    return all(future.passable or (future is not kind and future.fades_to) for future in futures)


def passable_at_a_risk(terrain: Terrain) -> Mask:
    """Cells that can be crossed at some cost, or while they last, or once they are cleared."""
    blasts = bool((terrain.where("rolls") & terrain.where("burns_to")).any())
    kinds = [_may_be_passed(kind, blasts) for kind in terrain.content.terrain_kinds]
    return np.asarray(np.array(kinds).take(terrain.indexes))


@lru_cache(maxsize=4096)
def _may_be_passed(kind: TerrainKind, blasts: bool) -> bool:
    """Anyone can bring a flame, but a blast takes a keg on the map."""
    keys = ("burns_to", "melts_to", "fades_to", "pushes_to", *(["breaks_to"] if blasts else []))
    futures = _futures(kind, keys)
    drops = [each for each in futures if (each.tramples_to or each).swallows]
    return any((each.passable or each.walkable) and each not in drops for each in futures)


def _futures(kind: TerrainKind, keys: tuple[str, ...]) -> list[TerrainKind]:
    """The kind itself, and all that it could become by any chain of these changes."""
    futures = [kind]
    for future in futures:
        futures += {after for key in keys if (after := getattr(future, key))} - set(futures)
    return futures


def missing_keys(level: Level) -> Counter[ItemKind]:
    """How many more keys the level's locks call for than lie on it, or come of its events."""
    terrain = level.terrain
    keys = (terrain.at(cell).key for cell in level.grid.cells_where(terrain.where("key")))
    needed = Counter(key for key in keys if key)
    given = [clause.item for wiring in level.wirings for clause in wiring.clauses if clause.item]
    for item in (*given, *(item for pile in level.items.values() for item in pile)):
        needed[item.kind] -= item.count
    return +needed
