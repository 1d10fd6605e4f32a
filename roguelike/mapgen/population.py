"""Placing monsters and items."""

from collections.abc import Iterable
from typing import TypeVar

from roguelike.base.geometry import Cell, Mask
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.mapgen.plan import DeadEndError, Plan
from roguelike.maps.building import place
from roguelike.maps.reach import missing_keys
from roguelike.model.actor import Mind
from roguelike.model.item import Item
from roguelike.model.level import Level

SAFE_DISTANCE = 8
ASLEEP_CHANCE = 55

Spawnable = TypeVar("Spawnable", ActorKind, ItemKind)


def populate(level: Level, plan: Plan) -> None:
    for cell, contents in plan.contents:
        place(level, cell, contents)
    terrain = level.terrain
    dry = plan.ground() & terrain.where("bare")
    _scatter_items(level, plan, dry & terrain.where("transparent"))
    if plan.far_end:
        _occupy_far_end(level, plan, plan.far_end)
    _spawn_monsters(level, plan, dry)


def _scatter_items(level: Level, plan: Plan, ground: Mask) -> None:
    region, rng = plan.region, plan.rng
    finds = _native(plan.content.items.values(), level.depth)
    loot = [rng.weighted(finds) for _ in range(region.items.roll(rng)) if finds]
    if region.rewards:
        loot += region.rewards[(level.depth - region.depths.low) % len(region.rewards)]
    items = [Item.new(kind, kind.found.roll(rng)) for kind in (*region.supplies, *loot)]
    items += [Item.new(key) for key in missing_keys(level).elements()]
    spots = level.grid.cells_where(ground & ~plan.tunnels)
    if len(spots) < len(items):
        raise DeadEndError("there is no room for the items")
    for item in items:
        level.put(item, rng.take(spots))


def _occupy_far_end(level: Level, plan: Plan, far_end: Cell) -> None:
    region = plan.region
    if level.depth == plan.content.deepest:
        for prize in (kind for kind in plan.content.items.values() if kind.wins):
            level.put(Item.new(prize), far_end)
    if region.guardian and level.depth == region.depths.high:
        post = plan.pick(level.grid.mask_of(level.grid.neighbours(far_end)) & plan.ground())
        level.spawn(region.guardian, post).mind = Mind.ASLEEP


def _spawn_monsters(level: Level, plan: Plan, dry: Mask) -> None:
    grid, rng = level.grid, plan.rng
    allowed = ~plan.reserved
    allowed[grid.around(level.entrance, SAFE_DISTANCE)] = False
    natives = _native(plan.content.monsters.values(), level.depth)
    for _ in range(plan.region.monsters.roll(rng) if natives else 0):
        monster = rng.weighted(natives)
        homes = plan.blank()
        for kind in monster.at_home:
            homes |= plan.holds(plan.content.terrain[kind.id]) & allowed
        lairs = homes if homes.any() else dry & allowed
        lair = plan.pick(lairs)
        mind = Mind.ASLEEP if rng.chance(ASLEEP_CHANCE) else Mind.WANDERING
        free = [c for c in (lair, *grid.neighbours(lair)) if lairs.item(c) and level.is_free(c)]
        for cell in free[: monster.group.roll(rng)]:
            level.spawn(monster, cell).mind = mind


def _native(kinds: Iterable[Spawnable], depth: int) -> list[tuple[Spawnable, int]]:
    """By id, so that reordering a data file changes no level."""
    found = [k for k in kinds if k.weight and k.depths.low <= depth <= k.depths.high]
    return [(kind, kind.weight) for kind in sorted(found, key=lambda kind: kind.id)]
