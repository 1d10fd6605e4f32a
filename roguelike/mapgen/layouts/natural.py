"""Levels grown from noise."""

from roguelike.base.geometry import Mask, grown
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import beside, margin, oval, shrunk, smoothed

OPEN_PERCENT = 49
SMOOTHING = 4
ISLANDS = 3
BRIDGES = 3
GLADES = 7
RING = ((0, -3), (3, -1), (2, 3), (-2, 3), (-3, -1))


def lay_out_caves(plan: LevelPlan) -> None:
    """Winding caverns grown from noise."""
    caverns = _cellular_caves(plan, OPEN_PERCENT)
    plan.paint(caverns, plan.region.floor)
    _furnish_cave(plan, caverns, lamps=4)
    for cell in plan.spread(shrunk(shrunk(caverns)), 1, apart=0):  # A spring, if there is room.
        distance = plan.squared_distances(*plan.grid.xy(cell)) + plan.noise(3) // 8
        plan.paint(caverns & (distance < 22), plan.region.shallows)
        plan.paint(caverns & (distance < 13), plan.region.deeps)


def _cellular_caves(plan: LevelPlan, open_percent: int) -> Mask:
    return smoothed(plan.random_mask(open_percent) & plan.inner, SMOOTHING) & plan.inner


def _furnish_cave(plan: LevelPlan, floor: Mask, lamps: int) -> None:
    """Boulders and lamps, well clear of the walls."""
    middle = shrunk(floor)
    plan.paint(middle & plan.random_mask(3), plan.region.boulder)
    plan.paint_cells(plan.spread(middle, lamps, apart=10), plan.region.lamp)


def lay_out_lakes(plan: LevelPlan) -> None:
    """One great lake with islands, and a shore all round it that opens into coves."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    x, y = grid.width // 2 + rng.between(-5, 5), grid.height // 2 + rng.between(-1, 1)
    elevation = oval(grid.shape, x, y, rng.between(17, 21), rng.between(10, 11))
    elevation = elevation + plan.noise(7) * 3 // 2 + plan.noise(3) // 3
    land = smoothed(_cellular_caves(plan, 43) | (elevation < 235)) & plan.inner
    lake = smoothed(elevation < 175) & shrunk(shrunk(land))
    centres = plan.spread(shrunk(shrunk(shrunk(lake))), ISLANDS, apart=8)
    for cell in centres:
        lake &= oval(grid.shape, *grid.xy(cell), rng.between(2, 3), 2) > 130
    plan.paint(land, region.floor)
    plan.paint(grown(lake) & (plan.noise(4) > 52), region.shore)
    plan.paint(lake, region.shallows)
    plan.paint(shrunk(lake), region.deeps)
    _furnish_cave(plan, land & ~grown(lake), lamps=2)
    plan.paint_cells(centres, region.lamp)
    plan.landmarks |= lake


def lay_out_chasms(plan: LevelPlan) -> None:
    """Caverns split by a forked rift, with ledges along it. Stone spans it at least once."""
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
    land = smoothed(_cellular_caves(plan, 45) | (ledges & (margin(grid.shape) > 1))) & plan.inner
    plan.paint(land, region.floor)
    plan.paint(land & beside(gulf) & plan.random_mask(18), region.debris)
    plan.paint(gulf, region.gulf)
    land &= ~gulf
    _furnish_cave(plan, land & ~grown(gulf), lamps=2)

    for x in range(rng.between(8, 14), grid.width - 4, grid.width // BRIDGES):
        span = gulf[:, x].nonzero()[0]
        if 0 < len(span) <= 8 and span[-1] - span[0] < len(span):
            top, bottom = int(span[0]) - 1, int(span[-1]) + 1
            if land[top, x] and land[bottom, x]:
                plan.paint((span, x), region.bridge)
                if land[top, x + 1]:
                    plan.paint((top, x + 1), region.lamp)
    plan.landmarks |= grown(gulf)


def lay_out_grove(plan: LevelPlan) -> None:
    """A forest under the ground: thickets and great roots, with lit glades and trails between."""
    region, grid = plan.region, plan.grid
    edge = margin(grid.shape)
    forest = smoothed((plan.noise(5) + 12 * edge.clip(0, 6) > 106) & plan.inner)
    lushness = plan.noise(4)
    plan.paint(forest, region.growth)
    plan.paint(forest & (lushness > 56), region.thicket)
    # The contours of a smooth field wander and close on themselves, as roots and trails do.
    plan.paint(forest & (abs(plan.noise(9) - 50) < 4) & (lushness > 35), region.boulder)
    plan.paint(forest & (abs(plan.noise(11) - 50) < 4), region.floor)

    centres = plan.spread(shrunk(forest) & (edge > 5), GLADES, apart=9)
    for number, cell in enumerate(centres):
        x, y = grid.xy(cell)
        glade = oval(grid.shape, x, y, *((5, 5) if number == 0 else (4, 3))) + lushness < 150
        plan.paint(glade & plan.inner, region.floor if number else region.carpet)
        if number:
            plan.paint((y, x), region.lamp)
        else:  # The largest glade has a fairy ring.
            plan.paint_cells([grid.cell(x + dx, y + dy) for dx, dy in RING], region.lamp)
            plan.landmarks |= grown(glade)
