"""Turning what a generator has laid out into finished ground."""

from functools import reduce

import numpy as np

from roguelike.base.geometry import grown
from roguelike.mapgen.connectivity import add_shortcuts, join_areas, trim_dead_ends
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import shrunk


def finish_ground(plan: LevelPlan) -> None:
    """Lay the region's patches, and join all the ground up."""
    _place_patches(plan)
    keep_fire_apart(plan)
    join_areas(plan)
    trim_dead_ends(plan)
    add_shortcuts(plan)


def _place_patches(plan: LevelPlan) -> None:
    """Paint the region's blobs of growth, water and litter on the floor."""
    floor = plan.holds(plan.region.floor) & ~plan.reserved & ~plan.kept_clear & ~plan.tunnels
    raggedness = 30 + plan.noise(3) + plan.rng.percents(plan.grid.shape) // 3
    for patch in plan.region.patches:
        if not (centres := plan.spread(floor, patch.count.roll(plan.rng), apart=patch.size)):
            continue
        nearest = reduce(np.minimum, (plan.squared_distances(*plan.grid.xy(c)) for c in centres))
        reach = raggedness * patch.size * (patch.size + 1) // 120
        blobs = floor & (nearest <= reach)
        plan.paint(blobs, patch.terrain)
        if patch.core:
            plan.paint(shrunk(blobs) & (nearest * 3 <= reach), patch.core)
        floor &= ~blobs


def keep_fire_apart(plan: LevelPlan) -> None:
    """Lay bare ground wherever lava or flame would meet what it burns, melts or boils."""
    wax = plan.where("warms_to") & ~plan.reserved
    if wax.any():  # Beside a brazier it would melt and set for ever.
        plan.paint(wax & grown(plan.where("lights_gas")), plan.region.floor)
    aflame = plan.where("aflame")
    if aflame.any():
        reacts = plan.where("burns_to") | plan.where("melts_to") | plan.where("wet")
        touching = (reacts & grown(aflame)) | (aflame & grown(reacts & plan.reserved))
        plan.paint(touching & ~plan.reserved, plan.region.floor)
