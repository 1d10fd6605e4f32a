"""What is in motion on the map for one frame. The animator says, and either view draws it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.kinds import ActorKind
from roguelike.content.visuals import Visual
from roguelike.model.events import ActorRef, Flew


@dataclass(slots=True)
class Pose:
    """How an actor is shown, apart from where it truly is."""

    dx: float = 0  # In cells.
    dy: float = 0
    hop: float = 0
    flash: float = 0  # From 0 to 1, as is `fade`.
    fade: float = 0


class Burst(NamedTuple):
    """An effect that is playing on a cell."""

    cell: Cell
    look: Visual | None
    colour: Colour
    progress: float  # From 0 to 1.
    actor: int | None = None  # A status's look stays with its bearer.


class Missile(NamedTuple):
    """Something in flight, between cells."""

    x: float
    y: float
    flight: Flew


class Number(NamedTuple):
    """A number that rises from a cell, or the word "miss"."""

    actor: int | None  # It stays with this one, or it might seem to be about whoever comes next.
    cell: Cell
    text: str
    colour: Colour
    progress: float


@dataclass
class Moment:
    """The default is a still picture."""

    clock: float | None = None  # For flames and water, which with None do not move.
    motion: bool = False  # Whether things may bob, rise and scatter.
    poses: dict[int, Pose] = field(default_factory=dict)  # By actor's id.
    facing_right: set[int] = field(default_factory=set)
    dying: list[ActorRef] = field(default_factory=list)  # Gone from the level, and still shown.
    bursts: list[Burst] = field(default_factory=list)
    missiles: list[Missile] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    entrance: tuple[ActorKind, float] | None = None  # A boss, and the progress of its entrance.

    def pose(self, actor_id: int) -> Pose:
        """Return an actor's pose, to be changed."""
        return self.poses.setdefault(actor_id, Pose())
