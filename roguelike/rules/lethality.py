"""How few blows could kill: lunges, and all that rides on a blow, counted at their highest."""

from collections.abc import Iterator

from msgspec import structs

from roguelike.content import effects as fx
from roguelike.content.effects import Effect, Effects
from roguelike.content.traits import StatusKind
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.combat import LUNGE_PERCENT
from roguelike.rules.effects.on_places import is_movable
from roguelike.rules.effects.pushing import slam_damage
from roguelike.rules.fire import BURNING_TURNS
from roguelike.rules.statuses import lasting


def blows_to_kill(world: World, attacker: Actor, defender: Actor) -> int | None:
    """The fewest blows that could kill the defender, or None if none could.

    Each is taken to be a lunge if it can be, and its poison or fire to run their course.
    """
    percent = LUNGE_PERCENT if "lunge" in attacker.traits.styles else 100
    high = odds.blow(attacker).high * percent // 100
    riders = list(_riders(attacker.traits.on_hit))
    worn_down = _worn_down(world, defender, riders)
    extra = sum(_most_harm(world, effect, attacker, worn_down) for effect in riders)
    most = odds.wound(high, attacker, worn_down, surprise=False) + extra
    if not most or defender.invulnerable:
        return None
    first = odds.wound(high, attacker, defender) + extra
    return 1 + -(-max(defender.hp - first, 0) // most)


def _riders(effects: Effects) -> Iterator[Effect]:
    """The effects that could reach the victim, whatever they leave to chance or to the place."""
    for effect in effects:
        if not isinstance(effect, fx.Inward | fx.Summon):
            yield effect
            yield from _riders(effect.children)


def _inflicted(world: World, effect: Effect, victim: Actor) -> tuple[StatusKind, int] | None:
    """The status that an effect would give the victim, and for how many turns."""
    if isinstance(effect, fx.Ignite):
        status, turns = world.content.statuses["burning"], BURNING_TURNS
    elif isinstance(effect, fx.Inflict):
        status, turns = world.content.statuses[effect.status.id], effect.turns
    else:
        return None
    return None if status in victim.traits.immune else (status, lasting(victim, status, turns))


def _worn_down(world: World, victim: Actor, riders: list[Effect]) -> Actor:
    """The victim with those of the riders' statuses that make wounds worse."""
    given = filter(None, (_inflicted(world, effect, victim) for effect in riders))
    worse = {status: turns for status, turns in given if status.armour < 0 or status.frailty > 0}
    if not worse:
        return victim
    twin = structs.replace(victim, statuses=victim.statuses | worse)
    twin.refresh()
    return twin


def _most_harm(world: World, effect: Effect, source: Actor, victim: Actor) -> int:
    """The most that one effect could take from the victim, at once or as it lingers."""
    if given := _inflicted(world, effect, victim):
        status, turns = given
        # What it does each turn, and what the victim's own traits add, as with those that melt.
        each_turn = [*status.on_turn, *_while(victim.traits.on_turn, status)]
        lingering = status.damage + _plain_harm(tuple(each_turn), victim)
        return lingering * turns + _plain_harm(status.on_end, victim)
    match effect:
        case fx.Harm() | fx.Drain() | fx.Shock():
            return odds.effect_damage(effect.amount.high, source, victim)
        case fx.Smite():
            roll = odds.blow(source).high * effect.percent // 100
            return odds.wound(roll, source, victim, surprise=False)
        case fx.Kill() if not victim.kind.boss:
            return victim.hp
        case fx.Push() if is_movable(victim):
            return slam_damage(world, victim, effect.distance)
    return 0


def _while(effects: Effects, status: StatusKind) -> list[Effect]:
    return [each for each in effects if isinstance(each, fx.When) and each.status is status]


def _plain_harm(effects: Effects, victim: Actor) -> int:
    harms = (each for each in fx.unfolded(effects) if isinstance(each, fx.Harm))
    return sum(odds.effect_damage(each.amount.high, None, victim) for each in harms)
