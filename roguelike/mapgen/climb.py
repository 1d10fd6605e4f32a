"""A level of the way home: a region's own stone, with its lights out and its monsters changed."""

from roguelike.base.geometry import grown
from roguelike.mapgen.beams import place_beams
from roguelike.mapgen.ground import finish_ground, keep_fire_apart
from roguelike.mapgen.lamps import place_burning_lamps
from roguelike.mapgen.obstacles import place_obstacles
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.posts import place_posts
from roguelike.mapgen.stairs import place_climb_ends
from roguelike.model.level import Level

MOST_LAMPS = 100  # A mod's region may have more than one level has room for.
LASTING = 9999  # Turns.


def furnish_climb(plan: LevelPlan, lamps: int) -> None:
    """It has no vault, no way down, and no light but the `lamps` that the hero lit."""
    region = plan.region
    plan.paint(~plan.inner, region.wall)
    finish_ground(plan)
    place_climb_ends(plan)
    place_posts(plan)
    place_obstacles(plan)
    keep_fire_apart(plan)
    lights = plan.where("light") & ~plan.where("walkable")
    in_walls = grown(plan.holds(region.wall))
    plan.paint(lights & in_walls, region.wall)
    plan.paint(lights & ~in_walls, region.column)
    place_beams(plan)
    plan.lamps = place_burning_lamps(plan, min(lamps, MOST_LAMPS))


def benight(level: Level) -> None:
    """Make a region's monsters a match for a hero who has been to the bottom."""
    content = level.terrain.content
    status = content.statuses["benighted"]
    for monster in level.monsters:
        monster.max_hp += monster.max_hp * (content.deepest - level.depth) // (level.depth + 6)
        monster.hp = monster.max_hp
        monster.statuses[status] = LASTING
        monster.refresh()
