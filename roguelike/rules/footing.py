"""What an actor's own traits make of the ground: hazards that are harmless, and the reverse."""

from functools import lru_cache

from roguelike.base.geometry import Cell, Grid
from roguelike.content.effects import When
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import Traits
from roguelike.model.terrain import KindMap


def is_home(traits: Traits, ground: TerrainKind) -> bool:
    """Whether it is ground that a route may cross, hazard or not. No route crosses a gulf."""
    return ground in traits.at_home and ground.walkable and not ground.swallows


@lru_cache(maxsize=4096)
def hurts_to_stand_on(traits: Traits, ground: TerrainKind) -> bool:
    """Whether the actor's own `on_turn` would harm it for standing on this ground."""
    for each in traits.on_turn:
        if isinstance(each, When) and not each.status and each.terrain in (None, ground):
            wet = each.target == "wet" and ground.wet and not traits.flies
            is_met = wet or (each.terrain and each.target == "anyone")
            if is_met and any(effect.harmful for effect in each.effects):
                return True
    return False


def is_walled(grid: Grid, terrain: KindMap, cell: Cell) -> bool:
    """Whether anything that cannot be walked on stands beside a cell."""
    return not all(terrain.at(near).walkable for near in grid.neighbours(cell))
