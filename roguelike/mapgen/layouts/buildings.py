"""Levels of rooms and corridors, and the means to link and furnish rooms."""

import numpy as np

from roguelike.base.geometry import Box, Mask, grown
from roguelike.base.rng import Stream
from roguelike.mapgen.layouts.centrepieces import HALLS, ROUNDS, furnish, interior, nave
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import beside, box, centre, oval, oval_mask

ROOM_ATTEMPTS = 130
MOST_ROOMS = 14
GAP = 3
PLAIN, ROUND, CROSS = range(3)
STYLES = (PLAIN, ROUND, CROSS, PLAIN)  # The first two are those of the hall and the fountain.
WIDEST, TALLEST, NARROWEST = 11, 8, 4
STORES = 3
PITCH = 8
CANDLES = 7
GALLERY_CHANCE, CRYPT_CHANCE, OCCUPIED_PERCENT = 82, 55, 30
LINK_ATTEMPTS = 3


def lay_out_rooms(plan: LevelPlan) -> None:
    """Halls and chambers of several shapes, with short corridors between them."""
    rng, grid = plan.rng, plan.grid
    floor, taken, rooms = plan.blank(), plan.blank(), list[Box]()
    for _ in range(ROOM_ATTEMPTS):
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
    for room, options in zip(rooms, (HALLS, ROUNDS), strict=False):
        furnish(plan, room, options)
    link_rooms(plan, rooms, longest=11, chance=100)
    plan.door_chance = 65


def _shape(width: int, height: int, style: int) -> Mask:
    if style == ROUND:
        return oval_mask(width, height)
    shape = np.full((height, width), style == PLAIN)
    shape[2:-2] = shape[:, 2:-2] = True  # A cross lacks only the corners.
    return shape


def lay_out_cellars(plan: LevelPlan) -> None:
    """Storerooms packed wall to wall, so that every door has another behind it."""
    rng, grid = plan.rng, plan.grid
    # The outermost plots stay solid, which gives a ragged outline and leaves room for vaults.
    remoteness = oval(grid.shape, grid.width // 2, grid.height // 2, 28, 16)
    plots = _divide(rng, 1, 1, grid.width - 2, grid.height - 2)
    rooms = [plot for plot in plots if remoteness[centre(plot)] < rng.between(65, 105)]
    floor = plan.blank()
    for room in rooms:
        floor[room] = True
    plan.paint(floor, plan.region.floor)
    hall, *others = sorted(rooms, key=lambda room: -floor[room].size)
    furnish(plan, hall, HALLS)
    for room in others[:STORES]:
        _make_store(plan, room)
    for room in others[STORES::3]:
        plan.paint(room, plan.region.paving)
    link_rooms(plan, rooms, longest=1, chance=80)
    plan.door_chance = 75


def _divide(rng: Stream, x: int, y: int, width: int, height: int) -> list[Box]:
    if width > WIDEST and (width * 2 > height * 3 or height <= TALLEST):
        cut = rng.between(NARROWEST + 1, width - NARROWEST - 2)
        west = _divide(rng, x, y, cut, height)
        return west + _divide(rng, x + cut + 1, y, width - cut - 1, height)
    if height > TALLEST:
        cut = rng.between(NARROWEST, height - NARROWEST - 1)
        north = _divide(rng, x, y, width, cut)
        return north + _divide(rng, x, y + cut + 1, width, height - cut - 1)
    return [box(x, y, width, height)]


def lay_out_catacombs(plan: LevelPlan) -> None:
    """A net of narrow galleries lined with burial niches, between small crypts and one chapel."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    remoteness = oval(grid.shape, grid.width // 2, grid.height // 2, 30, 18)
    crossings = [
        (x, y)
        for y in range(6, grid.height - 3, PITCH)
        for x in range(6, grid.width - 3, PITCH)
        if remoteness[y, x] < rng.between(70, 130)
    ]
    galleries, crypts, tombs = plan.blank(), plan.blank(), plan.blank()
    for x, y in crossings:
        if (x + PITCH, y) in crossings and rng.chance(GALLERY_CHANCE):
            galleries[y, x : x + PITCH + 1] = True
        if (x, y + PITCH) in crossings and rng.chance(GALLERY_CHANCE):
            galleries[y : y + PITCH + 1, x] = True
        if rng.chance(CRYPT_CHANCE):
            reach = rng.between(1, 2)
            crypts[grid.around(grid.cell(x, y), reach)] = True
            tombs[y, x] = reach == 2
    x, y = rng.choice([(x, y) for x, y in crossings if remoteness[y, x] < 40])
    chapel = box(x - 7, y - 4, 15, 9)
    crypts[chapel], tombs[chapel] = True, False

    niches = beside(galleries) & ~galleries & ~grown(crypts) & ((plan.xs + plan.ys) % 2 == 1)
    plan.paint(galleries | crypts, region.floor)
    plan.paint(niches, region.growth)
    plan.paint(niches & plan.random_mask(25), region.debris)
    plan.paint(niches & plan.random_mask(OCCUPIED_PERCENT), region.store)
    plan.paint_cells(plan.spread(niches, CANDLES, apart=9), region.sconce)
    plan.paint(tombs, region.monument)
    furnish(plan, chapel, [nave])
    plan.tunnels |= galleries & grown(crypts) & ~crypts
    plan.door_chance = 35


def link_rooms(plan: LevelPlan, rooms: list[Box], longest: int, chance: int) -> None:
    """Dig straight east and south from each room, wherever another lies near enough."""
    grid, rng = plan.grid, plan.rng
    solid = plan.holds(plan.region.wall)
    wall, inner, dug = solid.reshape(-1).data, plan.inner.reshape(-1).data, []
    for rows, columns in rooms:
        y, x = centre((rows, columns))
        for step, side in ((1, grid.width), (grid.width, 1)):
            for _ in range(LINK_ATTEMPTS if rng.chance(chance) else 0):
                cell = grid.cell(x, y) + side * rng.between(-1, 1)
                while not wall[cell]:
                    cell += step
                run = []
                while inner[cell] and wall[cell] and wall[cell - side] and wall[cell + side]:
                    run.append(cell)
                    cell += step
                if 0 < len(run) <= longest and not wall[cell]:
                    solid.put(run, False)
                    dug += run
                    break
    tunnels = grid.mask_of(dug)
    plan.paint(tunnels, plan.region.floor)
    plan.tunnels |= tunnels


def _make_store(plan: LevelPlan, room: Box) -> None:
    """Rows of whatever the region keeps, with aisles between."""
    middle = interior(plan, room)[0]
    plan.paint(room, plan.region.carpet)
    rows = (plan.xs - room[1].start) % 2 == 1
    plan.paint(middle & rows & (plan.ys != centre(room)[0]), plan.region.store)
