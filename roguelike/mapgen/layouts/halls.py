"""Levels built round one great work, with small rooms at its sides."""

from itertools import pairwise

from roguelike.base.geometry import Box, Mask, grown
from roguelike.mapgen.layouts.buildings import link_rooms
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import box, centre, oval, shrunk

BASINS = 3
PUMP_ROOMS, PUMP_ROOM_ATTEMPTS = 3, 40
WORKSHOP_CHANCE = 75
CHAPELS, CHAPEL_ATTEMPTS = 5, 50


def lay_out_canals(plan: LevelPlan) -> None:
    """Waterworks: straight channels between towpaths, which meet in pillared basins."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    xs = [rng.between(7, 9), rng.between(24, 35), grid.width - rng.between(8, 10)]
    ys = [rng.between(6, 9), grid.height - rng.between(7, 10)]
    links = [box(a, y, b - a + 1, 1) for y in ys for a, b in pairwise(xs)]
    links += [box(x, ys[0], 1, ys[1] - ys[0] + 1) for x in xs]
    for _ in range(rng.between(1, 2)):
        rng.take(links)
    course, crossings = plan.blank(), plan.blank()
    for rows, columns in links:
        course[rows, columns] = True
        y, x = (rows.start + rows.stop) // 2, (columns.start + columns.stop) // 2
        runs_east = rows.stop - rows.start == 1
        crossings[box(x, y - 1, 1, 3) if runs_east else box(x - 1, y, 3, 1)] = True
    water, columns_at, lamps = grown(course), plan.blank(), plan.blank()

    junctions = [(x, y) for x in xs for y in ys]
    for _ in range(BASINS):
        x, y = rng.take(junctions)
        reach = 4 if x != xs[1] else 7
        water[box(x - reach, y - 3, 2 * reach + 1, 7)] = True
        columns_at[y - 2 : y + 3 : 4, x - reach + 1 : x + reach : 3] = True
        lamps[y, x] = True
    banks = grown(water)
    floor = (banks | (grown(banks) & (plan.noise(6) > 40))) & plan.inner
    for x, y in junctions:  # The rest are quays, with room to fight on.
        floor[box(x - 5, y - 4, 11, 9)] = True
    plan.paint(floor, region.floor)
    plan.paint(banks, region.paving)
    plan.paint(water, region.shallows)
    plan.paint(shrunk(water), region.deeps)
    plan.paint(crossings & water, region.bridge)
    plan.paint(columns_at, region.column)
    plan.paint(lamps, region.lamp)
    plan.landmarks |= banks
    _dig_pump_rooms(plan)


def _dig_pump_rooms(plan: LevelPlan) -> None:
    rng, grid = plan.rng, plan.grid
    taken, rooms = grown(~plan.holds(plan.region.wall)), list[Box]()
    for _ in range(PUMP_ROOM_ATTEMPTS):
        width, height = rng.between(4, 8), rng.between(3, 5)
        x, y = rng.between(1, grid.width - width - 1), rng.between(1, grid.height - height - 1)
        room = box(x, y, width, height)
        if len(rooms) < PUMP_ROOMS and not taken[room].any():
            taken[grid.widened(room, 1)] = True
            plan.paint(room, plan.region.floor)
            rooms.append(room)
    link_rooms(plan, rooms, longest=4, chance=100)
    plan.door_chance = 80


def lay_out_foundry(plan: LevelPlan) -> None:
    """A casting hall with a molten channel down its length, and mirrored workshops beside it."""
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


def lay_out_rotunda(plan: LevelPlan) -> None:
    """Rings within rings: a sanctum in a moat, a cloister round that, and chapels beyond."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    x, y = grid.width // 2 + rng.between(-8, 8), grid.height // 2
    across, down = abs(plan.xs - x), abs(plan.ys - y)
    squared = across**2 + down**2

    def disc(radius: int) -> Mask:
        return squared <= radius * (radius + 1)

    axes, diagonals = (across == 0) | (down == 0), abs(across - down) <= 1
    straight_in = rng.chance(50)
    causeways = (across if straight_in else down) == 0
    plan.paint(disc(15) & ~disc(12), region.floor)
    plan.paint(disc(12) & ~disc(11) & (diagonals if rng.chance(60) else axes), region.floor)
    plan.paint(disc(11), region.floor)
    plan.paint(disc(8), region.deeps)
    plan.paint(disc(8) & axes, region.bridge)
    plan.paint(disc(4) | (disc(8) & causeways), region.paving)
    plan.paint(disc(2), region.carpet)
    plan.paint((across == 2) & (down == 2), region.lamp)
    plan.paint((across * down == 36) & (across + down == 13), region.column)
    plan.paint((across == 10) & (down == 10), region.monument)
    plan.paint(disc(15) & ~disc(12) & (plan.noise(4) > 70), region.debris)
    plan.landmarks |= disc(13)
    plan.exit = grid.cell(x, y)

    taken, chapels = disc(16), list[Box]()
    for _ in range(CHAPEL_ATTEMPTS):
        radius = rng.between(3, 4)
        x = rng.between(radius + 1, grid.width - radius - 2)
        y = rng.between(radius + 1, grid.height - radius - 2)
        chapel = box(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
        if len(chapels) < CHAPELS and not taken[chapel].any():
            taken[grid.widened(chapel, 1)] = True
            plan.paint(oval(grid.shape, x, y, radius, radius) < 125, region.floor)
            chapels.append(chapel)
    link_rooms(plan, chapels, longest=8, chance=100)
    plan.door_chance = 70
