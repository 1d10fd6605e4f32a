"""Waterworks: straight channels between towpaths, which meet in pillared basins."""

from itertools import pairwise

from roguelike.base.geometry import Box, grown
from roguelike.mapgen.layouts.masonry import link_rooms
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, shrunk

BASINS = 3
PUMP_ROOMS, ATTEMPTS = 3, 40


def lay_out(plan: Plan) -> None:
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


def _dig_pump_rooms(plan: Plan) -> None:
    rng, grid = plan.rng, plan.grid
    taken, rooms = grown(~plan.holds(plan.region.wall)), list[Box]()
    for _ in range(ATTEMPTS):
        width, height = rng.between(4, 8), rng.between(3, 5)
        x, y = rng.between(1, grid.width - width - 1), rng.between(1, grid.height - height - 1)
        room = box(x, y, width, height)
        if len(rooms) < PUMP_ROOMS and not taken[room].any():
            taken[grid.widened(room, 1)] = True
            plan.paint(room, plan.region.floor)
            rooms.append(room)
    link_rooms(plan, rooms, longest=4, chance=100)
    plan.door_chance = 80
