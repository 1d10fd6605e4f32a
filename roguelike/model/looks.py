"""Which potion is which colour in this game."""

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass, ItemKind, Look


def deal_looks(content: Content, seed: int, hero_class: HeroClass | None) -> dict[ItemKind, Look]:
    """A look for every kind that the hero does not know from the start."""
    rng, dealt = Stream(seed, "looks"), dict[ItemKind, Look]()
    kinds = sorted(content.items.values(), key=lambda kind: kind.id)
    for _, family in sorted(content.families.items()):
        spare, rounds = list[Look](), 0
        for kind in (kind for kind in kinds if kind.family is family):
            if not spare:  # A mod may have added more kinds than there are looks.
                rounds += 1
                mark = f" (mark {rounds})" if rounds > 1 else ""
                spare = [Look(look.name + mark, look.colour) for look in family.looks]
            look = rng.take(spare)
            if not hero_class or not (kind in hero_class.kit or family in hero_class.knows):
                dealt[kind] = look
    return dealt
