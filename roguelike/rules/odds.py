"""The numbers behind a fight. The rules roll against them, and the interface shows them."""

from roguelike.base.rng import Dice
from roguelike.content.terrain import TerrainKind
from roguelike.model.actor import FULL_GLOOM, Actor, AiState
from roguelike.model.enchantment import added_armour, damage_of
from roguelike.model.item import Item

SNEAK_MULTIPLIER = 3
ACCURACY_PER_BONUS = 3
THROWN_ACCURACY = 95
THROW_RANGE = 10
LEAST_TIME = 25


def boosted(amount: int, percent: int) -> int:
    """An amount with a trait's percentage added, to the nearest whole number."""
    return max((amount * (100 + percent) + 50) // 100, 0)


def hit_chance(attacker: Actor, defender: Actor) -> int:
    """The percentage chance that a blow lands."""
    return dodged(attacker.traits.accuracy + added_accuracy(attacker.wearing("weapon")), defender)


def added_accuracy(weapon: Item | None) -> int:
    """What a weapon's enchantment adds to its wielder's accuracy."""
    return ACCURACY_PER_BONUS * weapon.bonus if weapon else 0


def reach(attacker: Actor) -> int:
    """From how many cells away the attacker's blow can land."""
    return 2 if "reach" in attacker.traits.styles else 1


def dodged(accuracy: int, defender: Actor) -> int:
    """The chance to hit that is left once the defender has tried to get out of the way."""
    if defender.mind is AiState.ASLEEP or defender.traits.helpless:
        return 100
    return min(max(accuracy - defender.traits.dodge, 10), 100)


def blow(attacker: Actor) -> Dice:
    """The damage of the attacker's blow, before armour."""
    return _boosted_dice(base_damage(attacker), attacker.traits.might + gloom_bonus(attacker))


def base_damage(attacker: Actor) -> Dice:
    """The damage of the attacker's weapon or bare hands, before any trait."""
    weapon = attacker.wearing("weapon")
    return weapon_damage(weapon) if weapon else attacker.kind.damage


def gloom_bonus(actor: Actor) -> int:
    """The percentage that the Gloom adds to the blows and shots of one who gains from it."""
    return actor.traits.gloom_might * actor.gloom // FULL_GLOOM


def weapon_damage(weapon: Item) -> Dice:
    """A weapon's damage, with its enchantment."""
    return damage_of(weapon) if weapon.bonus else weapon.kind.damage


def blow_time(attacker: Actor) -> int:
    """How long the attacker's blow takes."""
    weapon = attacker.wearing("weapon")
    usual = weapon.kind.time if weapon else attacker.kind.time
    return max(boosted(usual, attacker.traits.blow_time), LEAST_TIME)


def step_time(actor: Actor, ground: TerrainKind) -> int:
    """How long the actor takes to step onto this ground."""
    traits = actor.traits
    usual = ground.time if ground.time != 100 and ground.affects(traits) else 100
    return max(boosted(usual, traits.step_time), LEAST_TIME) if traits.step_time else usual


def bow_for(actor: Actor, missile: Item) -> Item | None:
    """The bow in hand that shoots this missile, if there is one."""
    bow = actor.wearing("bow")
    return bow if bow and bow.kind.shoots == missile.kind.ammo else None


def missile_damage(actor: Actor, missile: Item) -> Dice:
    """The damage of a missile that is thrown or shot, before armour."""
    own, bow = missile.kind.thrown.plus(missile.bonus), bow_for(actor, missile)
    if bow:
        launch = weapon_damage(bow)
        own = Dice(own.low + launch.low, own.high + launch.high)
    return _boosted_dice(own, actor.traits.marksmanship + gloom_bonus(actor))


def missile_range(actor: Actor, missile: Item) -> int:
    """How many cells the missile can fly."""
    bow = bow_for(actor, missile)
    return bow.kind.range if bow else THROW_RANGE


def missile_time(actor: Actor, missile: Item) -> int:
    """How long it takes to throw or shoot."""
    bow = bow_for(actor, missile)
    return bow.kind.time if bow else 100


def armour(defender: Actor) -> int:
    """The defender's armour, with its enchantment."""
    worn = defender.wearing("armour")
    return max(defender.traits.armour + (added_armour(worn) if worn else 0), -5)


def percent_through_armour(defender: Actor) -> int:
    """The share of a blow that the defender's armour lets through."""
    return 1000 // (10 + armour(defender))


def wound(roll: int, attacker: Actor, defender: Actor, surprise: bool = True) -> int:
    """What is left of a roll after armour: each point adds a tenth to the blows it takes."""
    if surprise and is_unaware(defender, attacker):
        roll *= max(SNEAK_MULTIPLIER + attacker.traits.ambush, 1)
    toughness = 10 + armour(defender)
    amount = max((roll * 10 + toughness // 2) // toughness, 1) if roll else 0
    return boosted(amount, defender.traits.frailty)


def is_unaware(defender: Actor, attacker: Actor) -> bool:
    """Whether a blow is an ambush: on a sleeper or, for the skilled, on one not hunting."""
    if defender.kind.boss:  # Or one arrow from the door would be most of the fight.
        return False
    if defender.mind is AiState.ASLEEP:
        return True
    return attacker.traits.ambush > 0 and not defender.ally and defender.mind is not AiState.HUNTING


def effect_damage(roll: int, source: Actor | None, victim: Actor, potency: int = 0) -> int:
    """What an effect's roll comes to. No armour softens it."""
    if source and source is not victim:
        potency += source.traits.potency
    return boosted(boosted(roll, potency), victim.traits.frailty)


def _boosted_dice(dice: Dice, percent: int) -> Dice:
    return Dice(boosted(dice.low, percent), boosted(dice.high, percent)) if percent else dice
