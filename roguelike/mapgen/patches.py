"""Growth, pools and litter on the floor, and keeping them from reacting before the hero comes."""

import numpy as np

from roguelike.base.geometry import grown
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import shrunk


def spill_patches(plan: Plan) -> None:
    floor = plan.holds(plan.region.floor) & ~plan.reserved & ~plan.kept_clear & ~plan.tunnels
    raggedness = 30 + plan.noise(3) + plan.rng.percents(plan.grid.shape) // 3
    for patch in plan.region.patches:
        nearest = np.full(plan.grid.shape, plan.layers.size**2, np.int32)
        for cell in plan.spread(floor, patch.count.roll(plan.rng), apart=patch.size):
            x, y = plan.grid.xy(cell)
            np.minimum(nearest, (plan.xs - x) ** 2 + (plan.ys - y) ** 2, out=nearest)
        reach = raggedness * patch.size * (patch.size + 1) // 120
        blobs = floor & (nearest <= reach)
        plan.paint(blobs, patch.terrain)
        if patch.core:
            plan.paint(shrunk(blobs) & (nearest * 3 <= reach), patch.core)
        floor &= ~blobs


def keep_fire_apart(plan: Plan) -> None:
    """Bare ground wherever lava or flame would meet what it burns, melts or boils."""
    aflame = plan.where("aflame")
    if aflame.any():
        reacts = plan.where("burns_to") | plan.where("melts_to") | plan.where("wet")
        touching = (reacts & grown(aflame)) | (aflame & grown(reacts & plan.reserved))
        plan.paint(touching & ~plan.reserved, plan.region.floor)
