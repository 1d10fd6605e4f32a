"""The passing of time, for the scheduler and for the forecast of what it will do."""

from collections.abc import Sequence

from roguelike.model.actor import Actor
from roguelike.model.world import TICKS_PER_TURN


def pass_ticks(actors: Sequence[Actor], tick: int) -> int:
    """Grant energy until somebody is ready, or the turn ends, and return the new tick."""
    ticks = TICKS_PER_TURN - tick % TICKS_PER_TURN
    for actor in actors:
        if actor.energy + actor.speed * ticks > 0:
            ticks = min(-(actor.energy // actor.speed), ticks)
    for actor in actors:
        actor.energy += actor.speed * ticks
    return tick + ticks
