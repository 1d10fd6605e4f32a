"""Buying, selling and shops' services, none of which takes time."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import Buy, Hire, Sell, Service
from roguelike.model.item import Item
from roguelike.model.level import pile_up
from roguelike.model.world import World
from roguelike.rules.equipment import identify, is_mysterious, unbind
from roguelike.rules.outcomes import FREE, NOT_CARRIED, PACK_FULL, Outcome, Refused

PRICE_PER_BONUS = 40
PRICE_OF_VEILED_RUNE = 45
IDENTIFY_FEE = 20
UNBIND_FEE = 60


def asking_price(item: Item) -> int:
    """For one of the stack. What is used up is worth less."""
    kind = item.kind
    rune = PRICE_OF_VEILED_RUNE if item.veiled else item.rune.price if item.rune else 0
    price = kind.price + PRICE_PER_BONUS * item.bonus + rune
    if kind.fuel:
        price = price * item.fuel // kind.fuel
    if kind.charges and not kind.recharges:
        price = price * (item.charges + 1) // (kind.charges + 1)
    return max(price, 1)


def offer(world: World, item: Item) -> int:
    """A shop pays for what the hero can vouch for."""
    return asking_price(world.apparent(item)) // 3


def fee(world: World, service: Service, item: Item) -> int | None:
    """None if the service would do nothing for the item, as far as the hero knows."""
    seems = world.apparent(item)
    if service == "identify":
        return IDENTIFY_FEE if is_mysterious(world, item) else None
    if service == "unbind":
        return UNBIND_FEE if item.bound else None
    spent = 0 if seems.kind.recharges else seems.capacity - seems.charges
    return max(seems.kind.price * spent // seems.capacity, 1) if spent > 0 else None


def buy(world: World, actor: Actor, command: Buy) -> Outcome:
    stock = _stock(world, actor, command.shop)
    if stock is None or not 0 <= command.index < len(stock):
        return Refused("That is not for sale here.")
    shelved = stock[command.index]
    item, price = shelved.copy(1), asking_price(shelved)
    if price > actor.gold:
        return _too_poor(actor, price)
    if not actor.has_room_for(item):
        return PACK_FULL
    shelved.count -= 1
    if not shelved.count:
        stock.remove(shelved)
    actor.gold -= price
    identify(world, item)
    world.say(f"You buy {item.name} for {price} gold.", "good", "coin")
    actor.receive(item)
    return FREE


def sell(world: World, actor: Actor, command: Sell) -> Outcome:
    stock, held = _stock(world, actor, command.shop), actor.item(command.letter)
    if held is None:
        return NOT_CARRIED
    price = offer(world, held)
    if stock is None or not price:
        return Refused("Nobody here will pay for that.")
    if held.worn:
        return Refused(f"Put away the {held.kind.name} before you sell it.")
    item = actor.part_with(held, 1)
    item.lit = False
    actor.gold += price
    identify(world, item)
    world.say(f"You sell {item.name} for {price} gold.", "good", "coin")
    pile_up(stock, item)
    return FREE


def hire(world: World, actor: Actor, command: Hire) -> Outcome:
    item = actor.item(command.letter)
    if item is None:
        return NOT_CARRIED
    price = fee(world, command.service, item)
    if price is None or _stock(world, actor, command.shop) is None:
        return Refused(f"There is nothing to {command.service}.")
    if price > actor.gold:
        return _too_poor(actor, price)
    actor.gold -= price
    if command.service == "identify":
        identify(world, item)
    elif command.service == "unbind":
        unbind(world, item)
    else:
        item.charges, name = item.capacity, world.apparent(item).kind.name
        world.say(f"Your {name} is recharged for {price} gold.", "good", "coin")
    return FREE


def _too_poor(actor: Actor, price: int) -> Refused:
    return Refused(f"You need {price - actor.gold} more gold.")


def _stock(world: World, actor: Actor, shop: Cell) -> list[Item] | None:
    beside = world.level.grid.distance(actor.cell, shop) == 1
    return world.level.shops.get(shop) if beside else None
