"""Carrying out a command: the same for the hero and for every monster."""

from collections.abc import Iterable

from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command
from roguelike.model.events import Event, Refused
from roguelike.model.world import TICKS_PER_TURN, World

# Importing a module registers its handlers.
from roguelike.rules import (  # noqa: F401
    abilities,
    choices,
    combat,
    inventory,
    movement,
    shoving,
    sight,
    stairs,
    talking,
    throwing,
    trade,
)  # fmt: skip
from roguelike.rules.actions import DONE, HANDLERS, Done, Events, Instead, Outcome, PausingOutcome
from roguelike.rules.beams import cast_beams
from roguelike.rules.triggers import resolve_triggers


def perform(world: World, actor: Actor, command: Command) -> Iterable[Event]:
    """Carry out a command, and pay for it in energy. Returns the events that are worth a pause.

    Most actions are over at once and have nothing to show, so they are spared a generator.
    """
    recovering = actor.robbed_of_turn and not actor.traits.helpless
    outcome = HANDLERS[type(command)](world, actor, command)
    if outcome is DONE and not world.unresolved:
        _pay(actor, DONE.time, recovering)
        if command is not WAIT and world.level.terrain.has_beams:
            cast_beams(world)
        return ()
    return _play_out(world, actor, outcome, recovering)


def _play_out(
    world: World, actor: Actor, begun: Outcome | PausingOutcome, recovering: bool
) -> Events:
    outcome = begun if isinstance(begun, Outcome) else (yield from begun)
    if world.unresolved:
        yield from resolve_triggers(world)
    if world.level.terrain.has_beams:
        cast_beams(world)
    if isinstance(outcome, Instead):
        yield from perform(world, actor, outcome.command)
    elif isinstance(outcome, Done) and outcome.time:
        _pay(actor, outcome.time, recovering)
    elif actor is not world.hero:  # A monster whose command comes to nothing waits instead.
        yield from perform(world, actor, WAIT)
    elif isinstance(outcome, Refused):
        world.emit(outcome)


def _pay(actor: Actor, time: int, recovering: bool) -> None:
    actor.energy -= time * TICKS_PER_TURN
    actor.actions += 1
    if recovering:
        actor.robbed_of_turn = False
