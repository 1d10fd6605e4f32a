"""Leaving a level: by the stairs, or in an adventure by restarting or skipping it."""

from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Climb, Restart, Skip
from roguelike.model.events import Refused
from roguelike.model.world import World
from roguelike.rules import patience
from roguelike.rules.actions import DONE, FREE, Outcome, handles
from roguelike.rules.perception import ref


@handles(Climb)
def climb(world: World, actor: Actor, command: Climb) -> Outcome:
    """Take the stairs underfoot. The scheduler changes the level afterwards."""
    level = world.level
    if not command.way or level.terrain.at(actor.cell).stairs != command.way:
        return Refused("no_stairs_down" if command.way > 0 else "no_stairs_up")
    if (destination := level.exit_at(actor.cell)) is None:
        return Refused("dead_end")
    if actor.ember and command.way > 0:
        return Refused("no_way_back")
    if actor.ember and level.depth and not level.place.climb:
        destination = world.content.climb_of(level.place.region)
    if command.way > 0 and level.guarded:
        return Refused("stairs_sealed")
    if actor.traits.holds:
        world.emit(events.Struggled(ref(world, actor)))
        return DONE
    if patience.on_heels(world):
        return Refused("hard_pressed")
    world.destination = destination
    return DONE


@handles(Restart)
def restart(world: World, actor: Actor, command: Restart) -> Outcome:
    """Give up this try at the level. As with stairs, the scheduler does the rest."""
    if not world.attempt:
        return Refused("no_restart")
    world.attempt.given_up, world.destination = True, world.level.id
    return FREE


def can_skip(world: World) -> bool:
    """Whether the adventure lets the player pass over this level, and has one to follow it."""
    return bool(world.adventure and world.adventure.rules.skip and world.level.place.down)


@handles(Skip)
def skip(world: World, actor: Actor, command: Skip) -> Outcome:
    """Go where the plain stairs down lead, from anywhere on the level."""
    if not can_skip(world):
        return Refused("no_skip")
    world.destination = world.level.place.down
    world.questions.clear()
    return FREE
