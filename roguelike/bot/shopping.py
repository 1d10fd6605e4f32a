"""Trading with the shop that the hero is beside."""

from roguelike.base.geometry import Cell
from roguelike.bot import gear
from roguelike.bot.sight import Sight
from roguelike.model.actor import PACK_LETTERS
from roguelike.model.commands import Buy, Command, Hire, Sell
from roguelike.rules import trade

JUNK = 10
LEAST_BARGAIN = 1.1  # Of want to price.
STOCKPILE = 5


def trade_with(sight: Sight, shop: Cell) -> Command | None:
    world, hero, pack = sight.world, sight.hero, sight.pack
    for item in pack:
        if gear.want(hero, pack, item) < JUNK and trade.offer(world, item) and not item.lit:
            return Sell(shop, item.letter)
        if item.bound and hero.gold >= trade.UNBIND_FEE:
            return Hire(shop, "unbind", item.letter)
        if item.veiled and hero.gold >= 4 * trade.IDENTIFY_FEE:
            return Hire(shop, "identify", item.letter)
    bargains = []
    for index, item in enumerate(sight.level.shops[shop]):
        price, want = trade.asking_price(item), gear.want(hero, pack, item)
        held = sum(each.count for each in pack if each.kind is item.kind)
        # Gold is worth nothing in itself, so the more there is, the less of a bargain is needed.
        bargain = want / price * (1 + hero.gold / 400) / (1 + held / STOCKPILE) ** 2
        roomy = (held and item.kind.stacks) or len(pack) < len(PACK_LETTERS) - 2
        if want >= JUNK + 5 and price <= hero.gold and bargain > LEAST_BARGAIN and roomy:
            bargains.append((want / (1 + held), index))
    return Buy(shop, max(bargains)[1]) if bargains else None
