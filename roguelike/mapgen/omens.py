"""Which depths of a run have omens, and which."""

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.omens import Omen
from roguelike.content.regions import LevelId
from roguelike.mapgen.spawn_tables import spawn_table

DEPTHS_PER_OMEN = 3


def ordinary_depths(content: Content) -> list[int]:
    """Those between the first and the last that have no boss, whichever route is taken."""
    return [
        depth
        for depth in range(2, content.deepest)
        if not any(each.is_guarded_at(depth) for each in content.rivals(content.region_at(depth)))
    ]


def deal_omens(content: Content, seed: int) -> dict[LevelId, Omen]:
    """The omens of a run, by level. None comes twice, and no two depths in a row have one."""
    rng, left, dealt = Stream(seed, "omens"), ordinary_depths(content), dict[int, Omen]()
    while left and len(dealt) < content.deepest // DEPTHS_PER_OMEN:
        depth = rng.take(left)
        found = spawn_table(content, Omen, depth)
        if options := [(omen, weight) for omen, weight in found if omen not in dealt.values()]:
            dealt[depth] = rng.weighted(options)
            left = [other for other in left if abs(other - depth) > 1]
    return {str(depth): omen for depth, omen in sorted(dealt.items())}
