"""Which monsters a level may have."""

from functools import lru_cache

from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.content.regions import Place


@lru_cache(maxsize=256)
def absent(content: Content, seed: int, place: Place) -> frozenset[ActorKind]:
    """The kinds that are not found here, as they are native only to a rival region."""
    theirs = (kind for rival in content.rivals(place.region) for kind in rival.natives)
    return frozenset(theirs).difference(place.region.natives)
