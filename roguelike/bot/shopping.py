"""What to buy, sell and have done at a shop."""

from roguelike.api import Buy, Hire, Reforge, Sell
from roguelike.api.model import PACK_LETTERS, Actor, Cell, Command, Item
from roguelike.api.queries import IDENTIFY_FEE, UNBIND_FEE, asking_price, is_smithy, shop_offer
from roguelike.bot import outfit
from roguelike.bot.gear import ENOUGH_FOOD, JUNK, WORTH_CHANGING, food_carried, want
from roguelike.bot.gear_values import values_for
from roguelike.bot.observation import Observation

LEAST_BARGAIN = 1.1  # Of want to price.
STOCKPILE = 5


def trade_with(obs: Observation, shop: Cell) -> Command | None:
    """The next service, sale or purchase to make at an adjacent shop, if any."""
    world, hero, pack = obs.world, obs.hero, obs.pack
    smith, stock = is_smithy(world, shop), obs.level.shops[shop]
    work = outfit.best_reforging(values_for(hero), pack, hero.gold)
    if work and smith:  # Something on the shelf may be a better home for the enchantment.
        index = _best_buy(hero, pack, stock, hero.gold, smith)
        if index is not None and stock[index].kind.slot == work.source.kind.slot:
            plan = outfit.with_reforging(values_for(hero), pack, stock[index])
            if (
                plan
                and plan.gain > work.gain
                and hero.gold >= plan.fee + asking_price(stock[index])
            ):
                return Buy(shop, index)
        return Reforge(shop, work.source.letter, work.target.letter)
    for item in pack:
        spoken_for = work and (item is work.source or item is work.target)
        saleable = shop_offer(world, item) and not (item.lit or spoken_for)
        if saleable and want(hero, pack, item) < JUNK:
            return Sell(shop, item.letter)
        if item.bound and hero.gold >= UNBIND_FEE:
            return Hire(shop, "unbind", item.letter)
        if item.veiled and hero.gold >= 4 * IDENTIFY_FEE:
            return Hire(shop, "identify", item.letter)
    index = _best_buy(hero, pack, stock, hero.gold - (work.fee if work else 0), smith)
    return None if index is None else Buy(shop, index)


def _best_buy(
    hero: Actor, pack: list[Item], stock: list[Item], gold: int, smith: bool
) -> int | None:
    """The place on the shelf of what is most wanted, among the bargains."""
    values, bargains = values_for(hero), []
    for index, item in enumerate(stock):
        price = asking_price(item)
        if price > gold or (item.kind.staple and food_carried(hero, pack) >= ENOUGH_FOOD):
            continue
        if item.kind.slot and outfit.gain(values, pack, item) <= WORTH_CHANGING:
            work = outfit.with_reforging(values, pack, item)
            if not (work and smith):
                continue
            price += work.fee
        wanted = want(hero, pack, item)
        held = sum(each.count for each in pack if each.kind is item.kind)
        # Gold is worth nothing in itself, so the more there is, the less of a bargain is needed.
        bargain = wanted / price * (1 + gold / 400) / (1 + held / STOCKPILE) ** 2
        roomy = (held and item.kind.stacks) or len(pack) < len(PACK_LETTERS) - 2
        if wanted >= JUNK + 5 and price <= gold and bargain > LEAST_BARGAIN and roomy:
            bargains.append((wanted / (1 + held), index))
    return max(bargains)[1] if bargains else None
