"""Buying, selling and shops' services, none of which takes time."""

from msgspec import structs

from roguelike.base.geometry import Cell
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Buy, Hire, Reforge, Sell, Service
from roguelike.model.events import Refused
from roguelike.model.item import Item
from roguelike.model.level import pile_up
from roguelike.model.world import World
from roguelike.rules.actions import FREE, Outcome, handles
from roguelike.rules.equipment import identify, is_mysterious, raise_bonus, unbind
from roguelike.rules.perception import item_ref, ref

PRICE_PER_BONUS, DEARER_PER_BONUS = 40, 20  # The first point, and what each adds to the next.
PRICE_OF_VEILED_RUNE = 45
LEAST_FOR_A_RELIC = 450
IDENTIFY_FEE = 20
UNBIND_FEE = 60
REFORGE_FEE = 30  # For each point that arrives.


def asking_price(item: Item) -> int:
    """What a shop asks for one of the stack. What is used up is worth less."""
    kind = item.kind
    rune = PRICE_OF_VEILED_RUNE if item.veiled else item.rune.price if item.rune else 0
    points = PRICE_PER_BONUS * item.bonus + DEARER_PER_BONUS * item.bonus * (item.bonus - 1) // 2
    price = kind.price + points + rune
    if kind.relic:
        price = max(price, LEAST_FOR_A_RELIC)
    if kind.fuel:
        price = price * item.fuel // kind.fuel
    if kind.charges and not kind.recharges:
        price = price * (item.charges + 1) // (kind.charges + 1)
    return max(price, 1)


def offer(world: World, item: Item) -> int:
    """What a shop pays for an item, going by what the hero can vouch for."""
    return asking_price(world.apparent(item)) // 3


def fee(world: World, service: Service, item: Item) -> int | None:
    """What a service costs, or None if it would do nothing, as far as the hero knows."""
    seems = world.apparent(item)
    if service == "identify":
        return IDENTIFY_FEE if is_mysterious(world, item) else None
    if service == "unbind":
        return UNBIND_FEE if item.bound else None
    spent = 0 if seems.kind.recharges else seems.capacity - seems.charges
    return max(seems.kind.price * spent // seems.capacity, 1) if spent > 0 else None


def points_moved(source: Item, target: Item) -> int:
    """What a smith would add to the target: two thirds of the gap, rounded up.

    The source falls to the target's old bonus, so small enchantments never add up to a great one.
    """
    fit = source.kind.enchantable and target.kind.enchantable
    return (2 * max(source.bonus - target.bonus, 0) + 2) // 3 if fit else 0


def reforge_fee(source: Item, target: Item) -> int:
    """What a smith asks for the work."""
    return REFORGE_FEE * points_moved(source, target)


def reforged(source: Item, target: Item) -> tuple[Item, Item]:
    """Copies of the two, as the smith would leave them."""
    drained = structs.replace(source)
    _lower_bonus(drained, target.bonus)
    return drained, structs.replace(target, bonus=target.bonus + points_moved(source, target))


def _lower_bonus(item: Item, bonus: int) -> None:
    item.bonus, item.old_bonus = bonus, item.old_bonus and min(item.old_bonus, bonus)
    item.charges = min(item.charges, item.capacity)


def is_smithy(world: World, shop: Cell) -> bool:
    """Whether the shop on this cell moves enchantments."""
    return shop in world.level.shops and world.level.terrain.at(shop).forges


@handles(Buy)
def buy(world: World, actor: Actor, command: Buy) -> Outcome:
    """Buy one item from a shelf of an adjacent shop."""
    stock = _stock(world, actor, command.shop)
    if stock is None or not 0 <= command.index < len(stock):
        return Refused("not_for_sale")
    shelved = stock[command.index]
    item, price = shelved.copy(1), asking_price(shelved)
    if item.kind in actor.relics:
        return Refused("only_carried", item.kind)
    if price > actor.gold:
        return Refused("too_poor", detail=price - actor.gold)
    if not actor.has_room_for(item):
        return Refused("pack_full")
    shelved.count -= 1
    if not shelved.count:
        stock.remove(shelved)
    actor.gold -= price
    identify(world, item)
    world.emit(events.Bought(ref(world, actor), item_ref(world, item), price))
    actor.receive(item)
    return FREE


@handles(Sell)
def sell(world: World, actor: Actor, command: Sell) -> Outcome:
    """Sell one item to an adjacent shop."""
    stock, held = _stock(world, actor, command.shop), actor.item(command.letter)
    if held is None:
        return Refused("not_carried")
    price = offer(world, held)
    if stock is None or not price:
        return Refused("worthless")
    if held is actor.ember:
        return Refused("wont_part", held.kind)
    if held.worn:
        return Refused("worn", held.kind)
    item = actor.part_with(held, 1)
    item.lit = False
    actor.gold += price
    identify(world, item)
    world.emit(events.Sold(ref(world, actor), item_ref(world, item), price))
    pile_up(stock, item)
    return FREE


@handles(Hire)
def hire(world: World, actor: Actor, command: Hire) -> Outcome:
    """Pay an adjacent shop to identify, unbind or recharge an item."""
    item = actor.item(command.letter)
    if item is None:
        return Refused("not_carried")
    price = fee(world, command.service, item)
    if price is None or _stock(world, actor, command.shop) is None:
        return Refused("no_service", detail=command.service)
    if price > actor.gold:
        return Refused("too_poor", detail=price - actor.gold)
    actor.gold -= price
    if command.service == "identify":
        identify(world, item)
    elif command.service == "unbind":
        unbind(world, item)
    else:
        item.charges = item.capacity
        world.emit(events.RechargeBought(ref(world, actor), item_ref(world, item), price))
    return FREE


@handles(Reforge)
def reforge(world: World, actor: Actor, command: Reforge) -> Outcome:
    """Pay an adjacent smith to move enchantment from one item to another."""
    source, target = actor.item(command.source), actor.item(command.target)
    if source is None or target is None:
        return Refused("not_carried")
    if _stock(world, actor, command.shop) is None or not is_smithy(world, command.shop):
        return Refused("no_smith")
    points, price = points_moved(source, target), reforge_fee(source, target)
    if not points:
        return Refused("nothing_to_move")
    if price > actor.gold:
        return Refused("too_poor", detail=price - actor.gold)
    actor.gold -= price
    _lower_bonus(source, target.bonus)
    world.emit(events.Reforged(ref(world, actor), item_ref(world, source), price))
    raise_bonus(world, target, points)
    return FREE


def _stock(world: World, actor: Actor, shop: Cell) -> list[Item] | None:
    beside = world.level.grid.distance(actor.cell, shop) == 1
    return world.level.shops.get(shop) if beside else None
