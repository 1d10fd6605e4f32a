"""Halls of several shapes, joined by corridors that form loops."""

import numpy as np
import tcod.path

from roguelike.base.geometry import Box, Mask, grown
from roguelike.mapgen.plan import Plan

ATTEMPTS = 70
EXTRA_LINKS = 4
DOOR_CHANCE = 65


def dig_rooms(plan: Plan) -> None:
    rng, grid = plan.rng, plan.grid
    floor = np.zeros(grid.shape, np.bool_)
    taken = floor.copy()
    rooms: list[Box] = []
    for attempt in range(ATTEMPTS):
        grand = attempt < 2
        width = rng.between(11, 15) if grand else rng.between(4, 10)
        height = rng.between(7, 11) if grand else rng.between(3, 7)
        x, y = rng.between(2, grid.width - width - 2), rng.between(2, grid.height - height - 2)
        room = (slice(y, y + height), slice(x, x + width))
        if not taken[room].any():
            taken[max(y - 3, 0) : y + height + 3, max(x - 3, 0) : x + width + 3] = True
            floor[room] = _shape(plan, width, height)
            rooms.append(room)
    plan.paint(floor, plan.region.floor)
    _connect(plan, rooms, floor)
    for room in rooms:
        _raise_pillars(plan, room, floor)


def _shape(plan: Plan, width: int, height: int) -> Mask:
    ys, xs = np.indices((height, width))
    across, down = np.abs(2 * xs - width + 1), np.abs(2 * ys - height + 1)
    style = plan.rng.below(4) if min(width, height) >= 6 else 0
    if style == 1:  # Round.
        return np.asarray((across * height) ** 2 + (down * width) ** 2 <= (width * height) ** 2)
    if style == 2:  # Cross-shaped.
        return np.asarray((across < width - 4) | (down < height - 4))
    return np.ones((height, width), np.bool_)


def _connect(plan: Plan, rooms: list[Box], floor: Mask) -> None:
    rng = plan.rng
    centres = [((r.start + r.stop) // 2, (c.start + c.stop) // 2) for r, c in rooms]

    def apart(a: tuple[int, int], b: tuple[int, int]) -> int:
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    links = []
    joined, loose = centres[:1], centres[1:]
    while loose:
        link = min(((a, b) for a in joined for b in loose), key=lambda pair: apart(*pair))
        links.append(link)
        joined.append(link[1])
        loose.remove(link[1])
    for _ in range(EXTRA_LINKS):
        a = rng.choice(centres)
        others = [b for b in centres if b != a and (a, b) not in links and (b, a) not in links]
        if others:
            links.append((a, min(others, key=lambda b: apart(a, b))))

    # Walls are dear to dig along and corridors cheap to share, so corridors meet rooms squarely.
    walls = grown(floor) & ~floor
    cost = np.where(walls, 25, np.where(floor, 2, 4)).astype(np.int32)
    cost[[0, -1]] = cost[:, [0, -1]] = 0
    dug = np.zeros_like(floor)
    for start, end in links:
        path = tcod.path.path2d(
            cost, start_points=[start], end_points=[end], cardinal=1, diagonal=0
        )
        dug[tuple(path.T)] = True
        cost[dug & ~floor] = 1
    plan.paint(dug, plan.region.floor)
    is_open = (dug | floor).reshape(-1)
    for cell in plan.grid.cells_where(dug & walls):
        n, s = is_open[cell - plan.grid.width], is_open[cell + plan.grid.width]
        w, e = is_open[cell - 1], is_open[cell + 1]
        if n == s != w == e and rng.chance(DOOR_CHANCE):
            plan.paint_cell(cell, "door")


def _raise_pillars(plan: Plan, room: Box, floor: Mask) -> None:
    rows, columns = room
    if columns.stop - columns.start < 9 or rows.stop - rows.start < 7:
        return
    for y in (rows.start + 2, rows.stop - 3):
        for inset in range(2, (columns.stop - columns.start - 1) // 2, 3):
            for x in (columns.start + inset, columns.stop - 1 - inset):
                if floor[y - 1 : y + 2, x - 1 : x + 2].all():
                    plan.paint((y, x), "pillar")
