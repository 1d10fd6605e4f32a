"""What a class gives a new hero."""

from roguelike.content.kinds import HeroClass
from roguelike.model.actor import Actor
from roguelike.model.item import Item

FULL_BELLY = 2000


def outfit(hero: Actor, hero_class: HeroClass) -> None:
    """The first thing in the kit for each slot is put on, and its first torch is lit."""
    hero.hp = hero.max_hp = hero_class.hp
    hero.base_speed, hero.gold, hero.food = hero_class.speed, hero_class.gold, FULL_BELLY
    hero.talents = list(hero_class.gifts)
    for kind in hero_class.kit:
        item = Item.new(kind)
        item.worn = kind.slot is not None and not hero.wearing(kind.slot)
        item.lit = bool(kind.fuel) and not hero.flame
        if hero.has_room_for(item):
            hero.receive(item)
    hero.refresh()
