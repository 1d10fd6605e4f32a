"""What a class gives a new hero."""

from roguelike.content.kinds import HeroClass
from roguelike.model.actor import Actor
from roguelike.model.item import Item


def outfit(hero: Actor, hero_class: HeroClass) -> None:
    """The first weapon and armour of the kit are put on, and its first torch is lit."""
    hero.hp = hero.max_hp = hero_class.hp
    hero.speed = hero.base_speed = hero_class.speed
    hero.gold = hero_class.gold
    for kind in hero_class.kit:
        item = Item.new(kind)
        item.worn = kind.slot is not None and not hero.wearing(kind.slot)
        item.lit = bool(kind.fuel) and not any(held.lit for held in hero.pack)
        if hero.has_room_for(item):
            hero.receive(item)
