"""The small things that an animation is made of. Each adds itself to the frames that it lasts."""

import math

from msgspec import Struct

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell
from roguelike.content.kinds import ActorKind
from roguelike.content.visuals import Visual
from roguelike.model.events import ActorRef, Flew
from roguelike.ui.animation.pauses import is_waited_for
from roguelike.ui.map.moment import Burst, Missile, Moment, Number

HOP, LUNGE = 0.12, 0.42  # Cells.


class Cue(Struct, kw_only=True):
    """Its times are in seconds: from the start of its turn at first, and then by the clock."""

    start: float
    length: float

    @property
    def subject(self) -> object:
        """Unless this is None, the cue takes the place of any other with the same subject."""
        return None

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

    about: tuple[int | None, str]  # An actor, and the sign of the number or else "miss".
    cell: Cell
    text: str
    colour: Colour

    @property
    def subject(self) -> object:
        return self.about

    def show(self, moment: Moment, progress: float) -> None:
        moment.numbers.append(Number(self.about[0], self.cell, self.text, self.colour, progress))


class Effect(Cue):
    """A look plays on some cells."""

    cells: list[Cell]
    look: Visual | None
    colour: Colour
    actor: int | None = None

    def show(self, moment: Moment, progress: float) -> None:
        moment.bursts += [
            Burst(c, self.look, self.colour, progress, self.actor) for c in self.cells
        ]


class Flight(Cue):
    """Something flies through the points where it was seen."""

    points: list[tuple[int, int]]
    flight: Flew

    @property
    def subject(self) -> object:
        return "flight" if is_waited_for(self.flight) else None

    def show(self, moment: Moment, progress: float) -> None:
        index, share = divmod(progress * (len(self.points) - 1), 1)
        (x, y), *ahead = self.points[int(index) :]
        dx, dy = (ahead[0][0] - x, ahead[0][1] - y) if ahead else (0, 0)
        if max(abs(dx), abs(dy)) > 1:  # The hero did not see it in between.
            share = round(share)
        moment.missiles.append(Missile(x + dx * share, y + dy * share, self.flight))


class Entrance(Cue):
    """A boss is announced."""

    kind: ActorKind

    def show(self, moment: Moment, progress: float) -> None:
        moment.entrance = self.kind, progress
