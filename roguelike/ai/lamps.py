"""Monsters that go about putting lamps out, or lighting them."""

from roguelike.ai.pursuit import approach
from roguelike.model.actor import Actor
from roguelike.model.commands import Command, step_between
from roguelike.model.world import World

NOTICES_LAMPS_WITHIN = 10
LEAVES_FOE_FROM = 3  # With a foe nearer than this, it has other things to do.


def tend_lamp(world: World, monster: Actor, foe: Actor | None) -> Command | None:
    """Go to the nearest lamp that is not as this monster likes them, and see to it."""
    level, grid, here = world.level, world.level.grid, monster.cell
    key = "snuffs_to" if monster.kind.to_lamps == "snuffs" else "is_cold_lamp"
    box = grid.around(here, NOTICES_LAMPS_WITHIN)
    lamps = grid.cells_where(level.terrain.where(key, box), box)
    if not lamps or (key == "is_cold_lamp" and not monster.flame):
        return None
    lamp = min(lamps, key=lambda cell: grid.distance(cell, here))
    if grid.distance(lamp, here) == 1:
        return step_between(grid, here, lamp)
    if foe and grid.distance(foe.cell, here) < LEAVES_FOE_FROM:
        return None
    places = [cell for cell in grid.neighbours(lamp) if level.is_free(cell)]
    place = min(places, key=lambda cell: grid.distance(cell, here), default=None)
    return approach(world, monster, place) if place else None
