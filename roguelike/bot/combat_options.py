"""Choosing among abilities, wands, flasks, potions and scrolls in a fight."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from roguelike.bot.evaluation import Estimate, Threat, estimate, has, mean
from roguelike.bot.observation import Observation
from roguelike.content import effects as fx
from roguelike.content.abilities import Ability
from roguelike.content.kinds import Family
from roguelike.model.actor import Actor
from roguelike.model.commands import Command, Invoke, Throw, Use
from roguelike.model.item import Item
from roguelike.rules import odds
from roguelike.rules.abilities import why_unusable
from roguelike.rules.effects.footprint import (
    Footprint,
    ability_footprint,
    footprint,
    throw_footprint,
)
from roguelike.rules.inventory import POTENCY_PER_BONUS

TARGETS_CONSIDERED = 3
SPARE_FUEL = 120
GAS_RADIUS = 3  # How far a cloud drifts, after its footprint is made.
LEAST_HEALING = 20


class Option(NamedTuple):
    """Something that the bot could do in a fight."""

    worth: float  # In turns of the hero's plain blows.
    command: Command
    renews: bool  # Whether it comes back by itself, and so is free to use.


def options(obs: Observation, threat: Threat) -> Iterator[Option]:
    """Each ability and item that could be used now, at each of the nearest foes, with its worth."""
    hero, targets = obs.hero, sorted(threat.order, key=obs.gap)[:TARGETS_CONSIDERED]
    for ability in hero.abilities:
        if not why_unusable(obs.world, hero, ability) and _can_spare_fuel(obs, ability):
            yield from _invocations(obs, threat, ability, targets)
    for item in obs.pack:
        kind = item.kind
        if isinstance(kind, Family):
            if kind.aimed and obs.gap(targets[0]) > 2 and obs.has_shot_at(targets[0], 6):
                yield Option(1.5, Use(item.letter, targets[0].cell), True)  # To learn what it is.
        elif (kind.aimed and can_use(obs, item)) or (kind.shatters and not kind.effects):
            yield from _shots(obs, threat, item, targets)
        elif can_use(obs, item) and not kind.aimed:
            worth = _worth_on_self(obs, threat, kind.effects)
            yield Option(worth, Use(item.letter), kind.recharges > 0)


def can_use(obs: Observation, item: Item) -> bool:
    """Whether an item has effects, and the hero is able to set them off."""
    traits, kind = obs.hero.traits, item.kind
    unreadable = kind.verb == "read" and (traits.blind or traits.silenced)
    if traits.holds and fx.only_moves_source(kind.effects, not kind.aimed):
        return False
    return bool(kind.effects) and not unreadable and bool(item.charges or not kind.charges)


def missile(obs: Observation, foe: Actor) -> tuple[float, Command] | None:
    """The best thing to shoot or throw, and its damage for each turn spent."""
    hero, gap = obs.hero, obs.gap(foe)
    loose = [
        (mean(odds.missile_damage(hero, item)) * 100 / odds.missile_time(hero, item), item.letter)
        for item in obs.pack
        if is_missile(hero, item) and gap <= odds.missile_range(hero, item)
    ]
    if not loose or not obs.has_shot_at(foe, gap):
        return None
    damage, letter = max(loose)
    return damage, Throw(letter, foe.cell)


def is_missile(hero: Actor, item: Item) -> bool:
    """Whether an item is worth keeping only to throw or shoot."""
    kind = item.kind
    made_to_fly = kind.stacks and not (kind.fuel or kind.shatters or kind.effects)
    return made_to_fly and (odds.missile_damage(hero, item).high >= 4 or bool(kind.on_hit))


def _can_spare_fuel(obs: Observation, ability: Ability) -> bool:
    return not ability.fuel or sum(item.fuel * item.count for item in obs.pack) > SPARE_FUEL


def _harm(obs: Observation, threat: Threat, dealt: Estimate, foe: Actor, potency: int = 0) -> float:
    rate = threat.dealt[foe]
    if dealt.removes:
        return foe.hp / rate * 0.8
    damage = dealt.damage * (100 + potency + obs.hero.traits.potency) / 100
    lasts = foe.hp / rate
    disabled = any(status.harmful and not status.damage for status in foe.statuses)
    lost = 0 if disabled else min(dealt.lost_turns, lasts) / (1 + max(obs.gap(foe) - 2, 0))
    return min(damage / rate + dealt.blows, lasts + 0.5) + lost


def _worth(
    obs: Observation, threat: Threat, effects: fx.Effects, found: Footprint, potency: int = 0
) -> float:
    """The harm to every foe in a footprint."""
    caught = [foe for foe in threat.order if foe.cell in found.harmed]
    return sum(_harm(obs, threat, estimate(effects, foe.kind), foe, potency) for foe in caught)


def _harms_friends(obs: Observation, found: Footprint) -> bool:
    return any(each.cell in found.harmed for each in obs.around.actors() if each.ally)


def _shots(obs: Observation, threat: Threat, item: Item, targets: list[Actor]) -> Iterator[Option]:
    kind, around = item.kind, obs.around
    effects = kind.effects or kind.shatters
    for foe in targets if estimate(effects).hostile else ():
        if kind.aimed:
            found = footprint(around, obs.hero, effects, foe.cell)
        else:
            found = throw_footprint(around, obs.hero, item, foe.cell)
        if foe.cell not in found.path:
            continue
        if has(effects, fx.Release):
            found.harmed.update(*around.burst(foe.cell, GAS_RADIUS))
        if not _harms_friends(obs, found):
            worth = _worth(obs, threat, effects, found, POTENCY_PER_BONUS * item.bonus)
            command = (Use if kind.aimed else Throw)(item.letter, foe.cell)
            yield Option(worth, command, kind.recharges > 0)


def _invocations(
    obs: Observation, threat: Threat, ability: Ability, targets: list[Actor]
) -> Iterator[Option]:
    effects, quick = ability.effects + ability.after, 1 - ability.time / 100
    if ability.aim == "self" and ability.shape == "cell":
        worth = _worth_on_self(obs, threat, effects)
        yield Option(worth + quick, Invoke(ability.id), True)
        return
    for aim in [obs.hero] if ability.aim == "self" else targets:
        if aim is obs.hero or obs.has_shot_at(aim, ability.range):
            found = ability_footprint(obs.around, obs.hero, ability, aim.cell)
            if obs.here not in found.harmed:
                worth = _worth(obs, threat, effects, found)
                yield Option(worth + quick if worth else 0, Invoke(ability.id, aim.cell), True)


def _worth_on_self(obs: Observation, threat: Threat, effects: fx.Effects) -> float:
    """What effects on the hero are worth. Healing and escape are kept for emergencies."""
    own, hero = estimate(effects), obs.hero
    if own.foes_only:
        return _worth(obs, threat, effects, footprint(obs.around, hero, effects, hero.cell))
    given = [e.status for e in fx.unfolded(effects) if isinstance(e, fx.Inflict)]
    if own.hostile or min(map(obs.gap, threat.order)) > 2 or set(given) & set(hero.statuses):
        return 0
    turns = sum(foe.hp / threat.dealt[foe] for foe in threat.order)
    return min(own.gained_turns + 3 * own.helpers, turns * 0.8)


def _remedy(obs: Observation, helps: Callable[[Estimate], bool]) -> Command | None:
    """The cheapest thing that the hero can do to themself, of those that would help."""
    hero = obs.hero
    for ability in hero.abilities:
        usable = ability.aim == "self" and not why_unusable(obs.world, hero, ability)
        if usable and helps(estimate(ability.effects)):
            return Invoke(ability.id)
    items = [item for item in obs.pack if can_use(obs, item) and not item.kind.aimed]
    items.sort(key=lambda item: (not item.kind.recharges, item.kind.price))
    return next((Use(item.letter) for item in items if helps(estimate(item.kind.effects))), None)


def heal(obs: Observation) -> Command | None:
    """Use something that heals."""
    return _remedy(obs, lambda does: does.heals >= LEAST_HEALING)


def cure(obs: Observation) -> Command | None:
    """Use something that ends harmful statuses."""
    return _remedy(obs, lambda does: does.cures)


def escape(obs: Observation) -> Command | None:
    """Use something that teleports the hero away."""
    return _remedy(obs, lambda does: does.escapes)


def gamble(obs: Observation) -> Command | None:
    """Try an unknown potion or scroll, which is better than nothing."""
    if obs.hero.traits.blind or obs.hero.traits.silenced:
        return None
    unknown = (item for item in obs.pack if isinstance(item.kind, Family) and item.kind.stacks)
    return next((Use(item.letter) for item in unknown), None)
