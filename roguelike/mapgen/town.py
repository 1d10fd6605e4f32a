"""The town: a square around the cold hearth, with the shops along it."""

import numpy as np

from roguelike.base.geometry import Grid
from roguelike.mapgen.plan import Plan

TOWN_GRID = Grid(39, 23)


def lay_out_town(plan: Plan) -> None:
    grid, rng = plan.grid, plan.rng
    mid_x, mid_y = grid.width // 2, grid.height // 2
    ys, xs = np.indices(grid.shape)
    inside = (slice(1, -1), slice(1, -1))
    wild = (xs - mid_x) ** 2 + 3 * (ys - mid_y) ** 2 + 2 * rng.percents(grid.shape) > 480
    plan.paint(grid.whole, "tree")
    plan.paint(inside, "grass")
    plan.paint(wild, "tree")
    square = (xs - mid_x) ** 2 + (ys - mid_y) ** 2 <= 22
    street = (abs(ys - mid_y) <= 1) & (abs(xs - mid_x) <= 15)
    plan.paint(square | street, plan.region.floor)

    plots = [(-9, -1), (9, -1), (-9, 1), (9, 1)]
    shops = list(plan.region.shops)
    while plots:
        offset, side = rng.take(plots)
        x, front = mid_x + offset, mid_y + 2 * side
        back = front + side * rng.between(2, 4)
        plan.paint((slice(min(front, back), max(front, back) + 1), slice(x - 3, x + 4)), "wall")
        if shops:
            plan.paint((front, x), shops.pop())
    for dx, dy in ((-3, -3), (3, -3), (-3, 3), (3, 3), (-14, -2), (14, 2), (14, -2), (-14, 2)):
        plan.paint((mid_y + dy, mid_x + dx), "lamp_post")
    plan.paint((mid_y, mid_x), "hearth")
    plan.paint((mid_y + 4, mid_x), "stairs_down")
    plan.entrance = grid.cell(mid_x, mid_y + 1)
