"""The small things that an animation is made of. Each adds itself to the frames that it lasts."""

import math

from msgspec import Struct

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.kinds import ActorKind
from roguelike.content.visuals import Visual
from roguelike.model.events import ActorRef, Flew
from roguelike.ui.map.moment import Burst, Missile, Moment, Number

HOP, LUNGE = 0.12, 0.42  # Cells.


class Cue(Struct, kw_only=True):
    """Its times are in seconds: from the start of its turn at first, and then by the clock."""

    start: float
    length: float

    def show(self, moment: Moment, progress: float) -> None:
        """Add to a frame, at some progress from 0 to 1."""
        raise NotImplementedError

    def wait(self, moment: Moment) -> None:
        """Add to a frame before it starts. The game is ahead, and this hides how far."""


def eased(progress: float) -> float:
    """Return a progress that starts briskly and settles."""
    return progress * (1.5 - 0.5 * progress * progress)


class Slide(Cue):
    """An actor comes from so far off. Slides add up, so that a held key makes one smooth walk."""

    actor: int
    dx: int
    dy: int

    def show(self, moment: Moment, progress: float) -> None:
        pose, left = moment.pose(self.actor), 1 - eased(progress)
        pose.dx += self.dx * left
        pose.dy += self.dy * left
        pose.hop = HOP * math.sin(math.pi * progress)

    def wait(self, moment: Moment) -> None:
        self.show(moment, 0)


class Lunge(Cue):
    """An actor leans one way and comes back: to strike, or to dodge."""

    actor: int
    dx: float
    dy: float

    def show(self, moment: Moment, progress: float) -> None:
        pose, reach = moment.pose(self.actor), LUNGE * math.sin(math.pi * progress)
        pose.dx += self.dx * reach
        pose.dy += self.dy * reach


class Flash(Cue):
    """An actor is hurt."""

    actor: int

    def show(self, moment: Moment, progress: float) -> None:
        moment.pose(self.actor).flash = 1 - progress**2


class Death(Cue):
    """An actor fades away."""

    actor: ActorRef

    def show(self, moment: Moment, progress: float) -> None:
        moment.dying.append(self.actor)
        moment.pose(self.actor.id).fade = progress**2

    def wait(self, moment: Moment) -> None:
        self.show(moment, 0)


class Rise(Cue):
    """A number rises from a cell."""

    cell: Cell
    text: str
    colour: Colour

    def show(self, moment: Moment, progress: float) -> None:
        slot = sum(number.cell == self.cell for number in moment.numbers)
        moment.numbers.append(Number(self.cell, self.text, self.colour, progress, slot))


class Effect(Cue):
    """A look plays on some cells."""

    cells: list[Cell]
    look: Visual | None
    colour: Colour

    def show(self, moment: Moment, progress: float) -> None:
        moment.bursts += [Burst(cell, self.look, self.colour, progress) for cell in self.cells]


class Flight(Cue):
    """Something flies through the points where it was seen."""

    points: list[tuple[int, int]]
    flight: Flew

    def show(self, moment: Moment, progress: float) -> None:
        moment.missiles.append(Missile(*self.points[int(progress * len(self.points))], self.flight))


class Entrance(Cue):
    """A boss is announced."""

    kind: ActorKind

    def show(self, moment: Moment, progress: float) -> None:
        moment.entrance = self.kind, progress
