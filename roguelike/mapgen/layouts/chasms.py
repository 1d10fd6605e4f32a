"""Caverns split by a forked rift, with ledges along it. Stone spans it at least once."""

from roguelike.base.geometry import grown
from roguelike.mapgen.layouts.caves import furnish_cave, hollows
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import beside, margin, smoothed

BRIDGES = 3


def lay_out(plan: Plan) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    # Signed distances from the rift and from its fork, in quarters of a cell.
    slope, fork_x = rng.between(-3, 3), rng.between(18, grid.width - 18)
    rift = 4 * (plan.ys - grid.height // 2) + slope * (plan.xs - grid.width // 2) // 3
    rift = rift + (plan.noise(10)[:1] - 50) // 2
    fork = 4 * (plan.xs - fork_x) + (plan.noise(7)[:, :1] - 50) // 3
    side = rift * rng.choice((-1, 1)) > 0
    width = 5 + plan.noise(5) // 11
    gulf = smoothed((abs(rift) < width) | (side & (abs(fork) < width - 2))) & plan.inner
    ledges = (abs(rift) < width + plan.noise(4) // 4) | (side & (abs(fork) < width + 9))
    land = smoothed(hollows(plan, 45) | (ledges & (margin(grid.shape) > 1))) & plan.inner
    plan.paint(land, region.floor)
    plan.paint(land & beside(gulf) & plan.speckle(18), region.debris)
    plan.paint(gulf, region.gulf)
    land &= ~gulf
    furnish_cave(plan, land & ~grown(gulf), lamps=2)

    for x in range(rng.between(8, 14), grid.width - 4, grid.width // BRIDGES):
        span = gulf[:, x].nonzero()[0]
        if 0 < len(span) <= 8 and span[-1] - span[0] < len(span):
            top, bottom = int(span[0]) - 1, int(span[-1]) + 1
            if land[top, x] and land[bottom, x]:
                plan.paint((span, x), region.bridge)
                if land[top, x + 1]:
                    plan.paint((top, x + 1), region.lamp)
    plan.landmarks |= grown(gulf)
