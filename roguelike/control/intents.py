"""What a player can mean to do, and how the controller can answer.

A plain `Command` is an intent too, and is played with no questions asked. The rest are worked out
from what the hero knows. All are data, so that one which is under way is saved.
"""

from typing import ClassVar, Literal, NamedTuple, TypeAlias

from msgspec import Struct, field

from roguelike.base.geometry import Cell, Direction
from roguelike.content.regions import LevelId
from roguelike.model.actor import Actor
from roguelike.model.commands import Command, Drop, Get, Invoke, Shove, Throw, Use
from roguelike.model.events import Event
from roguelike.model.item import Item


class Move(Struct):
    """Take a step, asking first if it could be deadly, and pick up any supplies there."""

    direction: Direction


class PassTurn(Struct):
    """Wait, after a warning if that could be deadly. A `hasty` player cannot have read it."""

    hasty: bool = False


class Fight(Struct):
    """Strike the target or the most pressing foe, or step towards it."""

    target: Actor | None = None


class TakeAim(Struct):
    """Throw, zap, invoke or shove, asking first if that would hurt a friend."""

    command: Throw | Use | Invoke | Shove


class HandleItem(Struct):
    """Pick up, drop or use something, after a warning if wax would melt on the hero meanwhile."""

    command: Get | Drop | Use


class AimAgain(Struct):
    """Repeat the last throw, zap or aimed ability."""


class TakeStairs(Struct):
    """Climb the stairs underfoot, or walk to the nearest. Down is 1, and up is -1."""

    way: int


class TendFlame(Struct):
    """Douse the flame, or light one."""


class DisturbanceCheck(Struct):
    """How things stood at the hero's last prompt, to tell what has since changed for the worse."""

    cell: Cell
    level: LevelId
    hp: int
    peril: str
    bad_statuses: list[str] = field(default_factory=list, name="ills")
    seen: list[int] = []  # Every foe since it began, so that a sleeper is news only once.
    coming: list[int] = []  # The ids of those that could get to the hero.
    beside: list[int] = []
    status_damage: int = field(default=0, name="toll")  # The most that one wait could cost.


class BaseActivity(Struct, tag=str.lower, kw_only=True, repr_omit_defaults=True):
    """Something that takes many commands, and stops when the hero is disturbed."""

    verb: ClassVar[str]
    check: DisturbanceCheck | None = None  # None until the first step.
    flames: int = 0
    lit_at: int | None = None  # The hero's count of actions, when it last lit a torch.
    pressed: bool | None = None  # Whether the Gloom was nearly full and rising, at the last step.
    route: list[Cell] = []
    # Cells that were seen to be blocked. Forgetting them once they were out of sight would send
    # the hero to and fro between two such places for ever.
    shunned: list[Cell] = []


class Travel(BaseActivity):
    """Walk to a cell."""

    verb = "travel"
    goal: Cell
    enter: bool = False  # Whether to end by walking into the goal, such as a shop.
    visited: bool = False  # Whether it has done so.
    level: LevelId | None = None  # The goal's, if it may be on another.


class Explore(BaseActivity):
    """Walk to whatever is nearest of the unknown and the unvisited."""

    verb = "explore"
    fetching: Cell | None = None  # An unvisited pile that the last step was about to reach.
    piles: int = 0  # How many there were when the route was chosen.
    known: int = 0  # How many cells were, when the hero last went back to what was shunned.
    left: list[Cell] = []  # Supplies that were passed up for want of room.


class RunAhead(BaseActivity, tag="run"):
    """Cross a room, or follow a passage."""

    verb = "run"
    direction: Direction
    trail: list[Cell] = []


class Rest(BaseActivity):
    """Wait until healed."""

    verb = "rest"
    doused: bool = False  # Whether it has put the hero's flame out, to save fuel.
    waited: int = 0


Activity: TypeAlias = Travel | Explore | RunAhead | Rest
Intent: TypeAlias = (
    Command | Activity | Move | PassTurn | Fight | TakeAim | AimAgain | TakeStairs | TendFlame
    | HandleItem
)  # fmt: skip


class Stop(Struct, frozen=True):
    """Nothing more will be done, for this reason."""

    reason: str
    sighted: Actor | Item | None = None  # What the reason says has just been seen, if that is all.


class Question(Struct, frozen=True):
    """The command looks rash. If the player says yes, it is the next intent."""

    text: str
    about: str
    command: Command


class Interaction(Struct, frozen=True):
    """Something that the front end should open, and that is answered with commands."""

    what: Literal["shop", "choice", "question"]
    cell: Cell = 0


Reply: TypeAlias = Stop | Question | Interaction


class Answer(NamedTuple):
    """What the hero perceived while an intent was carried out, and how it ended."""

    events: list[Event]
    reply: Reply | None
