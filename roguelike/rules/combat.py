"""Blows, and the numbers behind them."""

from roguelike.base.grammar import counted
from roguelike.base.rng import Dice
from roguelike.model.actor import Actor, Mind
from roguelike.model.commands import Strike
from roguelike.model.events import Struck
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import effects
from roguelike.rules.awareness import alert, make_noise
from roguelike.rules.health import hurt
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import Action, Done, Refused

SNEAK_MULTIPLIER = 3
FIGHT_LOUDNESS = 5
ACCURACY_PER_BONUS = 3


def hit_chance(attacker: Actor, defender: Actor) -> int:
    accuracy = attacker.kind.accuracy
    if weapon := attacker.wearing("weapon"):
        accuracy += weapon.kind.accuracy + ACCURACY_PER_BONUS * weapon.bonus
    return dodged(accuracy, defender)


def dodged(accuracy: int, defender: Actor) -> int:
    """The chance to hit that is left once the defender has tried to get out of the way."""
    if defender.mind is Mind.ASLEEP:
        return 100
    worn = defender.wearing("armour")
    return min(max(accuracy - defender.kind.dodge - (worn.kind.dodge if worn else 0), 10), 100)


def blow(attacker: Actor) -> Dice:
    weapon = attacker.wearing("weapon")
    return weapon_damage(weapon) if weapon else attacker.kind.damage


def weapon_damage(weapon: Item) -> Dice:
    # The bonus scales with the weapon's time, so it is worth as much on a maul as on a dagger.
    return weapon.kind.damage.plus((weapon.bonus * weapon.kind.time + 50) // 100)


def blow_time(attacker: Actor) -> int:
    weapon = attacker.wearing("weapon")
    return weapon.kind.time if weapon else attacker.kind.time


def armour(defender: Actor) -> int:
    worn = defender.wearing("armour")
    return defender.kind.armour + (worn.kind.armour + worn.bonus if worn else 0)


def wound(roll: int, defender: Actor) -> int:
    """What is left of a roll after armour: each point adds a tenth to the blows it takes."""
    if defender.mind is Mind.ASLEEP:
        roll *= SNEAK_MULTIPLIER
    toughness = 10 + armour(defender)
    return max((roll * 10 + toughness // 2) // toughness, 1) if roll else 0


def blows_to_kill(attacker: Actor, defender: Actor) -> int | None:
    """At best. None if the attacker cannot."""
    most = wound(blow(attacker).high, defender)
    if not most or defender.invulnerable:
        return None
    if defender.mind is Mind.ASLEEP:  # Only the first blow is a surprise.
        rest = max(defender.hp - most, 0)
        return 1 + -(-rest * SNEAK_MULTIPLIER // most)
    return -(-defender.hp // most)


def strike(world: World, actor: Actor, command: Strike) -> Action:
    defender = world.level.occupants.get(command.cell)
    if defender is None or world.level.grid.distance(actor.cell, command.cell) != 1:
        return Refused("There is nothing there to strike.")
    if world.rng.chance(hit_chance(actor, defender)):
        amount = wound(blow(actor).roll(world.rng), defender)
        verb = "ambush" if defender.mind is Mind.ASLEEP else actor.kind.verb
        narrate(world, actor, verb, "plain" if actor is world.hero else "good", defender, amount)
        yield Struck(defender.cell)
        hurt(world, defender, amount, counted(1, actor.kind.name))
        if actor.kind.on_hit:
            yield from effects.apply(world, actor.kind.on_hit, actor, command.cell)
    else:
        narrate(world, actor, "miss", target=defender)
        alert(world, defender)
    if actor is world.hero and defender.alive:  # A clean kill is a quiet one.
        make_noise(world, command.cell, FIGHT_LOUDNESS)
    return Done(blow_time(actor))
