"""Making the lasting ground one piece, whatever the generator and the vaults have left."""

import numpy as np
import tcod.path

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import Mask, grown
from roguelike.mapgen.plan import DeadEndError, Plan
from roguelike.mapgen.shapes import areas, beside, neighbour_counts

WORTH_JOINING = 6  # Cells. A smaller pocket is filled in.
DIGGING_COST, SCRAPING_COST = 5, 4


def join_areas(plan: Plan) -> None:
    ground = plan.ground()
    if not ground.any():
        raise DeadEndError("there is no ground")
    main, *others = areas(ground)
    wanted = []
    for area in others:
        if np.count_nonzero(area) >= WORTH_JOINING or (area & plan.kept_clear).any():
            wanted.append(area)
        else:
            _fill(plan, area)
            ground &= ~area
    if not wanted:
        return

    # Digging beside open ground costs more, so that tunnels meet rooms squarely.
    cost = np.where(ground, 1, DIGGING_COST + SCRAPING_COST * grown(ground)).astype(np.int32)
    cost *= plan.inner & ~plan.reserved
    steps = np.where(main, np.int32(0), np.int32(UNREACHED))
    tcod.path.dijkstra2d(steps, cost, 1, 0, out=steps)
    dug = plan.blank()
    for area in wanted:
        start = int(np.where(area, steps, UNREACHED).argmin())
        if area.item(start):  # Otherwise a vault encloses it, and is the way to it.
            path = tcod.path.hillclimb2d(steps, divmod(start, plan.grid.width), True, False)
            dug[tuple(path.T)] = True
    make_crossable(plan, dug & ~ground)


def make_crossable(plan: Plan, cells: Mask) -> None:
    """A tunnel through what is solid, a ford through water, and a causeway over the rest."""
    solid, wet = ~plan.where("walkable"), plan.where("wet")
    plan.tunnels |= cells & solid
    plan.paint(cells & solid, plan.region.floor)
    plan.paint(cells & wet, plan.content.terrain["shallow_water"])
    plan.paint(cells & ~solid & ~wet, plan.region.paving)


def trim_dead_ends(plan: Plan) -> None:
    """Wall up each passage that leads nowhere, back to its mouth."""
    before = plan.ground() & ~plan.kept_clear
    left = ~plan.holds(plan.region.wall)
    while (tips := before & left & (neighbour_counts(left) <= 2)).any():
        left &= ~tips
    plan.paint(before & ~left, plan.region.wall)
    plan.tunnels &= left


def _fill(plan: Plan, pocket: Mask) -> None:
    """With whatever is commonest around it, so that an islet sinks and a hollow closes."""
    around = plan.layers[:, beside(pocket) & ~pocket & ~plan.reserved]
    region, index = plan.region, plan.content.terrain_index
    kinds = (region.wall, region.deeps, region.gulf)
    plan.paint(pocket, max(kinds, key=lambda kind: np.count_nonzero(around == index[kind])))
