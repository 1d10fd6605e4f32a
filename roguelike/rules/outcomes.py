"""How an action answers."""

from collections.abc import Generator
from typing import Any, TypeAlias

from msgspec import Struct

from roguelike.model.commands import Command
from roguelike.model.events import Event
from roguelike.model.world import Cue


class Done(Struct, frozen=True):
    time: int = 100  # As a percentage of one turn at normal speed.


class Refused(Struct, frozen=True):
    """Nothing happened, and no time passed."""

    reason: str
    cue: Cue = "refused"


class Instead(Struct, frozen=True):
    command: Command


Outcome: TypeAlias = Done | Refused | Instead
Events: TypeAlias = Generator[Event, Any, None]
Action: TypeAlias = Generator[Event, Any, Outcome]  # An action that spans several yields.

DONE = Done()
FREE = Done(0)
NOT_CARRIED = Refused("You are not carrying that.")
PACK_FULL = Refused("Your pack is full.")
