"""Laying an omen on a level that has been made."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.base.rng import Stream
from roguelike.content.omens import Cover, Omen
from roguelike.maps.reach import always_passable
from roguelike.model.actor import ASLEEP, WANDERING
from roguelike.model.item import Item
from roguelike.model.level import Level

PATCH_SIZE = 2  # Rounds of blurring.
FINDS_WITHIN = slice(8, 40)  # Of the free cells, by their distance from the entrance.


def lay_omen(level: Level, omen: Omen, seed: int, spared: Mask | None = None) -> None:
    """Change the level as the omen says, but for the terrain that is `spared`, such as vaults."""
    rng, terrain = Stream(seed, f"omen {level.id}"), level.terrain
    free = terrain.inner if spared is None else terrain.inner & ~spared
    level.omen, level.ambient = omen, omen.ambient or level.ambient
    spots = _near_entrance(level, free) if omen.finds else []
    for kind in omen.finds:
        level.put(Item.new(kind), rng.take(spots) if spots else level.entrance)
    if omen.darkens:
        _darken(level, free)
    if omen.cover:
        _cover(level, omen.cover, free, rng)
    terrain.unsettled.clear()
    for monster in level.monsters:
        monster.come_under(omen)
        if monster.mind in (ASLEEP, WANDERING) and not (monster.ally or monster.kind.boss):
            monster.gold += omen.purse.roll(rng)
            if omen.foes_start:
                monster.mind = ASLEEP if omen.foes_start == "asleep" else WANDERING


def _near_entrance(level: Level, free: Mask) -> list[Cell]:
    """Bare cells a few steps in, by a way that no fire or thaw takes away."""
    terrain = level.terrain
    lasting = always_passable(terrain.content, terrain.layers)
    steps = steps_from(level.grid.mask_of([level.entrance]), lasting)
    cells = level.grid.cells_where(free & lasting & terrain.where("bare") & (steps != UNREACHED))
    return sorted(cells, key=steps.item)[FINDS_WITHIN]


def _darken(level: Level, free: Mask) -> None:
    """Put out the lights that stand or hang. Shops, lamps and what has a use stay as they are."""
    terrain, level.ambient = level.terrain, (0, 0, 0)
    lights = free & terrain.where("light") & ~terrain.where("walkable")
    lights &= ~(terrain.where("sells") | terrain.where("snuffs_to") | terrain.where("signals"))
    in_walls = grown(terrain.indexes == terrain.content.terrain_index[terrain.wall])
    for cell in level.grid.cells_where(lights):
        cold, column = terrain.at(cell).freezes_to, level.place.region.column
        stone = terrain.wall if in_walls.item(cell) else column
        terrain.set(cell, cold if cold and not cold.light else stone)


def _cover(level: Level, cover: Cover, free: Mask, rng: Stream) -> None:
    """Only plain floor is covered, and none so near a flame that the two would meet."""
    terrain, region = level.terrain, level.place.region
    index = terrain.content.terrain_index
    floors = [index[kind] for kind in (terrain.floor, region.paving, region.carpet) if kind.bare]
    plain = free & np.isin(terrain.indexes, floors) & ~grown(grown(terrain.where("lights_gas")))
    plain.put([level.entrance, *level.items], False)
    height = rng.percents(level.grid.shape).astype(np.int64)
    for axis in (0, 1) * PATCH_SIZE:
        height = height + np.roll(height, 1, axis) + np.roll(height, -1, axis)
    cells = sorted(level.grid.cells_where(plain), key=height.item)
    lowest = cells[: len(cells) * cover.percent // 100]
    terrain.change(lowest, cover.terrain)
