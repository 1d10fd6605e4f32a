"""What an actor may try to do. The hero's commands are also what a recording stores."""

from typing import Literal, TypeAlias

from msgspec import Struct

from roguelike.base.geometry import DIRECTIONS, Cell, Direction, Grid
from roguelike.model.item import Item

Service: TypeAlias = Literal["identify", "unbind", "recharge"]


class BaseCommand(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Wait(BaseCommand, frozen=True):
    pass


class Step(BaseCommand, frozen=True):
    """Walk, or attack, open or visit whatever is in the way."""

    direction: Direction


class Strike(BaseCommand, frozen=True):
    cell: Cell


class Shove(BaseCommand, frozen=True):
    """Push back a foe alongside, or roll a barrel."""

    direction: Direction


class Close(BaseCommand, frozen=True):
    """Shut the open doors alongside."""


class Climb(BaseCommand, frozen=True):
    way: int  # -1 is up and 1 is down.


class Get(BaseCommand, frozen=True):
    pass


class Drop(BaseCommand, frozen=True):
    letter: str


class Use(BaseCommand, frozen=True):
    letter: str
    target: Cell | None = None


class Throw(BaseCommand, frozen=True):
    letter: str
    target: Cell


class Invoke(BaseCommand, frozen=True):
    ability: str
    target: Cell | None = None


class Unleash(BaseCommand, frozen=True):
    """Let a wind-up land."""


class Choose(BaseCommand, frozen=True):
    """Answer the choice that is waiting."""

    option: str


class Respond(BaseCommand, frozen=True):
    """Answer the question that is waiting."""

    number: int  # Among the answers on offer, from 1.


class Buy(BaseCommand, frozen=True):
    shop: Cell
    index: int


class Sell(BaseCommand, frozen=True):
    shop: Cell
    letter: str


class Hire(BaseCommand, frozen=True):
    """Pay a shop to do something to an item."""

    shop: Cell
    service: Service
    letter: str


class Reforge(BaseCommand, frozen=True):
    """Pay a smith to move enchantment from one item to another."""

    shop: Cell
    source: str
    target: str


class Restart(BaseCommand, frozen=True):
    """Begin the level again, in an adventure that allows it."""


class Skip(BaseCommand, frozen=True):
    """Go on to the next level, in an adventure that allows it."""


class Give(BaseCommand, frozen=True):
    """Scenario set-up. It is a command so that saving and replaying need no special case."""

    item: Item


class Reveal(BaseCommand, frozen=True):
    """Scenario set-up: make the terrain known."""


Command: TypeAlias = (
    Wait | Step | Strike | Close | Climb | Get | Drop | Use | Throw | Invoke | Unleash | Choose
    | Buy | Sell | Hire | Shove | Respond | Restart | Skip | Give | Reveal
    | Reforge
)  # fmt: skip

WAIT = Wait()
UNLEASH = Unleash()
STEPS = {direction: Step(direction) for direction in DIRECTIONS}


def step_between(grid: Grid, start: Cell, end: Cell) -> Step:
    """The step from a cell to its neighbour."""
    return STEPS[grid.direction(start, end)]
