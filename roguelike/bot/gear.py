"""What an item is worth to this hero, as far as it is known, and what to buy and sell."""

from math import pow

from roguelike.api import Buy, Hire, Reforge, Sell
from roguelike.api.definitions import Family
from roguelike.api.definitions import effects as fx
from roguelike.api.model import PACK_LETTERS, Actor, Cell, Command, Item
from roguelike.api.queries import (
    IDENTIFY_FEE,
    UNBIND_FEE,
    asking_price,
    is_smithy,
    odds,
    points_moved,
    shop_offer,
)
from roguelike.bot import outfit
from roguelike.bot.build import worth_to
from roguelike.bot.combat_options import is_missile
from roguelike.bot.evaluation import estimate, has, mean
from roguelike.bot.observation import Observation
from roguelike.bot.taste import taste_of
from roguelike.bot.tools import is_tool

WORTH_CHANGING = 0.02
PER_STRENGTH = 900
LASTING_GAINS = (fx.Toughen, fx.Enchant, fx.Inscribe)
UTILITY = (fx.Survey, fx.Detect, fx.Identify, fx.Conjure, fx.Recharge, fx.Unbind, fx.Refuel)


def want(hero: Actor, pack: list[Item], item: Item) -> float:
    """How much an item deserves gold or a place in the pack. Below `JUNK`, it is to be sold."""
    kind = item.kind
    held = sum(each.count for each in pack if each.kind is kind and each.letter != item.letter)
    prized = kind.relic and kind not in hero.relics and worth_to(hero, kind) > 0
    if item.worn or kind.wins or kind.money or prized:
        return 1000
    if isinstance(kind, Family):
        return 45
    if kind.relic:
        owned = kind in hero.relics or held
        return 0 if owned else PER_STRENGTH * max(worth_to(hero, kind), 0) + JUNK / 2
    if kind.slot:
        return _want_of_gear(hero, pack, item)
    if kind.fuel:
        fuel = sum(each.fuel * each.count for each in pack if each.letter != item.letter)
        enough = 900 if hero.traits.night_sight >= 4 else 2000
        return 0 if item.fuel < 40 and not item.lit else 60 if fuel < enough else 5
    if not kind.price:
        return 30  # A key.
    if has(kind.effects, *LASTING_GAINS):
        return 260
    if has(kind.effects, fx.Feed):
        return 100 if _food(hero, pack) < ENOUGH_FOOD else 35
    if is_missile(hero, item):
        quiver = 15 + 20 * taste_of(hero).marksman
        return 12 + mean(odds.missile_damage(hero, item)) * (2 if held < quiver else 0.5)
    does = estimate(kind.effects or kind.shatters)
    if not kind.aimed and (does.heals >= 20 or does.escapes):
        return 130 if does.heals else 70
    if kind.charges and not (item.charges or kind.recharges):
        return 3
    uses = 8 if kind.recharges else item.charges or 1
    power = does.damage + 5 * does.lost_turns + (25 if does.removes else 0)
    if kind.effects and not kind.aimed and not does.foes_only:
        power = 0 if does.hostile else 6 * does.gained_turns + 15 * does.helpers
    if power:
        keen = 1 + taste_of(hero).caster * bool(kind.charges)
        return (
            12
            + keen * power * pow(uses, 0.7)
            + PER_STRENGTH * bool(item.bonus) * taste_of(hero).strength(item)
        )
    if is_tool(kind):
        return JUNK + 4  # Worth its place, but not worth buying.
    return 20 if has(kind.effects, *UTILITY) else min(kind.price / 30, 9)


def _want_of_gear(hero: Actor, pack: list[Item], item: Item) -> float:
    """It may be better now, or be the spare that a smith could make the most of."""
    taste = taste_of(hero)

    def prospect(each: Item) -> float:
        work = outfit.promise(taste, pack, each)
        return max(outfit.gain(taste, pack, each), work.gain if work else 0)

    better = prospect(item)
    spares = (held for held in pack if held.kind.slot == item.kind.slot and not held.worn)
    if better > WORTH_CHANGING and all(prospect(each) <= better for each in spares):
        return 20 + PER_STRENGTH * better
    spare_points = max((points_moved(item, held) for held in pack if held.worn), default=0)
    if item.letter and spare_points > 1:
        return JUNK + 4 * spare_points
    return min(item.kind.price / 30, 9)


def _food(hero: Actor, pack: list[Item]) -> int:
    meals = ((effect, item.count) for item in pack for effect in item.kind.effects)
    return (hero.food or 0) + sum(e.turns * count for e, count in meals if isinstance(e, fx.Feed))


ENOUGH_FOOD = 2400  # To reach the next camp, with what is found on the way.
JUNK = 10
LEAST_BARGAIN = 1.1  # Of want to price.
STOCKPILE = 5


def trade_with(obs: Observation, shop: Cell) -> Command | None:
    """The next service, sale or purchase to make at an adjacent shop, if any."""
    world, hero, pack = obs.world, obs.hero, obs.pack
    smith, stock = is_smithy(world, shop), obs.level.shops[shop]
    work = outfit.best_reforging(taste_of(hero), pack, hero.gold)
    if work and smith:  # Something on the shelf may be a better home for the enchantment.
        index = _best_buy(hero, pack, stock, hero.gold, smith)
        if index is not None and stock[index].kind.slot == work.source.kind.slot:
            plan = outfit.promise(taste_of(hero), pack, stock[index])
            if (
                plan
                and plan.gain > work.gain
                and hero.gold >= plan.fee + asking_price(stock[index])
            ):
                return Buy(shop, index)
        return Reforge(shop, work.source.letter, work.target.letter)
    for item in pack:
        spoken_for = work and (item is work.source or item is work.target)
        if (
            want(hero, pack, item) < JUNK
            and shop_offer(world, item)
            and not (item.lit or spoken_for)
        ):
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
    taste, bargains = taste_of(hero), []
    for index, item in enumerate(stock):
        price, wanted = asking_price(item), want(hero, pack, item)
        if item.kind.staple and _food(hero, pack) >= ENOUGH_FOOD:
            continue
        if item.kind.slot and outfit.gain(taste, pack, item) <= WORTH_CHANGING:
            work = outfit.promise(taste, pack, item)
            if not (work and smith):
                continue
            price += work.fee
        held = sum(each.count for each in pack if each.kind is item.kind)
        # Gold is worth nothing in itself, so the more there is, the less of a bargain is needed.
        bargain = wanted / price * (1 + gold / 400) / (1 + held / STOCKPILE) ** 2
        roomy = (held and item.kind.stacks) or len(pack) < len(PACK_LETTERS) - 2
        if wanted >= JUNK + 5 and price <= gold and bargain > LEAST_BARGAIN and roomy:
            bargains.append((wanted / (1 + held), index))
    return max(bargains)[1] if bargains else None
