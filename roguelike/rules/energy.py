"""When an actor will next act, and the energy that times a newcomer by the hero."""

from roguelike.model.actor import Actor
from roguelike.model.world import TICKS_PER_TURN


def ticks_to_wait(actor: Actor, time: int = 0) -> int:
    """The ticks until an actor is ready to act, if it first spends so much time."""
    return max(-((actor.energy - time * TICKS_PER_TURN) // actor.speed), 0)


def energy_to_match(hero: Actor, monster: Actor) -> int:
    """The energy that has a monster ready just as the hero is, so neither gets a free blow."""
    return -ticks_to_wait(hero) * monster.speed


def energy_to_follow(hero: Actor, monster: Actor, unpaid: int = 0) -> int:
    """The same, but never ready at once, so that no blow lands before it can be seen coming.

    `unpaid` is the time of an action that the hero is in the middle of.
    """
    return -max(ticks_to_wait(hero, unpaid), 1) * monster.speed
