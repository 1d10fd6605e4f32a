"""What turns bare floor into a place: stairs, growth, water, lamps and shops."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, grown
from roguelike.content.regions import Patch
from roguelike.mapgen.plan import Plan, neighbour_counts

SCONCES = 5


def dress(plan: Plan, depth: int) -> Cell:
    """Returns the far end of the level, where the way down or the prize is."""
    region, rng = plan.region, plan.rng
    for patch in region.patches:
        for _ in range(patch.count.roll(rng)):
            _spill(plan, patch)

    # In the open, neither the stairs nor a monster standing on them can block a corridor.
    roomy = neighbour_counts(plan.where("walkable")) == 9
    plan.entrance = rng.choice(plan.grid.cells_where(roomy))
    steps = steps_from(plan.mask_of(plan.entrance), plan.where("walkable") | plan.where("opens_to"))
    steps = np.where(roomy & (steps != UNREACHED), steps, 0)
    far_end = rng.choice(plan.grid.cells_where(steps * 4 > steps.max() * 3))
    plan.paint_cell(plan.entrance, "stairs_up")
    if depth < plan.content.deepest:
        plan.paint_cell(far_end, "stairs_down")

    facing = plan.grid.cells_where(
        plan.holds(region.wall)
        & (neighbour_counts(plan.where("walkable")) == 3)
        & grown(grown(roomy))
    )
    fittings = [region.sconce] * SCONCES if region.sconce else []
    if depth == region.depths.low:
        fittings[:0] = region.shops
    for fitting in fittings[: len(facing)]:
        plan.paint_cell(rng.take(facing), fitting)
    return far_end


def _spill(plan: Plan, patch: Patch) -> None:
    floor = plan.holds(plan.region.floor)
    blob = plan.mask_of(plan.rng.choice(plan.grid.cells_where(floor)))
    for _ in range(patch.size - 1):
        blob |= grown(blob) & floor & (plan.rng.percents(plan.grid.shape) < 50)
    plan.paint(blob, patch.terrain)
