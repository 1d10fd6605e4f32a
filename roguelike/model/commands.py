"""What an actor may try to do. The hero's commands are also what a recording stores."""

from typing import TypeAlias

from msgspec import Struct

from roguelike.base.geometry import DIRECTIONS, Cell, Direction
from roguelike.model.item import Item


class BaseCommand(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Wait(BaseCommand, frozen=True):
    pass


class Step(BaseCommand, frozen=True):
    """Walk, or attack, open or visit whatever is in the way."""

    direction: Direction


class Strike(BaseCommand, frozen=True):
    cell: Cell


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
    """Use an inborn ability."""

    target: Cell


class Buy(BaseCommand, frozen=True):
    shop: Cell
    index: int


class Sell(BaseCommand, frozen=True):
    shop: Cell
    letter: str


class Give(BaseCommand, frozen=True):
    """Scenario set-up. It is a command so that saving and replaying need no special case."""

    item: Item


class Reveal(BaseCommand, frozen=True):
    """Scenario set-up: make the terrain known."""


Command: TypeAlias = (
    Wait | Step | Strike | Close | Climb | Get | Drop | Use | Throw | Invoke | Buy | Sell | Give
    | Reveal
)  # fmt: skip

WAIT = Wait()
STEPS = {direction: Step(direction) for direction in DIRECTIONS}
