"""What an item is worth to this hero, as far as it is known."""

from math import pow

from roguelike.api.definitions import Family
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor, Item
from roguelike.api.queries import odds, points_moved
from roguelike.bot import outfit
from roguelike.bot.build import worth_to
from roguelike.bot.evaluation import estimate, has, mean
from roguelike.bot.gear_values import values_for
from roguelike.bot.relics import SEES_WITHOUT_FLAME
from roguelike.bot.shooting import is_missile
from roguelike.bot.tools import is_tool

WORTH_CHANGING = 0.02
PER_STRENGTH = 900
JUNK = 10
ENOUGH_FOOD = 2400  # To reach the next camp, with what is found on the way.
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
        enough = 900 if hero.traits.night_sight >= SEES_WITHOUT_FLAME else 2000
        return 0 if item.fuel < 40 and not item.lit else 60 if fuel < enough else 5
    if not kind.price:
        return 30  # A key.
    if has(kind.effects, *LASTING_GAINS):
        return 260
    if has(kind.effects, fx.Feed):
        return 100 if food_carried(hero, pack) < ENOUGH_FOOD else 35
    if is_missile(hero, item):
        quiver = 15 + 20 * values_for(hero).marksman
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
        keen = 1 + values_for(hero).caster * bool(kind.charges)
        return (
            12
            + keen * power * pow(uses, 0.7)
            + PER_STRENGTH * bool(item.bonus) * values_for(hero).strength(item)
        )
    if is_tool(kind):
        return JUNK + 4  # Worth its place, but not worth buying.
    return 20 if has(kind.effects, *UTILITY) else min(kind.price / 30, 9)


def _want_of_gear(hero: Actor, pack: list[Item], item: Item) -> float:
    """It may be better now, or be the spare that a smith could make the most of."""
    values = values_for(hero)

    def prospect(each: Item) -> float:
        work = outfit.with_reforging(values, pack, each)
        return max(outfit.gain(values, pack, each), work.gain if work else 0)

    better = prospect(item)
    spares = (held for held in pack if held.kind.slot == item.kind.slot and not held.worn)
    if better > WORTH_CHANGING and all(prospect(each) <= better for each in spares):
        return 20 + PER_STRENGTH * better
    spare_points = max((points_moved(item, held) for held in pack if held.worn), default=0)
    if item.letter and spare_points > 1:
        return JUNK + 4 * spare_points
    return min(item.kind.price / 30, 9)


def food_carried(hero: Actor, pack: list[Item]) -> int:
    """In turns, with what the hero has eaten."""
    meals = ((effect, item.count) for item in pack for effect in item.kind.effects)
    return (hero.food or 0) + sum(e.turns * count for e, count in meals if isinstance(e, fx.Feed))
