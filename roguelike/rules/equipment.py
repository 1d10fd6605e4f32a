"""Putting gear on, taking it off, improving it, and learning what an item is."""

from msgspec import structs

from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.enchantment import perks_of
from roguelike.model.events import Refused
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules.actions import Done, Outcome
from roguelike.rules.perception import item_ref, ref

ARMOUR_TIME = 300
ROOM = {"ring": 2}  # How many fit in a slot, where that is more than one.


def change_time(item: Item) -> int:
    """How long the item takes to put on or take off."""
    return ARMOUR_TIME if item.kind.slot == "armour" else 100


def refusal_to_part(item: Item) -> Refused | None:
    """The refusal to let go of an item, if a curse binds it or it is the prize."""
    if item.lit and item.kind.homeward:
        return Refused("wont_part", item.kind)
    return Refused("cursed", item.kind) if item.bound else None


def displaced_by(actor: Actor, item: Item) -> Item | None:
    """What must come off to make room: of two rings, the less enchanted."""
    slot = item.kind.slot or ""
    worn = [held for held in actor.pack if held.worn and held.kind.slot == slot]
    return min(worn, key=lambda held: held.bonus) if len(worn) >= ROOM.get(slot, 1) else None


def dressed_in(actor: Actor, item: Item) -> Actor:
    """A copy of the actor that wears the item, to try it on. An unread rune is left out.

    If it is a copy of something in the pack, as its letter shows, it takes that one's place.
    """
    old = None if item.worn else displaced_by(actor, item)
    rest = [held for held in actor.pack if held is not old and held.letter != item.letter]
    new = structs.replace(item, worn=True, rune=None if item.veiled else item.rune)
    dressed = structs.replace(actor, pack=[*rest, new])
    dressed.refresh()
    return dressed


def equip_or_remove(world: World, actor: Actor, item: Item) -> Outcome:
    """Put an item on in place of what it displaces, or take it off."""
    previous = item if item.worn else displaced_by(actor, item)
    if previous:
        if refusal := refusal_to_part(previous):
            return refusal
        previous.worn = False
    item.worn = previous is not item
    change = events.Equipped if item.worn else events.Unequipped
    world.emit(change(ref(world, actor), item_ref(world, item)))
    if item.worn and actor is world.hero:
        identify(world, item)
        if item.rune and item.rune.cursed:
            item.bound = True
            world.emit(events.Cursed(ref(world, actor), item_ref(world, item)))
    actor.refresh()
    return Done(change_time(item))


def enchant(world: World, item: Item) -> None:
    """Raise an item's bonus by one, and loosen any curse."""
    item.bound = False
    raise_bonus(world, item, 1)


def raise_bonus(world: World, item: Item, points: int) -> None:
    """Add to the bonus of an item of the hero's. A perk that it gains gives away what it is."""
    had = perks_of(item)
    item.bonus += points
    if item.kind.charges:
        item.charges += points
    world.hero.refresh()
    world.emit(events.Enchanted(ref(world, world.hero), item_ref(world, item)))
    for perk in (perk for perk in perks_of(item) if perk not in had):
        if item.kind in world.unknown:
            identify(world, item)
        world.emit(events.PerkGained(ref(world, world.hero), item_ref(world, item), perk))


def unbind(world: World, item: Item) -> None:
    """Loosen an item's curse."""
    item.bound = False
    world.emit(events.Uncursed(ref(world, world.hero), item_ref(world, item)))


def is_mysterious(world: World, item: Item) -> bool:
    """Whether the hero has anything to learn of the item."""
    return item.veiled or item.kind in world.unknown


def identify(world: World, item: Item) -> None:
    """Show the hero an item's kind and rune."""
    if not is_mysterious(world, item):
        return
    before = world.apparent(item).kind
    item.veiled = False
    if look := world.unknown.pop(item.kind, None):
        world.discovered[item.kind] = look
    world.emit(events.Identified(ref(world, world.hero), item.copy(1), before))
