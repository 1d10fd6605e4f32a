"""A casting hall with a molten channel down its length, and mirrored workshops on either side."""

from roguelike.base.geometry import Box, grown
from roguelike.mapgen.layouts.masonry import link_rooms
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, centre, oval, shrunk

WORKSHOP_CHANCE = 75


def lay_out(plan: Plan) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    mid_y, furnace_x = grid.height // 2, rng.between(20, grid.width - 20)
    off_axis = abs(plan.ys - mid_y)
    furnace = oval(grid.shape, furnace_x, mid_y, 4, 4)
    hall, channel = furnace < 420, furnace < 90
    hall[box(3, mid_y - 4, grid.width - 6, 9)] = True
    channel[box(6, mid_y - 1, grid.width - 12, 3)] = True
    plan.paint(hall, region.floor)
    plan.paint(grown(channel), region.paving)
    plan.paint(channel, region.deeps)
    bays = (plan.xs - furnace_x) % 4 == 0
    plan.paint(shrunk(hall) & (off_axis == 3) & bays & (furnace > 420), region.column)
    plan.paint(channel & (abs(plan.xs - furnace_x) % 20 == 10), region.bridge)
    plan.paint((mid_y, furnace_x), region.monument)
    plan.landmarks |= hall

    workshops: list[Box] = []
    taken, x = grown(hall), rng.between(2, 5)
    while x < grid.width - 9:
        width, height, gap = 2 * rng.between(3, 4) + 1, 2 * rng.between(2, 3) + 1, rng.between(6, 7)
        for shift in (0, 3):
            pair = [
                box(x, y, min(width, grid.width - x - 2), height)
                for y in (mid_y + gap + shift, mid_y - gap - shift - height + 1)
            ]
            if not taken[pair[0]].any():
                workshops += [workshop for workshop in pair if rng.chance(WORKSHOP_CHANCE)]
                break
        x += width + rng.between(1, 3)
    for workshop in workshops:
        plan.paint(workshop, region.floor)
        if rng.chance(55):  # A mould, still full.
            y, x = centre(workshop)
            plan.paint(box(x - 2, y - 1, 5, 3), region.paving)
            plan.paint(box(x - 1, y, 3, 1), region.deeps)
    # Passages run east and south, so those to the southern workshops start from the hall.
    porches = [box(centre(s)[1], mid_y + 3, 1, 1) for s in workshops if s[0].start > mid_y]
    link_rooms(plan, workshops + porches, longest=5, chance=100)
    plan.door_chance = 60
