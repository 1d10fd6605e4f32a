"""A forest under the ground: thickets and great roots, with lit glades and trails between."""

from roguelike.base.geometry import grown
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import margin, oval, shrunk, smoothed

GLADES = 7
RING = ((0, -3), (3, -1), (2, 3), (-2, 3), (-3, -1))


def lay_out(plan: Plan) -> None:
    region, grid = plan.region, plan.grid
    edge = margin(grid.shape)
    forest = smoothed((plan.noise(5) + 12 * edge.clip(0, 6) > 106) & plan.inner)
    lushness = plan.noise(4)
    plan.paint(forest, region.growth)
    plan.paint(forest & (lushness > 56), region.thicket)
    # The contours of a smooth field wander and close on themselves, as roots and trails do.
    plan.paint(forest & (abs(plan.noise(9) - 50) < 4) & (lushness > 35), region.boulder)
    plan.paint(forest & (abs(plan.noise(11) - 50) < 4), region.floor)

    hearts = plan.spread(shrunk(forest) & (edge > 5), GLADES, apart=9)
    for number, heart in enumerate(hearts):
        x, y = grid.xy(heart)
        glade = oval(grid.shape, x, y, *((5, 5) if number == 0 else (4, 3))) + lushness < 150
        plan.paint(glade & plan.inner, region.floor if number else region.carpet)
        if number:
            plan.paint((y, x), region.lamp)
        else:  # The largest glade has a fairy ring.
            ring = grid.mask_of([grid.cell(x + dx, y + dy) for dx, dy in RING])
            plan.paint(ring, region.lamp)
            plan.landmarks |= grown(glade)
