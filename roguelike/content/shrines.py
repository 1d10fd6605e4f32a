"""The relics that a seed lays in the dungeon's shrines. No boss of that run offers them."""

from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ItemKind

SHRINE_DEPTHS = (range(2, 8), range(9, 15))  # A run has one shrine in each.


@content_cache(maxsize=64)
def shrine_relics(content: Content, seed: int) -> dict[int, ItemKind]:
    """The relic of each depth that has a shrine. A boss's depth has none, nor has an adventure."""
    rng, relics, found = Stream(seed, "shrines"), list(content.relics.values()), {}
    for band in () if content.adventure else SHRINE_DEPTHS:
        depths = [depth for depth in band if depth <= content.deepest]
        depths = [depth for depth in depths if not content.region_at(depth).is_guarded_at(depth)]
        if depths and relics:
            found[rng.choice(depths)] = rng.take(relics)
    return found
