"""What an item is worth to this hero, as far as it is known, and what to buy and sell."""

from math import log, pow

from roguelike.base.geometry import Cell
from roguelike.bot.combat_options import is_missile
from roguelike.bot.evaluation import WORTH, estimate, has, mean, worth
from roguelike.bot.observation import Observation
from roguelike.bot.tools import is_tool
from roguelike.content import effects as fx
from roguelike.content.kinds import Family
from roguelike.model.actor import PACK_LETTERS, Actor
from roguelike.model.commands import Buy, Command, Hire, Sell
from roguelike.model.item import Item
from roguelike.rules import odds, trade

UNTRIED_WORTH = 0.08  # For a rune or a ring that has yet to be tried.
LASTING_GAINS = (fx.Toughen, fx.Enchant, fx.Inscribe)
UTILITY = (fx.Survey, fx.Detect, fx.Identify, fx.Conjure, fx.Recharge, fx.Unbind, fx.Refuel)


def strength(item: Item) -> float:
    """What an item adds when worn, on the scale of `evaluation.worth`."""
    kind = item.kind
    if isinstance(kind, Family):
        return UNTRIED_WORTH
    total = UNTRIED_WORTH if item.veiled else worth(item.rune) if item.rune else 0
    if kind.slot == "ring":
        return total + worth(kind) * (2 + item.bonus) / 2
    if kind.slot == "armour":
        return total + worth(kind) + WORTH["armour"] * item.bonus
    rate = max(mean(odds.weapon_damage(item)), 1) * 100 / kind.time
    aim = WORTH["accuracy"] * odds.ACCURACY_PER_BONUS * item.bonus
    slow = max(kind.time - 100, 0) / 1000  # A slow blow is more often caught by a wind-up.
    return total + worth(kind) + aim + log(rate) - slow


def gain(pack: list[Item], item: Item) -> float:
    """The strength gained by wearing an item in place of what would have to come off."""
    slot = item.kind.slot
    worn = [held for held in pack if held.worn and held.kind.slot == slot]
    if len(worn) < (2 if slot == "ring" else 1):
        return strength(item)
    if slot == "bow" and not any(held.kind.ammo == item.kind.shoots for held in pack):
        return -1
    weakest = min(worn, key=strength)
    return -1 if weakest.bound else strength(item) - strength(weakest)


def want(hero: Actor, pack: list[Item], item: Item) -> float:
    """How much an item deserves gold or a place in the pack. Below `JUNK`, it is to be sold."""
    kind = item.kind
    held = sum(each.count for each in pack if each.kind is kind and each.letter != item.letter)
    if item.worn or kind.wins or kind.money:
        return 1000
    if isinstance(kind, Family):
        return 45
    if kind.slot:
        better = gain(pack, item)
        return 20 + 900 * better if better > 0.02 else min(kind.price / 30, 9)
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
        return 12 + mean(odds.missile_damage(hero, item)) * (2 if held < 15 else 0.5)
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
        return 12 + power * pow(uses, 0.7)
    if is_tool(kind):
        return JUNK + 4  # Worth its place, but not worth buying.
    return 20 if has(kind.effects, *UTILITY) else min(kind.price / 30, 9)


def _food(hero: Actor, pack: list[Item]) -> int:
    meals = ((effect, item.count) for item in pack for effect in item.kind.effects)
    return (hero.food or 0) + sum(e.turns * count for e, count in meals if isinstance(e, fx.Feed))


ENOUGH_FOOD = 2400  # To reach the next camp, with what is found on the way.
JUNK = 10
LEAST_BARGAIN = 1.1  # Of want to price.
STOCKPILE = 5


def trade_with(obs: Observation, shop: Cell) -> Command | None:
    """The next sale, service or purchase to make at an adjacent shop, if any."""
    world, hero, pack = obs.world, obs.hero, obs.pack
    for item in pack:
        if want(hero, pack, item) < JUNK and trade.offer(world, item) and not item.lit:
            return Sell(shop, item.letter)
        if item.bound and hero.gold >= trade.UNBIND_FEE:
            return Hire(shop, "unbind", item.letter)
        if item.veiled and hero.gold >= 4 * trade.IDENTIFY_FEE:
            return Hire(shop, "identify", item.letter)
    bargains = []
    for index, item in enumerate(obs.level.shops[shop]):
        price, wanted = trade.asking_price(item), want(hero, pack, item)
        if item.kind.staple and _food(hero, pack) >= ENOUGH_FOOD:
            continue
        held = sum(each.count for each in pack if each.kind is item.kind)
        # Gold is worth nothing in itself, so the more there is, the less of a bargain is needed.
        bargain = wanted / price * (1 + hero.gold / 400) / (1 + held / STOCKPILE) ** 2
        roomy = (held and item.kind.stacks) or len(pack) < len(PACK_LETTERS) - 2
        if wanted >= JUNK + 5 and price <= hero.gold and bargain > LEAST_BARGAIN and roomy:
            bargains.append((wanted / (1 + held), index))
    return Buy(shop, max(bargains)[1]) if bargains else None
