"""The signposted ways down, where the next region has rivals."""

import numpy as np

from roguelike.base.geometry import Cell, grown
from roguelike.content.regions import Region
from roguelike.mapgen.obstacles import place_where_avoidable
from roguelike.mapgen.plan import GenerationError, LevelPlan
from roguelike.maps.reach import always_passable

APART = 4  # Steps: near enough for both to be seen at once.
FURTHEST = 12


def place_forks(plan: LevelPlan) -> None:
    """Add stairs for each rival of the next region, beside those for the usual one."""
    content, place = plan.content, plan.place
    if place.id != str(place.depth) or place.down is None or plan.exit is None:
        return
    below = content.region_at(place.depth + 1)
    usual, *others = content.rivals(below)
    if not others or below.depths.low != place.depth + 1:
        return
    ground = always_passable(content, plan.layers)
    steps = plan.steps_from(plan.exit, ground)
    free = ground & plan.where("bare") & (steps <= FURTHEST)
    free.put([plan.entrance or 0, *(cell for cell, _ in (*plan.contents, *plan.posts))], False)
    plan.forks = {plan.exit: usual}
    for region in others:
        room = free & ~grown(plan.grid.mask_of(list(plan.forks)))
        if not room.any():
            raise GenerationError("there is no room for a second way down")
        error = np.where(room, np.abs(steps - APART), FURTHEST)
        plan.forks[plan.pick(room & (error == error.min()))] = region
    plan.paint_cells(list(plan.forks), content.terrain["stairs_down"])
    free &= ~plan.grid.mask_of(list(plan.forks))
    sign = content.terrain["sign"]
    for stairs, region in plan.forks.items():
        for cell in _sides(plan, stairs):
            if free.item(cell) and place_where_avoidable(plan, [cell], sign, ground):
                plan.signs[cell], free.flat[cell] = signpost(region), False
                break
        plan.reserved[plan.grid.around(stairs, 1)] = True


def _sides(plan: LevelPlan, stairs: Cell) -> list[Cell]:
    width = plan.grid.width
    return [stairs - width, stairs + width, stairs - 1, stairs + 1]


def signpost(region: Region) -> str:
    """What is written by the way down to a region."""
    return f"{region.name}. {region.signpost}".strip()
