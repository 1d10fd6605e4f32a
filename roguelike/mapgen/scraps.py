"""Leaving scraps of the story on the levels of a run."""

from roguelike.base.rng import Stream
from roguelike.content.regions import Place
from roguelike.mapgen.ghosts import open_spots
from roguelike.mapgen.plan import LevelPlan
from roguelike.model.item import Item
from roguelike.model.level import Level

SECOND_CHANCE = 40  # Percent. With five regions, that makes seven to a run.


def has_scrap(place: Place, seed: int) -> bool:
    """Whether this is one of the one or two depths of its region that are dealt a scrap."""
    if place.climb or place.side or not place.depth:
        return False
    rng, span = Stream(seed, f"scraps {place.region.id}"), place.region.depths
    depths = list(range(span.low, span.high + 1))
    count = min(1 + rng.chance(SECOND_CHANCE), len(depths))
    return place.depth in [rng.take(depths) for _ in range(count)]


def place_scrap(level: Level, plan: LevelPlan, seed: int) -> None:
    """Put one on open ground, not far from where the hero arrives, if this depth is dealt one."""
    kind = next((k for k in level.terrain.content.items.values() if k.tells_story), None)
    if kind and has_scrap(level.place, seed) and (cells := open_spots(level, plan)):
        level.put(Item.new(kind), Stream(seed, f"scrap {level.id}").choice(cells))
