"""From a seed and a depth to a finished level."""

from collections.abc import Callable

from roguelike.base.geometry import Grid
from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.mapgen.caves import dig_caves
from roguelike.mapgen.dressing import dress
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.population import populate
from roguelike.mapgen.rooms import dig_rooms
from roguelike.mapgen.town import TOWN_GRID, lay_out_town
from roguelike.model.level import Level
from roguelike.model.terrain import Terrain

DUNGEON_GRID = Grid(60, 36)
GENERATORS: dict[str, tuple[Callable[[Plan], None], Grid]] = {
    "town": (lay_out_town, TOWN_GRID),
    "rooms": (dig_rooms, DUNGEON_GRID),
    "caves": (dig_caves, DUNGEON_GRID),
}


def generate_level(content: Content, seed: int, depth: int) -> Level:
    region = content.region_at(depth)
    rng = Stream(seed, f"level {depth}")
    generator, grid = GENERATORS[
        region.generators[(depth - region.depths.low) % len(region.generators)]
    ]
    plan = Plan(content, region, grid, rng)
    generator(plan)
    far_end = dress(plan, depth) if plan.entrance is None else plan.entrance
    level = Level.new(
        depth,
        region.name,
        Terrain(content, plan.layers, region.wall, region.floor),
        region.ambient,
        plan.entrance or far_end,
    )
    populate(level, region, far_end, rng)
    return level
