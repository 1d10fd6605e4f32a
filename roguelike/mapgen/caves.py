"""Caverns grown from noise."""

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.mapgen.plan import Plan, neighbour_counts

ROCK_PERCENT = 47
SMOOTHING = 4


def dig_caves(plan: Plan) -> None:
    """Keep the cavern that a random cell lies in, once one is large enough to be a level."""
    while True:
        rock = plan.rng.percents(plan.grid.shape) < ROCK_PERCENT
        for _ in range(SMOOTHING):
            rock[[0, -1]] = rock[:, [0, -1]] = True
            rock = neighbour_counts(rock) >= 5
        rock[[0, -1]] = rock[:, [0, -1]] = True
        start = plan.rng.choice(plan.grid.cells_where(~rock))
        cavern = steps_from(plan.mask_of(start), ~rock) != UNREACHED
        if cavern.sum() * 3 > cavern.size:
            plan.paint(cavern, plan.region.floor)
            return
