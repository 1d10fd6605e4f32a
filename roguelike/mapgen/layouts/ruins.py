"""A buried street: broken houses in one great cavern, with growth taking them back."""

from collections.abc import Iterator

from roguelike.base.geometry import Box
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, centre, oval, shrunk, smoothed

HOUSE_CHANCE = 85


def lay_out(plan: Plan) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    mid_x, mid_y = grid.width // 2 + rng.between(-6, 6), grid.height // 2 + rng.between(-2, 2)
    roof = oval(grid.shape, grid.width // 2, grid.height // 2, 28, 16)
    cavern = smoothed(roof + plan.noise(5) < 135) & plan.inner
    plan.paint(cavern, region.floor)
    square = oval(grid.shape, mid_x, mid_y, 4, 4)
    streets = cavern & ((abs(plan.ys - mid_y) <= 1) | (abs(plan.xs - mid_x) <= 1) | (square < 120))

    houses, doorways = plan.blank(), plan.blank()
    for house in _plots(plan, mid_x, mid_y):
        if cavern[centre(house)] and not streets[house].any():
            rows, columns = house
            houses[house] = True
            front = rows.stop - 1 if rows.start < mid_y else rows.start
            doorways[front, rng.between(columns.start + 1, columns.stop - 2)] = True

    decay, indoors = plan.noise(4), shrunk(houses)
    walls = houses & ~indoors & ~doorways
    plan.paint(cavern & ~houses & (decay > 60), region.growth)
    plan.paint(cavern & ~houses & (decay > 76), region.thicket)
    plan.paint(streets & (decay < 72), region.paving)
    plan.paint(houses, region.floor)
    plan.paint(indoors & (decay < 58), region.carpet)
    plan.paint(walls, region.wall)
    plan.paint(walls & cavern & (decay > 68), region.debris)
    avenue = streets & (abs(plan.ys - mid_y) == 1) & ((plan.xs - mid_x) % 5 == 0) & (square > 120)
    plan.paint(avenue & (decay < 64), region.column)
    plan.paint((mid_y, mid_x), region.monument)
    for dx, dy in ((-2, -2), (2, 2)):
        plan.paint((mid_y + dy, mid_x + dx), region.lamp)
    plan.landmarks |= streets


def _plots(plan: Plan, mid_x: int, mid_y: int) -> Iterator[Box]:
    """Two rows on each side of the main street, outwards from the crossing, with alleys."""
    rng = plan.rng
    for way, side in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        for setback, along in ((2, 5), (9, 2)):
            while along < plan.grid.width // 2:
                width, height = rng.between(5, 9), rng.between(5, 6)
                x = min(mid_x + way * along, mid_x + way * (along + width - 1))
                y = min(mid_y + side * setback, mid_y + side * (setback + height - 1))
                fits = 0 < x < plan.grid.width - width and 0 < y < plan.grid.height - height
                if fits and rng.chance(HOUSE_CHANCE):
                    yield box(x, y, width, height)
                along += width + rng.between(1, 2)
