"""Which quests a run has, and on which depths."""

from roguelike.base.rng import Stream
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.regions import Place
from roguelike.mapgen.omens import ordinary_depths
from roguelike.mapgen.vaults import Vault
from roguelike.maps.people import quest_map

COUNTS = ((2, 1), (3, 2), (4, 2))  # How many quests a run has, and how often.
APART = 3  # Depths, at least.


@content_cache(maxsize=16)
def deal_quests(content: Content, seed: int) -> dict[int, str]:
    """The names of a run's quests, by depth. None comes twice, or shares a depth with a boss."""
    rng, dealt = Stream(seed, "quests"), dict[int, str]()
    wanted, free = rng.weighted(COUNTS), ordinary_depths(content)
    while len(dealt) < wanted:
        maps = {n: quest_map(content, n) for n in content.quest_files if n not in dealt.values()}
        fits = {name: [d for d in free if d in (each.depths or ())] for name, each in maps.items()}
        options = [(name, each.weight) for name, each in maps.items() if each.weight and fits[name]]
        if not options:
            break
        name = rng.weighted(options)
        depth = rng.choice(fits[name])
        dealt[depth], free = name, [other for other in free if abs(other - depth) >= APART]
    return dict(sorted(dealt.items()))


def choose_quest(content: Content, seed: int, place: Place) -> list[Vault]:
    """The vault of this level's quest, if it has one. Only the main way down has any."""
    name = None if content.adventure else deal_quests(content, seed).get(place.depth)
    if name is None or place.id != content.place_at(place.depth).id:
        return []
    map_file = quest_map(content, name)
    if map_file.region not in (None, place.region):
        return []
    return [Vault(f"quest {name}", map_file, is_quest=True)]
