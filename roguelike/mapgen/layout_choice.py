"""Which generator a depth gets. Each region's are shuffled by the seed."""

from functools import lru_cache
from itertools import pairwise

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place, Region

SPOILT_BY_ARENAS = ("chasms", "rotunda")  # The rift would be filled in, or the sanctum left empty.
SHUFFLES = 50  # A region with few generators may have no good order, and then takes the last tried.


def generator_at(content: Content, seed: int, place: Place) -> str:
    """The name of the generator that lays out this level."""
    order = _order(content, seed, place.region)
    return order[(place.depth - place.region.depths.low) % len(order)]


@lru_cache(maxsize=64)
def _order(content: Content, seed: int, region: Region) -> list[str]:
    rng, depths = Stream(seed, f"generators {region.id}"), region.depths
    above = [generator_at(content, seed, content.place_at(depths.low - 1))] if depths.low else []
    for _ in range(SHUFFLES):
        left = list(region.generators)
        shuffled = [rng.take(left) for _ in region.generators]
        order: list[str] = [
            shuffled[step % len(shuffled)] for step in range(depths.high - depths.low + 1)
        ]
        repeats = any(first == second for first, second in pairwise(above + order))
        if not repeats and not (region.arena and order[-1] in SPOILT_BY_ARENAS):
            break
    return order
