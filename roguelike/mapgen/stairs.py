"""Where a level begins and ends."""

import numpy as np

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.plan import SAFE_DISTANCE, LevelPlan
from roguelike.mapgen.shapes import shrunk

CLIMB_WALK = 85  # Steps.


def place_stairs(plan: LevelPlan) -> None:
    """Put the stairs up and down far apart, in the open, with no monster near the way in."""
    grid, ground = plan.grid, plan.ground()
    # In the open, neither the stairs nor a monster standing on them can block a corridor.
    roomy = shrunk(ground) & ~grown(grown(plan.reserved)) & ~plan.where("wet")
    roomy &= plan.where("transparent")
    safe = roomy.copy()
    for cell, contents in plan.contents:
        if contents.actor or contents.gases:
            safe[grid.around(cell, SAFE_DISTANCE)] = False

    # An arena or a camp has already settled one end.
    if not (plan.guarded or (plan.exit and ground.item(plan.exit))):
        plan.exit = None
    if plan.exit is None:
        if plan.entrance:  # The longest walk may end just behind the camp's wall.
            roomy[grid.around(plan.entrance, SAFE_DISTANCE)] = False
        plan.exit = plan.pick(_farthest(plan, plan.entrance or plan.pick(safe), roomy))
    if plan.entrance is None:
        safe[grid.around(plan.exit, SAFE_DISTANCE + 1)] = False
        plan.entrance = plan.pick(_farthest(plan, plan.exit, safe))
    terrain, is_last = plan.content.terrain, plan.place.down is None
    _paint_end(plan, plan.entrance, terrain["stairs_up"])
    _paint_end(plan, plan.exit, plan.region.paving if is_last else terrain["stairs_down"])


def place_climb_ends(plan: LevelPlan) -> None:
    """The stairs up, and a place to arrive that is as near to a set walk from them as can be."""
    roomy = shrunk(plan.ground()) & ~plan.where("wet") & plan.where("transparent")
    plan.exit = plan.pick(_farthest(plan, plan.pick(roomy), roomy))
    steps = plan.steps_from(plan.exit)
    error = np.where(roomy & (steps != UNREACHED), np.abs(steps - CLIMB_WALK), UNREACHED)
    plan.entrance = plan.pick(error <= int(error.min()) + 2)
    _paint_end(plan, plan.entrance, plan.region.paving)
    _paint_end(plan, plan.exit, plan.content.terrain["stairs_up"])


def _paint_end(plan: LevelPlan, cell: Cell, kind: TerrainKind) -> None:
    plan.kept_clear[plan.grid.around(cell, 1)] = True
    plan.paint_cells([cell], kind)


def _farthest(plan: LevelPlan, origin: Cell, among: Mask) -> Mask:
    """Those of some cells that are at least three quarters of the longest walk away."""
    steps = plan.steps_from(origin)
    steps *= among & (steps != UNREACHED)
    return np.asarray(steps * 4 > steps.max() * 3)
