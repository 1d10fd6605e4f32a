"""A buried street: broken houses in one great cavern, with growth taking them back."""

from roguelike.base.geometry import grown
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, centre, oval, shrunk, smoothed

ATTEMPTS = 70


def lay_out(plan: Plan) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    mid_x, mid_y = grid.width // 2 + rng.between(-6, 6), grid.height // 2 + rng.between(-2, 2)
    roof = oval(grid.shape, grid.width // 2, grid.height // 2, 28, 16)
    cavern = smoothed(roof + plan.noise(5) < 140) & plan.inner
    plan.paint(cavern, region.floor)
    square = oval(grid.shape, mid_x, mid_y, 4, 4)
    streets = cavern & ((abs(plan.ys - mid_y) <= 1) | (abs(plan.xs - mid_x) <= 1) | (square < 120))

    taken, houses, doorways = grown(streets) | ~grown(grown(cavern)), plan.blank(), plan.blank()
    for _ in range(ATTEMPTS):
        width, height = rng.between(6, 10), rng.between(5, 7)
        x, y = rng.between(1, grid.width - width - 1), rng.between(1, grid.height - height - 1)
        house = box(x, y, width, height)
        if not taken[house].any():
            taken[grid.widened(house, 1)] = houses[house] = True
            doorways[y + height - 1 if y < mid_y else y, centre(house)[1]] = True

    decay, indoors = plan.noise(4), shrunk(houses)
    walls = houses & ~indoors & ~doorways
    plan.paint(cavern & ~houses & (decay > 60), region.growth)
    plan.paint(cavern & ~houses & (decay > 76), region.thicket)
    plan.paint(streets & (decay < 72), region.paving)
    plan.paint(houses, region.floor)
    plan.paint(indoors & (decay < 58), region.carpet)
    plan.paint(walls, region.wall)
    plan.paint(walls & cavern & (decay > 64), region.debris)
    avenue = streets & (abs(plan.ys - mid_y) == 1) & ((plan.xs - mid_x) % 5 == 0) & (square > 120)
    plan.paint(avenue & (decay < 64), region.column)
    plan.paint((mid_y, mid_x), region.monument)
    for dx, dy in ((-2, -2), (2, 2)):
        plan.paint((mid_y + dy, mid_x + dx), region.lamp)
    plan.landmarks |= streets
