"""What a command's handler is, and how it answers."""

from collections.abc import Callable, Generator
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from roguelike.model.actor import Actor
from roguelike.model.commands import Command
from roguelike.model.events import Event, Refused
from roguelike.model.world import World


class Done(Struct, frozen=True):
    """It happened, and took this much `time`, as a percentage of one turn at normal speed."""

    time: int = 100


class Instead(Struct, frozen=True):
    """It turns out to be another command, as a step into a monster is a strike."""

    command: Command


Outcome: TypeAlias = Done | Refused | Instead
Events: TypeAlias = Generator[Event, Any, None]
PausingOutcome: TypeAlias = Generator[Event, Any, Outcome]  # It yields pauses, then returns.
Handler: TypeAlias = Callable[[World, Actor, Any], Outcome | PausingOutcome]
H = TypeVar("H", bound=Handler)

DONE = Done()
FREE = Done(0)
HANDLERS: dict[type[Command], Handler] = {}


def handles(command: type[Command]) -> Callable[[H], H]:
    """Mark a function as the one that carries out this type of command."""

    def register(handler: H) -> H:
        HANDLERS[command] = handler
        return handler

    return register
