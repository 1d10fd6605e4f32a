"""Levels that are machines. Every press and track has still ground beside it, to wait on."""

from itertools import pairwise

import numpy as np

from roguelike.base.geometry import DIRECTION_OF, Cell, grown, sign
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import box

TRACKS = {"n": "track_north", "e": "track_east", "s": "track_south", "w": "track_west"}
WHEEL_ATTEMPTS = 400
CELLS_PER_WHEEL = 190
TEETH = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
SHED_HEIGHT, SHED_PITCH = 7, 11
PLOT = 8
PLOT_CHANCE, SHUTTER_CHANCE = 88, 75


def lay_out_wheels(plan: LevelPlan) -> None:
    """A train of toothed round halls. A track circles each hub, and presses stand in the meshes."""
    rng, grid = plan.rng, plan.grid
    wheels = [(grid.width // 2 + rng.between(-6, 6), grid.height // 2 + rng.between(-3, 3), 7)]
    meshes = []
    for _ in range(WHEEL_ATTEMPTS):
        (from_x, from_y, size), (dx, dy) = rng.choice(wheels), rng.choice(TEETH[:4])
        radius = rng.between(3, 6)
        apart, aside = size + radius + 2, rng.between(-2, 2)
        x, y = from_x + dx * apart + dy * aside, from_y + dy * apart + dx * aside
        fits = radius + 1 < min(x, y, grid.width - 1 - x, grid.height - 1 - y)
        overlaps = ((x - a) ** 2 + (y - b) ** 2 < (radius + r + 2) ** 2 for a, b, r in wheels)
        if fits and len(wheels) * CELLS_PER_WHEEL < plan.inner.size and not any(overlaps):
            wheels.append((x, y, radius))
            meshes.append((from_x + dx * (size + 1), from_y + dy * (size + 1), dx, dy))
    for x, y, dx, dy in meshes:
        plan.paint(
            box(x - 1 - abs(dx), y - 1 - abs(dy), 3 + 2 * abs(dx), 3 + 2 * abs(dy)),
            plan.region.floor,
        )
    for x, y, radius in wheels:
        _cut_wheel(plan, x, y, radius)
    for x, y, dx, dy in meshes:
        plan.paint(
            box(x - abs(dy), y - abs(dx), 1 + 2 * abs(dy), 1 + 2 * abs(dx)),
            plan.content.terrain["press"],
        )
    plan.door_chance = 40


def _cut_wheel(plan: LevelPlan, x: int, y: int, radius: int) -> None:
    region, grid, press = plan.region, plan.grid, plan.content.terrain["press"]
    squared = plan.squared_distances(x, y)
    across, down = abs(plan.xs - x), abs(plan.ys - y)
    spokes = (np.minimum(across, down) <= radius // 6) | (abs(across - down) <= radius // 5)
    teeth = spokes & (squared <= (radius + 1) * (radius + 2)) & plan.inner
    plan.paint((squared <= radius * radius + 1) | teeth, region.floor)
    plan.paint((y, x), region.lamp if radius > 5 else region.column)
    if radius < 5:
        plan.paint((across + down == 2) & (across * down == (radius == 3)), press)
        return
    reach = radius - 3
    plan.paint((np.maximum(across, down) < reach) & (squared > 0), region.paving)
    corners = [
        grid.cell(x + a * reach, y + b * reach) for a, b in ((1, 1), (-1, 1), (-1, -1), (1, -1))
    ]
    corners = corners[:: plan.rng.choice((1, -1))]
    for start, end in pairwise([*corners, corners[0]]):
        _lay_track(plan, start, end)
    first = plan.rng.below(2)
    plan.paint_cells(corners[first::2] if radius < 7 else corners, press)
    plan.landmarks |= squared <= reach * reach * 2


def _lay_track(plan: LevelPlan, start: Cell, end: Cell) -> None:
    """A straight track from one cell to the one before another, which it delivers to."""
    dx, dy = plan.grid.delta(start, end)
    track = plan.content.terrain[TRACKS[DIRECTION_OF[sign(dx), sign(dy)]]]
    plan.paint_cells([start, *plan.grid.line(start, end)[:-1]], track)


def lay_out_assembly(plan: LevelPlan) -> None:
    """Long sheds, each with a line of tracks and presses, parted by walls with paired shutters."""
    region, rng, grid, terrain = plan.region, plan.rng, plan.grid, plan.content.terrain
    rows = range(rng.between(6, 7), grid.height - SHED_HEIGHT // 2 - 1, SHED_PITCH)
    for number, y in enumerate(rows):
        left, right = rng.between(2, 12), grid.width - rng.between(3, 13)
        plan.paint(box(left, y - 3, right - left + 1, SHED_HEIGHT), region.floor)
        walls = [left - 1]
        while right - walls[-1] > 24:
            walls.append(walls[-1] + rng.between(12, 15))
        for west, east in pairwise([*walls, right + 1]):
            _fit_bay(plan, west + 1, east - 1, y, eastward=number % 2 == 0)
        for x in walls[1:]:
            plan.paint(box(x, y - 3, 1, SHED_HEIGHT), region.wall)
            _hang_shutters(plan, grid.cell(x, y - 2), grid.cell(x, y + 2))
            plan.paint((y, x), region.sconce if rng.chance(50) else region.column)
    for above, below in pairwise(rows):
        floor = plan.holds(region.floor)
        open_both = floor[above + 3] & floor[below - 3]
        ends = plan.blank()
        ends[above + 5, 1:-1] = open_both[:-2] & open_both[1:-1] & open_both[2:]
        for cell in plan.spread(ends, grid.width // 20, apart=12):
            x = grid.xy(cell)[0]
            plan.paint(box(x - 1, above + 4, 3, below - above - 7), region.paving)
            plan.paint(box(x - 1, above + rng.between(5, 6), 3, 1), terrain["press"])
    plan.door_chance = 40


def _fit_bay(plan: LevelPlan, west: int, east: int, y: int, eastward: bool) -> None:
    region, rng, press = plan.region, plan.rng, plan.content.terrain["press"]
    stops = [plan.grid.cell(x, y) for x in range(west + 1, east, 4)][:: 1 if eastward else -1]
    if rng.chance(25):  # A gang of presses, with no track to feed it.
        bay = (plan.xs > west + 1) & (plan.xs < east - 1) & (abs(plan.ys - y) <= 1)
        plan.paint(bay, region.paving)
        plan.paint(bay & ((plan.xs - west) % 3 == 0), press)
        return
    for start, end in pairwise(stops):
        _lay_track(plan, start, end)
    plan.paint_cells(stops[1:], press)
    for x in range(west + 3, east - 1, 4):
        plan.paint((y + rng.choice((-3, 3)), x), region.column)


def _hang_shutters(plan: LevelPlan, first: Cell, second: Cell) -> None:
    """A pair, of which one is always open."""
    names = ("shutter", "open_shutter")[:: plan.rng.choice((1, -1))]
    for cell, name in zip((first, second), names, strict=True):
        plan.paint_cells([cell], plan.content.terrain[name])


def lay_out_escapement(plan: LevelPlan) -> None:
    """A block of square chambers, whose shutters make it a different maze on every beat."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    plots = [
        (x, y)
        for y in range(PLOT // 2 + 1, grid.height - PLOT // 2, PLOT)
        for x in range(PLOT // 2 + 1, grid.width - PLOT // 2, PLOT)
        if rng.chance(PLOT_CHANCE if PLOT < x < grid.width - PLOT else 30)
    ]
    for x, y in plots:
        _fit_chamber(plan, x, y)
    rooms = ~plan.holds(region.wall)
    for x, y in plots:
        for dx, dy in ((1, 0), (0, 1)):
            middle, side = grid.cell(x + dx * PLOT // 2, y + dy * PLOT // 2), dx * grid.width + dy
            if (x + dx * PLOT, y + dy * PLOT) not in plots:
                continue
            if not rng.chance(SHUTTER_CHANCE):
                plan.paint(grown(grid.mask_of([middle])) & ~rooms, region.paving)
                plan.paint_cells([middle], plan.content.terrain["press"])
            elif rng.chance(SHUTTER_CHANCE):
                _hang_shutters(plan, middle - side, middle + side)


def _fit_chamber(plan: LevelPlan, x: int, y: int) -> None:
    region, grid, press = plan.region, plan.grid, plan.content.terrain["press"]
    across, down = abs(plan.xs - x), abs(plan.ys - y)
    ring = np.maximum(across, down)
    plan.paint((ring <= 3) & (across + down < 6), region.floor)
    match plan.rng.below(5):
        case 0:  # A hopper: everything is fed to the middle.
            for dx, dy in TEETH[:4]:
                _lay_track(plan, grid.cell(x + 2 * dx, y + 2 * dy), grid.cell(x, y))
            plan.paint((y, x), press)
        case 1:
            plan.paint(ring <= 2, region.paving)
            plan.paint((across == 2) & (down == 2), press)
        case 2:
            plan.paint((ring == 1) & (across == down), press)
            plan.paint((y, x), region.column)
        case 3:
            plan.paint((across + down == 2) & (across != down), press)
        case _:
            plan.paint(ring <= 1, region.paving)
            plan.paint((y, x), region.lamp if plan.rng.chance(50) else press)
