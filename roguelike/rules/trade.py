"""Buying and selling, which take no time."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import Buy, Sell
from roguelike.model.item import Item
from roguelike.model.level import pile_up
from roguelike.model.world import World
from roguelike.rules.outcomes import FREE, NOT_CARRIED, PACK_FULL, Outcome, Refused

PRICE_PER_BONUS = 40


def asking_price(item: Item) -> int:
    """For one of the stack. What is used up is worth less."""
    kind = item.kind
    price = kind.price + PRICE_PER_BONUS * item.bonus
    if kind.fuel:
        price = price * item.fuel // kind.fuel
    if kind.charges:
        price = price * (item.charges + 1) // (kind.charges + 1)
    return max(price, 1)


def offer(item: Item) -> int:
    return asking_price(item) // 3


def buy(world: World, actor: Actor, command: Buy) -> Outcome:
    stock = _stock(world, actor, command.shop)
    if stock is None or not 0 <= command.index < len(stock):
        return Refused("That is not for sale here.")
    shelved = stock[command.index]
    item, price = shelved.copy(1), asking_price(shelved)
    if price > actor.gold:
        return Refused(f"You need {price - actor.gold} more gold.")
    if not actor.has_room_for(item):
        return PACK_FULL
    shelved.count -= 1
    if not shelved.count:
        stock.remove(shelved)
    actor.gold -= price
    world.say(f"You buy {item.name} for {price} gold.", "good")
    actor.receive(item)
    return FREE


def sell(world: World, actor: Actor, command: Sell) -> Outcome:
    stock, held = _stock(world, actor, command.shop), actor.item(command.letter)
    if held is None:
        return NOT_CARRIED
    if stock is None or not offer(held):
        return Refused("Nobody here will pay for that.")
    if held.worn:
        return Refused(f"Put away the {held.kind.name} before you sell it.")
    item = actor.part_with(held, 1)
    item.lit = False
    actor.gold += offer(item)
    world.say(f"You sell {item.name} for {offer(item)} gold.", "good")
    pile_up(stock, item)
    return FREE


def _stock(world: World, actor: Actor, shop: Cell) -> list[Item] | None:
    beside = world.level.grid.distance(actor.cell, shop) == 1
    return world.level.shops.get(shop) if beside else None
