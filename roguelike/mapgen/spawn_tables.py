"""What is found at each depth, and how often."""

from typing import Any, TypeVar

from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.mutations import Mutation
from roguelike.content.omens import Omen
from roguelike.content.side_levels import SideLevel
from roguelike.content.squads import Squad
from roguelike.content.traits import Rune

Spawnable = TypeVar("Spawnable", ActorKind, ItemKind, Rune, Squad, Mutation, Omen, SideLevel)


def spawn_table(content: Content, sort: type[Spawnable], depth: int) -> list[tuple[Spawnable, int]]:
    """The kinds found at a depth, with weights. By id, so a data file's order changes no level."""
    return list(_found_at(content, sort.table, depth))


@content_cache(maxsize=256)
def _found_at(content: Content, table: str, depth: int) -> tuple[tuple[Any, int], ...]:
    kinds = (kind for _, kind in sorted(content.tables[table].items()))
    return tuple(
        (k, k.weight) for k in kinds if k.weight and k.depths.low <= depth <= k.depths.high
    )
