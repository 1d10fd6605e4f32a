"""Rings within rings: a sanctum in a moat, a cloister round that, and chapels beyond."""

from roguelike.base.geometry import Box, Mask
from roguelike.mapgen.layouts.masonry import link_rooms
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, oval

CHAPELS, ATTEMPTS = 5, 50


def lay_out(plan: Plan) -> None:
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
    plan.far_end = grid.cell(x, y)

    taken, chapels = disc(16), list[Box]()
    for _ in range(ATTEMPTS):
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
