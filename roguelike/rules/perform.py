"""Carrying out a command: the same for the hero and for every monster."""

from collections.abc import Callable, Generator
from types import GeneratorType
from typing import Any

from roguelike.model import commands
from roguelike.model.actor import Actor
from roguelike.model.commands import Command
from roguelike.model.events import Event
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import (
    abilities,
    aftermath,
    choices,
    combat,
    inventory,
    movement,
    sight,
    throwing,
    trade,
)
from roguelike.rules.outcomes import FREE, Done, Instead, Outcome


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


def perform(world: World, actor: Actor, command: Command) -> Generator[Event, Any, bool]:
    """Act, and pay for it in energy. Returns whether any time was spent."""
    able = actor.robbed_of_turn and not actor.traits.helpless
    outcome = ACTIONS[type(command)](world, actor, command)
    if type(outcome) is GeneratorType:
        outcome = yield from outcome
    if world.triggers or world.sparks:
        yield from aftermath.settle(world)
    if type(outcome) is Done:
        if not outcome.time:
            return False
        actor.energy -= outcome.time * TICKS_PER_TURN
        actor.actions += 1
        if able:
            actor.robbed_of_turn = False
        return True
    if type(outcome) is Instead:
        return (yield from perform(world, actor, outcome.command))
    if actor is world.hero:
        world.say(outcome.reason, "notice", "refused")
    return False
