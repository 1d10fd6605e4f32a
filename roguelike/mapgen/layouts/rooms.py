"""Halls and chambers of several shapes, with short corridors between them."""

import numpy as np

from roguelike.base.geometry import Box, Mask
from roguelike.mapgen.layouts.masonry import link_rooms, make_fountain, make_hall
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, coordinates

ATTEMPTS = 130
MOST_ROOMS = 14
GAP = 3
PLAIN, ROUND, CROSS = range(3)
STYLES = (PLAIN, ROUND, CROSS, PLAIN)  # The first two are those of the hall and the fountain.


def lay_out(plan: Plan) -> None:
    rng, grid = plan.rng, plan.grid
    floor, taken = plan.blank(), plan.blank()
    rooms: list[Box] = []
    for _ in range(ATTEMPTS):
        if len(rooms) < 2:
            width, height = (2 * rng.between(6, 7) + 1, 9) if not rooms else (11, 11)
        else:
            width, height = rng.between(5, 10), rng.between(4, 7)
        x, y = rng.between(2, grid.width - width - 2), rng.between(2, grid.height - height - 2)
        room = box(x, y, width, height)
        if len(rooms) < MOST_ROOMS and not taken[room].any():
            taken[grid.widened(room, GAP)] = True
            style = STYLES[len(rooms)] if len(rooms) < 2 else rng.choice(STYLES)
            floor[room] = _shape(width, height, style if min(width, height) >= 6 else PLAIN)
            rooms.append(room)
    plan.paint(floor, plan.region.floor)
    for room, furnish in zip(rooms, (make_hall, make_fountain), strict=False):
        furnish(plan, room)
    link_rooms(plan, rooms, longest=11, chance=100)
    plan.door_chance = 65


def _shape(width: int, height: int, style: int) -> Mask:
    ys, xs = coordinates((height, width))
    across, down = np.abs(2 * xs - width + 1), np.abs(2 * ys - height + 1)
    if style == ROUND:
        return np.asarray((across * height) ** 2 + (down * width) ** 2 <= (width * height) ** 2)
    if style == CROSS:
        return np.asarray((across < width - 4) | (down < height - 4))
    return np.ones((height, width), np.bool_)
