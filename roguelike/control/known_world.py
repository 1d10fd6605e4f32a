"""Copies of the world that hold only what the hero knows, for the real rules to be tried on."""

from functools import cache
from typing import Any, TypeVar

import numpy as np
from msgspec import NODEFAULT, Struct, structs

from roguelike.base.geometry import Box, Mask
from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.terrain import GROUND, TerrainKind
from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_FELT, GAS_PLACED, KindMap, Terrain
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import World
from roguelike.rules.beams import known_limits
from roguelike.rules.gases import gas_reach
from roguelike.rules.perception import can_see
from roguelike.rules.sight import update_sight

S = TypeVar("S", bound=Struct)


class KnownWorld:
    """Makes such copies. Unexplored ground nearby is taken for floor, and the unseen are left out.

    Each copy takes over the terrain and the view of the last, if that left the terrain as it was.
    So only the newest copy may be used.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.monsters = [monster for monster in world.level.monsters if can_see(world, monster)]
        self._last: Level | None = None
        self._digest = 0
        self._restless = _restless(world.level)

    def copy(self, rng: Stream) -> World:
        """A fresh copy, whose dice are `rng`. Its monsters are in the order of `monsters`."""
        world, last = self._world, self._last
        real, visible = world.level, world.level.view.visible_at
        if last is None or last.terrain.gases or last.terrain.digest != self._digest:
            last = self._last = _known_level(world)
            self._digest = last.terrain.digest
        level = _emptied(
            Level,
            last,
            monsters=[self._actor(monster) for monster in self.monsters],
            items={cell: self._items(pile) for cell, pile in real.items.items() if visible[cell]},
            conjured={cell: each for cell, each in real.conjured.items() if visible[cell]},
        )
        level.view, hero = last.view, self._actor(world.hero)
        twin = _emptied(World, world, rng=rng, hero=hero, level=level, gloom_acts=False)
        update_sight(twin)
        level.terrain.restless = self._restless
        return twin

    def _actor(self, actor: Actor) -> Actor:
        own = {name: getattr(actor, name).copy() for name in _collections(Actor)}
        if actor.pack:
            own["pack"] = self._items(actor.pack)
        twin = structs.replace(actor, **own)
        twin.traits = actor.traits
        return twin

    def _items(self, items: list[Item]) -> list[Item]:
        return [structs.replace(self._world.apparent(item)) for item in items]


def is_in_fog(world: World) -> bool:
    """Whether smoke or steam close by is thick enough to hide what may be drifting in."""
    level = world.level
    if not level.terrain.gases:
        return False
    close, terrain = _within_drift(world), level.terrain
    thick = terrain.transparent[close] & ~terrain.clear[close]
    return bool((thick & level.view.visible[close]).any())


def _within_drift(world: World) -> Box:
    """From where gas could reach the hero within a step and a turn."""
    return world.level.grid.around(world.hero.cell, gas_reach(world.level.terrain) + 1)


@cache
def _collections(struct: type[Struct]) -> list[str]:
    """The fields that are lists or dicts, which a copy must not share."""
    return [each.name for each in structs.fields(struct) if each.default_factory is not NODEFAULT]


def _emptied(kind: type[S], original: S, **changes: Any) -> S:
    """A copy in which every list and dict is empty, but for those in `changes`."""
    fields = structs.asdict(original)
    for name in _collections(kind):
        del fields[name]
    return kind(**fields | changes)


def _restless(level: Level) -> Box | None:
    """Where terrain that is in view may yet react. Embers that only turn to ash do not count."""
    box, memory = level.view.box, level.memory
    active = _is_active(memory.content).take(memory.indexes[box]) & level.view.visible[box]
    return level.grid.extent(active, box)


@content_cache()
def _is_active(content: Content) -> Mask:
    def is_active(kind: TerrainKind) -> bool:
        if kind.aflame or kind.sets or kind.on_fade or kind.spreads or kind.emits:
            return True
        after = kind.fades_to
        return after is not None and not (kind.bare and after.bare and kind.time == after.time)

    return np.array([is_active(kind) for kind in content.terrain_kinds])


def _known_level(world: World) -> Level:
    real, terrain = world.level, _known_terrain(world)
    level = _emptied(
        Level,
        real,
        terrain=terrain,
        memory=KindMap(world.content, terrain.indexes.copy()),
        known=real.known.copy(),
        examined=real.examined.copy(),
        fumes=real.fumes.copy(),
    )
    box, seen = real.view.box, real.view
    np.copyto(level.view.lamp_light[box], seen.lamp_light[box], where=seen.visible[box])
    np.copyto(level.view.glow[box], seen.glow[box], where=seen.visible[box])
    if real.terrain.has_beams:
        level.view.beams.limits, terrain.has_beams = known_limits(real), True
    terrain.update_clear()
    terrain.stale_lamps = terrain.stale_glow = None
    terrain.stale_sight = False
    return level


def _known_terrain(world: World) -> Terrain:
    level, real, index = world.level, world.level.terrain, world.content.terrain_index
    near, visible = level.grid.around(world.hero.cell, SIGHT_RADIUS), level.view.visible
    layers = np.zeros_like(real.layers)
    layers[GROUND] = index[real.wall]
    layers[GROUND][near][real.inner[near]] = index[real.floor]
    np.copyto(layers[GROUND], level.memory.indexes, where=level.known)
    np.copyto(layers, real.layers, where=visible & (level.memory.indexes == real.indexes))
    terrain = Terrain(world.content, layers, real.wall, real.floor)
    close = _within_drift(world)
    for gas, density in real.gases.items():
        if (seen := density * visible).any():
            terrain.gases[gas] = seen
            if gas.hazard and seen[close].max() >= GAS_FELT:  # The dark may hide more of it.
                seen[close][~visible[close] & terrain.where("airy", close)] = GAS_PLACED
    return terrain
