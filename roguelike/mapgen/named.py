"""Which named monsters a run has, and at what depths."""

from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.regions import Place

IN_A_RUN = 4


def named_at(content: Content, seed: int, place: Place) -> ActorKind | None:
    """Whoever is to be met on this level. They keep to the main way down."""
    if content.adventure or place.id != str(place.depth) or place.region.is_guarded_at(place.depth):
        return None
    return dealt_names(content, seed).get(place.depth)


@content_cache(maxsize=16)
def dealt_names(content: Content, seed: int) -> dict[int, ActorKind]:
    """One for each quarter of the dungeon, by depth. None comes twice, or shares a boss's depth."""
    rng, dealt, deepest = Stream(seed, "named"), dict[int, ActorKind](), content.deepest
    everyone = [kind for _, kind in sorted(content.monsters.items()) if kind.named]
    left = [kind for kind in everyone if not kind.instead_of]
    for part in range(IN_A_RUN):
        span = range(deepest * part // IN_A_RUN + 1, deepest * (part + 1) // IN_A_RUN + 1)
        free = [depth for depth in span if not content.region_at(depth).is_guarded_at(depth)]
        depths = {
            kind: [d for d in free if kind.depths.low <= d <= kind.depths.high] for kind in left
        }
        if options := [kind for kind in left if depths[kind]]:
            kind = rng.choice(options)
            left.remove(kind)
            rivals = [kind, *(each for each in everyone if each.instead_of is kind)]
            dealt[rng.choice(depths[kind])] = Stream(seed, f"named {kind.id}").choice(rivals)
    return dealt
