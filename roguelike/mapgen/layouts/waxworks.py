"""Levels of wax and stone, laid so that a step or two leads from the one to the other.

The wax underfoot is the region's `carpet`, and the wax that stands is its `boulder`.
"""

from itertools import pairwise

import numpy as np

from roguelike.base.geometry import Box, grown
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import beside, box, margin, shrunk, smoothed

COMB_ACROSS, COMB_DOWN = 9, 7
COMBS_KEPT, COMBS_JOINED = 85, 55  # Percentages.
CELLS_PER_STUMP = 170


def lay_out_dipping_halls(plan: LevelPlan) -> None:
    """Long sheds side by side, each with troughs of wax between racks, and a vat at either end."""
    rng, grid = plan.rng, plan.grid
    top = 2
    while top + 7 < grid.height:
        height = min(rng.choice((7, 9, 9)), grid.height - top - 1)
        left, sheds = rng.between(2, 6), list[Box]()
        while left + 11 < grid.width:
            width = min(4 * rng.between(3, 5) + 1, (grid.width - left - 3) // 4 * 4 + 1)
            sheds.append(box(left, top, width, height))
            _fit_shed(plan, sheds[-1])
            left += width + 1
        for (rows, _), (_, columns) in pairwise(sheds):
            plan.paint((rows, columns.start - 1), plan.region.boulder)
            gap = rng.choice((rows.start, rows.stop - 2))
            plan.paint(box(columns.start - 1, gap, 1, 2), plan.region.floor)
        top += height + rng.between(2, 3)
    plan.door_chance = 50


def _fit_shed(plan: LevelPlan, shed: Box) -> None:
    region, (rows, columns) = plan.region, shed
    inside, middle = plan.blank(), (rows.start + rows.stop) // 2
    inside[shed] = True
    bay, off_axis, bed = (plan.xs - columns.start) % 4, abs(plan.ys - middle), shrunk(inside)
    plan.paint(inside, region.floor)
    match plan.rng.below(3):
        case 0:  # Racks across the shed, each dripping on the floor beside it.
            plan.paint(bed & (bay != 0), region.carpet)
            plan.paint(shrunk(bed) & (bay == 2) & (off_axis > 0), region.boulder)
        case 1:  # One long trough, with stones to cross by.
            plan.paint(bed & ~((bay == 0) & (off_axis % 2 == 0)), region.carpet)
            plan.paint((middle, [columns.start + 1, columns.stop - 2]), region.store)
        case _:  # A showroom: a runner of wax between two rows of plinths.
            plan.paint(inside & (off_axis <= 1), region.carpet)
            plinths = bed & (bay == 2) & (off_axis == 2)
            plan.paint(plinths, region.column)
            plan.paint(plinths & plan.random_mask(25), region.monument)
    plan.paint((middle, columns.start + (columns.stop - columns.start) // 8 * 4), region.lamp)


def lay_out_combs(plan: LevelPlan) -> None:
    """Six-sided cells with walls of wax, so that a flame makes a door wherever it is wanted."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    centres = [
        (x, y)
        for row, y in enumerate(range(4, grid.height - 3, COMB_DOWN))
        for x in range(5 + row % 2 * (COMB_ACROSS // 2), grid.width - 4, COMB_ACROSS)
    ]
    gaps = np.array([plan.squared_distances(x, y) for x, y in centres])
    owner, nearest = gaps.argmin(axis=0), gaps.min(axis=0)
    kept = np.array([rng.chance(COMBS_KEPT) for _ in centres])
    comb = kept[owner] & (nearest <= 30) & plan.inner
    seams = (owner != np.roll(owner, 1, 0)) | (owner != np.roll(owner, 1, 1))
    seams |= owner != np.roll(owner, (1, 1), (0, 1))  # Or a step could slip between corners.
    plan.paint(comb, region.carpet)
    plan.paint(comb & (nearest <= 2), region.floor)
    plan.paint(comb & seams, region.boulder)
    plan.paint(grown(comb) & ~comb & plan.inner, region.boulder)
    for index, (x, y) in enumerate(centres):
        if not kept[index]:
            continue
        if rng.chance(25):  # Scraped clean.
            plan.paint(comb & ~seams & (owner == index), region.floor)
        for other, (far_x, far_y) in enumerate(centres[:index]):
            if kept[other] and gaps[other, y, x] <= 90 and rng.chance(COMBS_JOINED):
                door = plan.squared_distances((x + far_x + 1) // 2, (y + far_y + 1) // 2) <= 1
                plan.paint(door & comb, region.floor)
        if rng.chance(30):
            plan.paint((y, x), region.lamp)


def lay_out_stumps(plan: LevelPlan) -> None:
    """A cavern of burnt-down candles as wide as houses, each in the pool that it has wept."""
    region, grid = plan.region, plan.grid
    edge = margin(grid.shape)
    cavern = smoothed((plan.noise(6) + 14 * edge.clip(0, 5) > 100) & plan.inner)
    plan.paint(cavern, region.floor)
    plan.paint(cavern & (abs(plan.noise(8) - 50) < 5), region.carpet)  # Old runnels.
    ragged = 70 + plan.noise(2)
    for cell in plan.spread(cavern & (edge > 4), plan.inner.size // CELLS_PER_STUMP, apart=8):
        (x, y), radius = grid.xy(cell), plan.rng.between(1, 3)
        gap = plan.squared_distances(x, y)
        stump = gap <= radius * (radius + 1)
        pool = (gap * 110 <= ragged * (radius + 2) ** 2) & plan.inner
        plan.paint(grown(stump) & plan.inner | pool, region.carpet)
        plan.paint(stump & plan.inner, region.boulder)
        if radius == 3:  # Burnt hollow, with the wick still alight and a gap where it ran out.
            hollow = shrunk(stump)
            way = (plan.xs == x) if plan.rng.chance(50) else (plan.ys == y)
            plan.paint(hollow | (beside(hollow) & way), region.floor)
            plan.paint((y, x), region.lamp)
            plan.landmarks |= stump
