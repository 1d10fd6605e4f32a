"""What the bot does with a quiet moment: choose, equip, experiment, eat, tidy and rest."""

from functools import partial

from roguelike.api import Choose, Drop, Get, Invoke, Use
from roguelike.api.definitions import Family
from roguelike.api.definitions import effects as fx
from roguelike.api.model import FULL_GLOOM, PACK_LETTERS, WAIT, Actor, Command, Item
from roguelike.api.queries import (
    DECLINE,
    HUNGRY,
    choice_options,
    mends_to,
    on_offer,
    pending_choice,
    why_unusable,
)
from roguelike.bot import gear, outfit
from roguelike.bot.build import appeal, worth_to
from roguelike.bot.evaluation import estimate, has, statuses_in
from roguelike.bot.gear_values import GearValues, values_for
from roguelike.bot.observation import Observation
from roguelike.bot.remedies import can_use, heal

RESTED, RESTED_IN_HASTE = 90, 55
EMBER_TO_SPARE = 150
LEAST_GAIN = 0.01


def choose(obs: Observation, path: str = "") -> Command | None:
    """Answer the waiting choice, if there is one. It takes this `path` if that is offered."""
    world = obs.world
    choice = pending_choice(world) if world.choices else None
    if choice is None:
        return None
    offered = choice_options(world, choice)
    if choice.what == "path" and path in offered:
        return Choose(path)
    if kinds := on_offer(world, choice):
        best = max(kinds, key=lambda name: appeal(world, kinds[name]))
        is_bad = DECLINE in offered and worth_to(obs.hero, kinds[best]) < 0
        return Choose(DECLINE if is_bad else best)
    items = [item for item in obs.pack if item.letter in offered]
    if choice.what == "identify":
        return Choose(max(items, key=lambda item: (item.veiled, item.count)).letter)
    gain = partial(outfit.gain_from_enchanting, values_for(obs.hero), obs.pack)
    return Choose(max(items, key=gain).letter)


def improve(obs: Observation) -> Command | None:
    """Wear what is better, and use what does lasting good or would teach something."""
    hero, pack = obs.hero, obs.pack
    healthy = hero.hp * 100 >= hero.max_hp * 75 and not _is_affected(hero)
    # The best first, or a ring taken off to make room would be put straight back on.
    values = values_for(hero)
    swaps = {item: outfit.best_swap(values, pack, item) for item in pack if item.kind.slot}
    for item in sorted(swaps, key=lambda item: swaps[item][0], reverse=True):
        if command := _wear_or_remove(values, item, *swaps[item]):
            return command
    for item in pack:
        kind = item.kind
        if isinstance(kind, Family):
            if kind.stacks and healthy and not (kind.verb == "read" and hero.traits.silenced):
                return Use(item.letter)
        elif kind.relic:
            if kind not in hero.relics and worth_to(hero, kind) > 0:
                return Use(item.letter)
        elif can_use(obs, item) and not kind.aimed and _is_due(obs, item):
            return Use(item.letter)
    for ability in hero.abilities:
        if has(ability.effects, fx.Conjure) and not why_unusable(obs.world, hero, ability):
            return Invoke(ability.id)
    if len(pack) >= len(PACK_LETTERS) - 1:
        return Drop(min(pack, key=lambda item: gear.want(hero, pack, item)).letter)
    return None


def _wear_or_remove(values: GearValues, item: Item, gain: float, old: Item | None) -> Use | None:
    if item.worn:
        harmful = item.kind.slot in ("ring", "armour") and values.strength(item) < 0
        return Use(item.letter) if harmful and not item.bound else None
    if gain <= LEAST_GAIN:
        return None
    return Use(old.letter if old and item.kind.slot == "ring" else item.letter)


def _is_affected(hero: Actor) -> bool:
    """Whether it has a status that will pass. One that is renewed each turn will not."""
    return any(status not in statuses_in(hero.traits.on_turn) for status in hero.statuses)


def _is_due(obs: Observation, item: Item) -> bool:
    effects, hero, pack = item.kind.effects, obs.hero, obs.pack
    if has(effects, fx.Feed):
        return not item.kind.staple and (hero.food or 0) <= HUNGRY + 100
    if estimate(effects).hostile:
        return False
    if has(effects, fx.Recharge):
        return any(i.kind.charges and not i.charges and not i.kind.recharges for i in pack)
    if has(effects, fx.Unbind):
        return any(held.bound for held in pack)
    if has(effects, fx.Refuel):
        return bool(obs.flame and obs.flame.fuel < 100)
    slots = [e.slot for e in effects if isinstance(e, fx.Enchant | fx.Inscribe) and e.slot]
    if any(not hero.wearing(slot) for slot in slots):
        return False
    return has(effects, *gear.LASTING_GAINS) or (not item.charges and has(effects, *gear.UTILITY))


def pick_up(obs: Observation) -> Command | None:
    """Pick up from the pile underfoot, if any of it is wanted."""
    hero, pack = obs.hero, obs.pack
    pile = obs.level.items.get(obs.here, [])
    roomy = len(pack) < len(PACK_LETTERS) - 4

    def deserves_place(item: Item) -> bool:
        want = gear.want(hero, pack, item)
        return want > 1.5 if roomy else any(gear.want(hero, pack, held) < want for held in pack)

    wanted = list(filter(deserves_place, pile))
    if len(pack) == len(PACK_LETTERS):  # It does not count on the unknown to stack.
        wanted = [item for item in wanted if not isinstance(item.kind, Family)]
    return Get() if any(item.kind.wins or hero.has_room_for(item) for item in wanted) else None


def _health_wanted(obs: Observation) -> int:
    """The percentage worth resting to, which is less when time is short."""
    hero = obs.hero
    if prize := obs.ember:
        return RESTED_IN_HASTE if prize.fuel > EMBER_TO_SPARE and hero.gloom < FULL_GLOOM else 0
    if hero.gloom == FULL_GLOOM:
        return RESTED_IN_HASTE if obs.level.view.hero_is_lit else 0
    return RESTED


def recover(obs: Observation) -> Command | None:
    """Wait out wounds and ills, unless hunger makes that useless."""
    hero = obs.hero
    draining = sum(status.damage * turns for status, turns in hero.statuses.items())
    draining += sum(int(estimate(status.on_end).damage * 1.3) for status in hero.statuses)
    if draining >= hero.hp and (remedy := heal(obs)):
        return remedy
    if any(status.harmful and turns < 30 for status, turns in hero.statuses.items()):
        return WAIT
    hurt = hero.hp * 100 < hero.max_hp * _health_wanted(obs) and hero.hp < mends_to(hero)
    return WAIT if hurt and not hero.traits.unhealing and hero.traits.mending > -75 else None
