"""Exact copies of a world or of any part of one, several times quicker than encoding it.

It goes by the type of each value, so a new field needs no code here unless its type is new.
"""

from collections.abc import Callable
from copy import copy
from enum import Enum
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct, structs

from roguelike.base.geometry import Grid
from roguelike.content.catalogue import Content
from roguelike.content.kind import Kind
from roguelike.model.actor import Actor
from roguelike.model.beams import Beams
from roguelike.model.level import Level
from roguelike.model.terrain import KindMap, Terrain
from roguelike.model.view import View
from roguelike.model.world import World

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

_UNCHANGING = (
    int, float, str, bytes, tuple, frozenset, type(None), np.generic, Enum, Kind, Grid, Content,
)  # fmt: skip
_shared: set[type] = set()  # Those that have been met.


def copied(value: T) -> T:
    """A copy that shares nothing which can change. Raises TypeError for a type it has not met."""
    kind = type(value)
    if kind in _shared:
        return value
    if (copier := _COPIERS.get(kind)) is None:
        is_struct = isinstance(value, Struct)
        if isinstance(value, _UNCHANGING) or (is_struct and kind.__struct_config__.frozen):  # type: ignore[attr-defined]
            _shared.add(kind)
            return value
        if not is_struct:
            raise TypeError(f"cannot copy {kind}")
        copier = _COPIERS[kind] = _struct
    twin: T = copier(value)
    return twin


def own_level(world: World, level: Level) -> Level:
    """A level that this world may change. Call it before changing one that the hero has left."""
    if level.shared:
        level = world.left_levels[level.id] = copied(level)
    level.revision += 1
    return level


def _struct(original: S, **given: object) -> S:
    twin = copy(original)
    for name, value in zip(original.__struct_fields__, structs.astuple(original), strict=True):
        if type(value) not in _shared:
            setattr(twin, name, given[name] if name in given else copied(value))
    return twin


def _plain(original: T, **given: object) -> T:
    twin = object.__new__(type(original))
    vars(twin).update(
        {name: given[name] if name in given else copied(v) for name, v in vars(original).items()}
    )
    return twin


def _world(world: World) -> World:
    """The levels that the hero has left are shared, until either world comes to change one."""
    for level in world.left_levels.values():
        level.shared = True
    twin = _struct(world, left_levels=dict(world.left_levels), log=list(world.log))
    twin.__post_init__()
    return twin


def _level(level: Level) -> Level:
    twin = _struct(level)
    twin.grid, twin.view, twin.shared = level.grid, copied(level.view), False
    twin.revision = level.revision
    twin.occupants = {monster.cell: monster for monster in twin.monsters}
    return twin


def _actor(actor: Actor) -> Actor:
    twin = _struct(actor)
    twin.traits = actor.traits
    return twin


def _kind_map(original: KindMap) -> KindMap:
    """Distance maps are left behind, to be measured again if they are wanted."""
    indexes = original.indexes.copy()
    routes: dict[str, object] = {name: {} for name in vars(original) if "routes_by_" in name}
    return _plain(original, indexes=indexes, _flat=indexes.reshape(-1).data, **routes)


def _view(view: View) -> View:
    """A pool of light is replaced, and never changed."""
    twin = _plain(view, pools=dict(view.pools), colours=None, in_line_at=None, visible_at=None)
    twin.link()
    return twin


_COPIERS: dict[type, Callable[[Any], Any]] = {
    list: lambda values: [copied(value) for value in values] if values else [],
    dict: lambda values: {key: copied(value) for key, value in values.items()} if values else {},
    np.ndarray: np.ndarray.copy,
    World: _world,
    Level: _level,
    Actor: _actor,
    KindMap: _kind_map,
    Terrain: _kind_map,
    View: _view,
    Beams: _plain,
}
