"""What belongs at a depth."""

from collections.abc import Iterable
from typing import TypeVar

from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.traits import Rune

Native = TypeVar("Native", ActorKind, ItemKind, Rune)


def spawn_table(kinds: Iterable[Native], depth: int) -> list[tuple[Native, int]]:
    """With their weights. By id, so that reordering a data file changes no level."""
    found = [k for k in kinds if k.weight and k.depths.low <= depth <= k.depths.high]
    return [(kind, kind.weight) for kind in sorted(found, key=lambda kind: kind.id)]
