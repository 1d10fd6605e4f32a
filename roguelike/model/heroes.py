"""What a new hero starts with: a class's kit, and items that have yet to be identified."""

from collections.abc import Sequence

from roguelike.base.rng import Stream
from roguelike.content.catalogue import Content
from roguelike.content.kinds import HeroClass, ItemKind, ItemLook
from roguelike.model.actor import Actor
from roguelike.model.item import Item

FULL_BELLY = 2000


def outfit(hero: Actor, hero_class: HeroClass, kit: Sequence[ItemKind] | None = None) -> None:
    """Give a hero a class's health, and its kit unless there is another."""
    hero.hp = hero.max_hp = hero_class.hp
    hero.base_speed, hero.gold, hero.food = hero_class.speed, hero_class.gold, FULL_BELLY
    hero.talents = list(hero_class.gifts)
    give_kit(hero, hero_class.kit if kit is None else kit)


def give_kit(hero: Actor, kit: Sequence[ItemKind]) -> None:
    """Give a hero these items, with gear put on and a torch lit."""
    for kind in kit:
        item = Item.new(kind)
        item.worn = kind.slot is not None and not hero.wearing(kind.slot)
        item.lit = bool(kind.fuel) and not hero.flame
        if hero.has_room_for(item):
            hero.receive(item)
    hero.refresh()


def deal_looks(
    content: Content, seed: int, hero_class: HeroClass | None
) -> dict[ItemKind, ItemLook]:
    """A look for every kind that the hero does not know from the start."""
    rng, dealt = Stream(seed, "looks"), dict[ItemKind, ItemLook]()
    kinds = sorted(content.items.values(), key=lambda kind: kind.id)
    for _, family in sorted(content.families.items()):
        spare, rounds = list[ItemLook](), 0
        for kind in (kind for kind in kinds if kind.family is family):
            if not spare:  # A mod may have added more kinds than there are looks.
                rounds += 1
                mark = f" (mark {rounds})" if rounds > 1 else ""
                spare = [ItemLook(look.name + mark, look.colour) for look in family.looks]
            look = rng.take(spare)
            if not hero_class or not (kind in hero_class.kit or family in hero_class.knows):
                dealt[kind] = look
    return dealt
