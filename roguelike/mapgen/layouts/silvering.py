"""Levels for light to travel through: long straight views, glass between rooms, and symmetry."""

from itertools import pairwise

import numpy as np

from roguelike.base.geometry import grown
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import box, margin, neighbour_counts, shrunk, smoothed

SALONS_APART = 16
FACET = 9  # Cells from the middle of one to its tip, where four meet.
KALEIDOSCOPE_OPEN = 53  # The noise above which it is floor.


def lay_out_galleries(plan: LevelPlan) -> None:
    """Eight-sided salons, joined by long galleries with a screen of glass down the middle."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    count = max((grid.width - 14) // SALONS_APART, 1) + 1
    xs = [8 + (grid.width - 17) * n // (count - 1) + rng.between(-1, 1) for n in range(count)]
    ys = [rng.between(7, 9), grid.height - rng.between(8, 10)]
    links = [(a, y, b, y) for y in ys for a, b in pairwise(xs)] + [(x, ys[0], x, ys[1]) for x in xs]
    rng.take(links)
    for left, top, right, bottom in links:
        half, along = rng.between(1, 2), plan.xs if top == bottom else plan.ys
        axis = plan.blank()
        axis[top : bottom + 1, left : right + 1] = True
        plan.paint(grown(grown(axis)) if half == 2 else grown(axis), region.floor)
        plan.paint(axis, region.carpet)
        if half == 2:
            plan.paint(axis & (along % 4 != 0), region.boulder)
    for x in xs:
        for y in ys:
            across, down, radius = abs(plan.xs - x), abs(plan.ys - y), rng.between(4, 6)
            salon = (np.maximum(across, down) <= radius) & (across + down <= radius * 3 // 2)
            plan.paint(salon & plan.inner, region.floor)
            plan.paint(across + down <= radius - 1, region.paving)
            if radius > 4:
                plan.paint((across == 3) & (down == 3), region.column)
            plan.landmarks[box(x - 2, y - 2, 5, 5)] |= radius > 4
            if rng.chance(35):
                plan.paint(across + down <= 2, region.shallows)
                plan.paint((y, x), region.monument)
            elif rng.chance(40):
                plan.paint((y, x), region.lamp)


def lay_out_facets(plan: LevelPlan) -> None:
    """A cut stone: diamond rooms in a lattice, parted by glass or by wall, with gaps between."""
    region, rng = plan.region, plan.rng
    period = 2 * FACET - 4
    rising = plan.xs + plan.ys + rng.below(period)
    falling = plan.xs - plan.ys + rng.below(period) + 10 * period
    # A wall on the diagonal must be two thick, since a step may pass between two corners.
    walls = (rising % period < 2) | (falling % period < 2)
    rooms, inside = rising // period * 100 + falling // period, margin(plan.grid.shape) >= 2
    kept = plan.blank()
    for room in np.unique(rooms).tolist():
        floor = (rooms == room) & ~walls & inside
        if floor.sum() * 3 < (period - 2) ** 2 or rng.chance(8):
            continue
        kept |= floor
        plan.paint(floor, region.floor)
        plan.paint(shrunk(shrunk(floor)), rng.choice((region.paving, region.carpet, region.floor)))
    for across, along in ((rising, falling), (falling, rising)):
        between = (across % period < 2) & (along % period >= 2) & (neighbour_counts(kept) >= 4)
        for room in np.unique(rooms[between]).tolist():
            side = between & (rooms == room)
            if rng.chance(45):
                plan.paint(side, region.boulder)
            if rng.chance(70):
                plan.paint(side & (abs(along % period - period // 2 - 1) <= 2), region.floor)


def lay_out_kaleidoscope(plan: LevelPlan) -> None:
    """A cavern that is its own reflection, left to right and top to bottom, round a still pool."""
    region, grid = plan.region, plan.grid
    x, y = grid.width // 2, grid.height // 2
    across, down = abs(plan.xs - x), abs(plan.ys - y)
    # It is reflected in its diagonals too, as far as they go.
    folded = np.minimum(across, down), np.maximum(across, down)
    noise, detail = plan.noise(4)[folded], plan.noise(3)[folded]
    floor = smoothed((noise > KALEIDOSCOPE_OPEN) | (across + down <= 7))
    floor |= (np.minimum(across, down) <= 1) & (across < x - 6) & (down < y - 5)
    floor &= (across < x - 2) & (down < y - 2)
    plan.paint(floor, region.floor)
    plan.paint(floor & (detail > 62), region.paving)
    plan.paint(grown(floor) & ~floor & (detail < 35) & plan.inner, region.boulder)
    plan.paint(shrunk(shrunk(floor)) & (across % 6 == 4) & (down % 6 == 4), region.column)
    plan.paint(across + down <= 4, region.paving)
    plan.paint(across + down <= 2, region.shallows)
    plan.paint((y, x), region.monument)
    plan.landmarks |= across + down <= 8
