"""Choosing among abilities, wands, flasks, potions and scrolls in a fight."""

from collections.abc import Iterator
from typing import NamedTuple

from roguelike.bot.appraisal import Estimate, estimate, has, mean
from roguelike.bot.sight import Sight
from roguelike.bot.threat import Threat
from roguelike.content import effects as fx
from roguelike.content.abilities import Ability
from roguelike.content.kinds import Family
from roguelike.model.actor import Actor
from roguelike.model.commands import Command, Invoke, Throw, Use
from roguelike.model.item import Item
from roguelike.rules import odds
from roguelike.rules.abilities import hindrance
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


class Option(NamedTuple):
    """Something that the bot could do in a fight."""

    worth: float  # In turns of the hero's plain blows.
    command: Command
    renews: bool  # Whether it comes back by itself, and so is free to use.


def options(sight: Sight, threat: Threat) -> Iterator[Option]:
    """Each ability and item that could be used now, at each of the nearest foes, with its worth."""
    hero, targets = sight.hero, sorted(threat.order, key=sight.gap)[:TARGETS_CONSIDERED]
    for ability in hero.abilities:
        if not hindrance(sight.world, hero, ability) and _can_spare_fuel(sight, ability):
            yield from _invocations(sight, threat, ability, targets)
    for item in sight.pack:
        kind = item.kind
        if isinstance(kind, Family):
            if kind.aimed and sight.gap(targets[0]) > 2 and sight.has_shot_at(targets[0], 6):
                yield Option(1.5, Use(item.letter, targets[0].cell), True)  # To learn what it is.
        elif (kind.aimed and item.charges) or (kind.shatters and not kind.effects):
            yield from _shots(sight, threat, item, targets)
        elif can_use(sight, item) and not kind.aimed:
            worth = _worth_on_self(sight, threat, kind.effects)
            yield Option(worth, Use(item.letter), kind.recharges > 0)


def can_use(sight: Sight, item: Item) -> bool:
    """Whether an item has effects, and the hero is able to set them off."""
    traits, kind = sight.hero.traits, item.kind
    unreadable = kind.verb == "read" and (traits.blind or traits.silenced)
    return bool(kind.effects) and not unreadable and bool(item.charges or not kind.charges)


def missile(sight: Sight, foe: Actor) -> tuple[float, Command] | None:
    """The best thing to shoot or throw, and its damage for each turn spent."""
    hero, gap = sight.hero, sight.gap(foe)
    loose = [
        (mean(odds.missile_damage(hero, item)) * 100 / odds.missile_time(hero, item), item.letter)
        for item in sight.pack
        if is_missile(hero, item) and gap <= odds.missile_range(hero, item)
    ]
    if not loose or not sight.has_shot_at(foe, gap):
        return None
    damage, letter = max(loose)
    return damage, Throw(letter, foe.cell)


def is_missile(hero: Actor, item: Item) -> bool:
    """Whether an item is worth keeping only to throw or shoot."""
    kind = item.kind
    made_to_fly = kind.stacks and not (kind.fuel or kind.shatters or kind.effects)
    return made_to_fly and (odds.missile_damage(hero, item).high >= 4 or bool(kind.on_hit))


def _can_spare_fuel(sight: Sight, ability: Ability) -> bool:
    return not ability.fuel or sum(item.fuel * item.count for item in sight.pack) > SPARE_FUEL


def _harm(sight: Sight, threat: Threat, dealt: Estimate, foe: Actor, potency: int = 0) -> float:
    rate = threat.dealt[foe]
    if dealt.removes:
        return foe.hp / rate * 0.8
    damage = dealt.damage * (100 + potency + sight.hero.traits.potency) / 100
    lasts = foe.hp / rate
    disabled = any(status.harmful and not status.damage for status in foe.statuses)
    lost = 0 if disabled else min(dealt.lost_turns, lasts) / (1 + max(sight.gap(foe) - 2, 0))
    return min(damage / rate + dealt.blows, lasts + 0.5) + lost


def _worth(
    sight: Sight, threat: Threat, effects: fx.Effects, found: Footprint, potency: int = 0
) -> float:
    """The harm to every foe in a footprint."""
    caught = [foe for foe in threat.order if foe.cell in found.harmed]
    return sum(_harm(sight, threat, estimate(effects, foe.kind), foe, potency) for foe in caught)


def _harms_friends(sight: Sight, found: Footprint) -> bool:
    return any(each.cell in found.harmed for each in sight.around.actors() if each.ally)


def _shots(sight: Sight, threat: Threat, item: Item, targets: list[Actor]) -> Iterator[Option]:
    kind, around = item.kind, sight.around
    effects = kind.effects or kind.shatters
    for foe in targets if estimate(effects).hostile else ():
        if kind.aimed:
            found = footprint(around, sight.hero, effects, foe.cell)
        else:
            found = throw_footprint(around, sight.hero, item, foe.cell)
        if foe.cell not in found.path:
            continue
        if has(effects, fx.Release):
            found.harmed.update(*around.burst(foe.cell, GAS_RADIUS))
        if not _harms_friends(sight, found):
            worth = _worth(sight, threat, effects, found, POTENCY_PER_BONUS * item.bonus)
            command = (Use if kind.aimed else Throw)(item.letter, foe.cell)
            yield Option(worth, command, kind.recharges > 0)


def _invocations(
    sight: Sight, threat: Threat, ability: Ability, targets: list[Actor]
) -> Iterator[Option]:
    effects, quick = ability.effects + ability.after, 1 - ability.time / 100
    if ability.aim == "self" and ability.shape == "cell":
        worth = _worth_on_self(sight, threat, effects)
        yield Option(worth + quick, Invoke(ability.id), True)
        return
    for aim in [sight.hero] if ability.aim == "self" else targets:
        if aim is sight.hero or sight.has_shot_at(aim, ability.range):
            found = ability_footprint(sight.around, sight.hero, ability, aim.cell)
            if sight.here not in found.harmed:
                worth = _worth(sight, threat, effects, found)
                yield Option(worth and worth + quick, Invoke(ability.id, aim.cell), True)


def _worth_on_self(sight: Sight, threat: Threat, effects: fx.Effects) -> float:
    """Healing and escape are kept for emergencies, and are worth nothing here."""
    own, hero = estimate(effects), sight.hero
    if own.foes_only:
        return _worth(sight, threat, effects, footprint(sight.around, hero, effects, hero.cell))
    given = [e.status for e in fx.unfolded(effects) if isinstance(e, fx.Inflict)]
    if own.hostile or min(map(sight.gap, threat.order)) > 2 or set(given) & set(hero.statuses):
        return 0
    turns = sum(foe.hp / threat.dealt[foe] for foe in threat.order)
    return min(own.gained_turns + 3 * own.helpers, turns * 0.8)
