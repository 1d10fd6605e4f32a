"""Carrying out a command: the same for the hero and for every monster."""

from collections.abc import Callable, Iterable
from typing import Any

from roguelike.model import commands
from roguelike.model.actor import Actor
from roguelike.model.commands import Command
from roguelike.model.events import Event
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import (
    abilities,
    choices,
    combat,
    inventory,
    movement,
    sight,
    throwing,
    trade,
    triggers,
)
from roguelike.rules.outcomes import DONE, FREE, Action, Done, Events, Instead, Outcome, Refused


def _reveal(world: World, actor: Actor, command: commands.Reveal) -> Outcome:
    sight.reveal(world.level)
    return FREE


# An action answers at once with an Outcome, or is a generator that yields events and returns one.
ACTIONS: dict[type, Callable[[World, Actor, Any], Any]] = {
    commands.Wait: movement.wait,
    commands.Step: movement.step,
    commands.Close: movement.close,
    commands.Climb: movement.climb,
    commands.Strike: combat.strike,
    commands.Get: inventory.get,
    commands.Drop: inventory.drop,
    commands.Use: inventory.use,
    commands.Invoke: abilities.invoke,
    commands.Unleash: abilities.unleash,
    commands.Choose: choices.choose,
    commands.Give: inventory.give,
    commands.Throw: throwing.throw,
    commands.Buy: trade.buy,
    commands.Sell: trade.sell,
    commands.Hire: trade.hire,
    commands.Reveal: _reveal,
}


def perform(world: World, actor: Actor, command: Command) -> Iterable[Event]:
    """Act, and pay for it in energy. A monster whose command comes to nothing waits instead.

    Most actions are over at once and have nothing to show, and are spared a generator.
    """
    freed = actor.robbed_of_turn and not actor.traits.helpless
    outcome = ACTIONS[type(command)](world, actor, command)
    if outcome is DONE and not (world.triggers or world.sparks):
        _pay(actor, DONE.time, freed)
        return ()
    return _play_out(world, actor, outcome, freed)


def _play_out(world: World, actor: Actor, begun: Outcome | Action, freed: bool) -> Events:
    outcome = begun if isinstance(begun, Outcome) else (yield from begun)
    if world.triggers or world.sparks:
        yield from triggers.settle(world)
    if isinstance(outcome, Instead):
        yield from perform(world, actor, outcome.command)
    elif isinstance(outcome, Done) and outcome.time:
        _pay(actor, outcome.time, freed)
    elif actor is not world.hero:
        yield from perform(world, actor, commands.WAIT)
    elif isinstance(outcome, Refused):
        world.say(outcome.reason, "notice", outcome.cue)


def _pay(actor: Actor, time: int, freed: bool) -> None:
    actor.energy -= time * TICKS_PER_TURN
    actor.actions += 1
    if freed:
        actor.robbed_of_turn = False
