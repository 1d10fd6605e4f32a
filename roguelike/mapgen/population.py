"""Placing monsters and items."""

from collections.abc import Iterable
from typing import TypeVar

from roguelike.base.geometry import Cell
from roguelike.base.rng import Stream
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.regions import Region
from roguelike.model.actor import Mind
from roguelike.model.item import Item
from roguelike.model.level import Level

SAFE_DISTANCE = 8
ASLEEP_CHANCE = 55

Spawnable = TypeVar("Spawnable", ActorKind, ItemKind)


def populate(level: Level, region: Region, far_end: Cell, rng: Stream) -> None:
    content, grid = level.terrain.content, level.grid
    dry = level.terrain.where("walkable") & ~level.terrain.where("wet")
    spots = grid.cells_where(dry & ~level.terrain.where("stairs"))

    if level.depth == content.deepest:
        for prize in (kind for kind in content.items.values() if kind.wins):
            level.put(Item.new(prize), far_end)
    if region.guardian and level.depth == region.depths.high:
        post = rng.choice([cell for cell in grid.neighbours(far_end) if level.is_free(cell)])
        level.spawn(region.guardian, post).mind = Mind.ASLEEP

    finds = _native(content.items.values(), level.depth)
    loot = [rng.weighted(finds) for _ in range(region.items.roll(rng)) if finds]
    for kind in (*region.supplies, *loot):
        level.put(Item.new(kind, kind.found.roll(rng)), rng.take(spots))

    lairs = [cell for cell in spots if grid.distance(cell, level.entrance) > SAFE_DISTANCE]
    natives = _native(content.monsters.values(), level.depth)
    for _ in range(region.monsters.roll(rng) if natives and lairs else 0):
        monster, lair = rng.weighted(natives), rng.choice(lairs)
        mind = Mind.ASLEEP if rng.chance(ASLEEP_CHANCE) else Mind.WANDERING
        free = [cell for cell in (lair, *grid.neighbours(lair)) if level.is_free(cell)]
        for cell in free[: monster.group.roll(rng)]:
            level.spawn(monster, cell).mind = mind


def _native(kinds: Iterable[Spawnable], depth: int) -> list[tuple[Spawnable, int]]:
    """By id, so that reordering a data file changes no level."""
    found = [k for k in kinds if k.weight and k.depths.low <= depth <= k.depths.high]
    return [(kind, kind.weight) for kind in sorted(found, key=lambda kind: kind.id)]
