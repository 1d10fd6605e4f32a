"""A level of the way home: a region's own stone, with its lights out and its monsters changed."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import grown
from roguelike.mapgen import features
from roguelike.mapgen.beams import rig_beams
from roguelike.mapgen.lamps import place_burning_lamps
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.posts import place_posts
from roguelike.mapgen.shapes import shrunk
from roguelike.model.level import Level

WALK = 85  # Steps.
MOST_LAMPS = 100  # A mod's region may have more than one level has room for.
LASTING = 9999  # Turns.


def furnish_climb(plan: LevelPlan, lamps: int) -> None:
    """It has no vault, no way down, and no light but the `lamps` that the hero lit."""
    region = plan.region
    plan.paint(~plan.inner, region.wall)
    features.finish_ground(plan)
    _place_ends(plan)
    place_posts(plan)
    features.place_obstacles(plan)
    features.keep_fire_apart(plan)
    lights = plan.where("light") & ~plan.where("walkable")
    in_walls = grown(plan.holds(region.wall))
    plan.paint(lights & in_walls, region.wall)
    plan.paint(lights & ~in_walls, region.column)
    rig_beams(plan)
    plan.lamps = place_burning_lamps(plan, min(lamps, MOST_LAMPS))


def _place_ends(plan: LevelPlan) -> None:
    """The stairs up, and a place to arrive that is as near to a set walk from them as can be."""
    roomy = shrunk(plan.ground()) & ~plan.where("wet") & plan.where("transparent")
    plan.exit = plan.pick(features.farthest(plan, plan.pick(roomy), roomy))
    steps = steps_from(plan.grid.mask_of([plan.exit]), plan.where("passable"))
    error = np.where(roomy & (steps != UNREACHED), np.abs(steps - WALK), UNREACHED)
    plan.entrance = plan.pick(error <= int(error.min()) + 2)
    for cell in (plan.entrance, plan.exit):
        plan.kept_clear[plan.grid.around(cell, 1)] = True
    plan.paint_cells([plan.entrance], plan.region.paving)
    plan.paint_cells([plan.exit], plan.content.terrain["stairs_up"])


def benight(level: Level) -> None:
    """Make a region's monsters a match for a hero who has been to the bottom."""
    content = level.terrain.content
    status = content.statuses["benighted"]
    for monster in level.monsters:
        monster.max_hp += monster.max_hp * (content.deepest - level.depth) // (level.depth + 6)
        monster.hp = monster.max_hp
        monster.statuses[status] = LASTING
        monster.refresh()
