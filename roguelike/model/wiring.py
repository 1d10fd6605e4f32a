"""A map's channels and events, as data. docs/events.md has the language."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from roguelike.base.geometry import Box, Cell, Grid
from roguelike.base.rng import Natural
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.model.actor import PEACEFUL, WANDERING, Actor
from roguelike.model.item import Item

Point: TypeAlias = tuple[int, int]  # An `X,Y` of the map's file, however the map has been turned.
Key: TypeAlias = tuple[str, str | int | Point | None]  # A trigger's verb, and what it waits for.
SMALL_AREA = 100  # Cells. A larger area is listed by its rows.


class Clause(Struct, frozen=True, omit_defaults=True):
    """A trigger, a condition or an action: a verb, and whichever arguments that verb takes."""

    verb: str
    who: str = ""  # A glyph, an `as=` label or a monster's id.
    name: str = ""  # A flag, a channel, an id or a keyword.
    text: str = ""
    others: tuple[str, ...] = ()  # Texts that take turns with it.
    typed: str = ""  # The text's wording for text mode, if that differs.
    number: Natural = 0
    point: Point | None = None
    corner: Point | None = None  # With `point`, the bottom right of an area.
    item: Item | None = None
    actor: Actor | None = None  # A pattern for `spawn` to copy. It is on no level.
    terrain: TerrainKind | None = None
    status: StatusKind | None = None
    negated: bool = False

    def covers(self, point: Point) -> bool:
        """Whether a point is its own, or in its area."""
        if self.point is None:
            return False
        (left, top), (right, bottom) = self.point, self.corner or self.point
        return left <= point[0] <= right and top <= point[1] <= bottom


class EventLine(Struct, frozen=True, omit_defaults=True):
    """One line of `-- events --`, with any answers under it. An answer is such a line too."""

    number: int  # In its file.
    trigger: Clause
    conditions: tuple[Clause, ...] = ()
    actions: tuple[Clause, ...] = ()
    repeats: bool = False
    answers: tuple["EventLine", ...] = ()

    @property
    def question(self) -> Clause | None:
        """Its `ask`, if it has one."""
        return next((action for action in self.actions if action.verb == "ask"), None)

    @property
    def clauses(self) -> list[tuple[int, Clause]]:
        """All its clauses and those of its answers, each with the number of its line."""
        lines = (self, *self.answers)
        return [(e.number, c) for e in lines for c in (e.trigger, *e.conditions, *e.actions)]


class Frame(NamedTuple):
    """Where a map lies on a level, and which way round."""

    origin: Cell  # Of its 0,0.
    across: int  # What one more X, or one more Y, adds to a cell.
    down: int
    width: int
    height: int

    def cell(self, point: Point) -> Cell:
        """The level's cell for a point of the file."""
        return self.origin + point[0] * self.across + point[1] * self.down

    def point(self, grid: Grid, cell: Cell) -> Point:
        """The file's point for a cell of the level. It may be off the map."""
        dx, dy = grid.delta(self.origin, cell)
        if abs(self.across) == 1:
            return dx * self.across, dy * self.down // grid.width
        return dy * self.across // grid.width, dx * self.down

    def box(self, grid: Grid, area: Clause) -> Box:
        """The level's cells for a clause's point or area."""
        first = area.point or (0, 0)
        (x1, y1), (x2, y2) = (grid.xy(self.cell(each)) for each in (first, area.corner or first))
        return slice(min(y1, y2), max(y1, y2) + 1), slice(min(x1, x2), max(x1, x2) + 1)

    def contains(self, grid: Grid, cell: Cell) -> bool:
        """Whether a cell of the level is in the map's rectangle."""
        x, y = self.point(grid, cell)
        return 0 <= x < self.width and 0 <= y < self.height


class Wiring(Struct, eq=False, dict=True):
    """The channels and events of one map on a level: the level's own, or a vault's.

    Each has its own, so two copies of a vault never hear each other.
    """

    source: str  # The file's name, for naming a line.
    frame: Frame
    lines: tuple[EventLine, ...] = ()
    is_vault: bool = False
    channels: dict[Cell, str] = {}
    roles: dict[int, tuple[str, str]] = {}  # By id, each living actor's label and kind.
    names: dict[str, str] = {}  # What to call each label and kind, even once it is dead.
    fired: dict[int, bool] = {}  # The indexes of the `on` lines that have had their one time.
    deferred: list[Clause] = []  # Actions on this level that wait for the hero to come back.
    present: bool = False  # Whether `start` has been raised for this visit.
    turns: Natural = 0  # That the hero has spent on the level.
    in_view: list[int] = []  # The ids of those whom the hero saw at the last look.
    alarms: list[tuple[Natural, str]] = []  # Channels to signal, each once `turns` is so many.
    ready_at: int = -1  # The hero's count of actions when `ready` was last raised.

    @property
    def clauses(self) -> list[Clause]:
        """Every clause of every line."""
        return [clause for line in self.lines for _, clause in line.clauses]

    def cast(self, actor: Actor, label: str) -> None:
        """Make an actor one of the map's own. One that may be talked to does not start a fight."""
        role = self.roles[actor.id] = (label, actor.kind.id)
        self.names |= dict.fromkeys(role, actor.label)
        talks = any(("talk", name) in self.listeners for name in role)
        if talks and actor.mind is WANDERING and not actor.ally:
            actor.mind = PEACEFUL

    @cached_property
    def listeners(self) -> dict[Key, list[int]]:
        """The indexes of the lines that wait for each thing, so that no turn looks at them all."""
        found: dict[Key, list[int]] = defaultdict(list)
        for index, line in enumerate(self.lines):
            trigger = line.trigger
            if trigger.point and trigger.corner:
                for key in _keys_of_area(trigger.point, trigger.corner):
                    found[key].append(index)
            else:
                subject = trigger.point or trigger.who or trigger.name or trigger.number or None
                found[trigger.verb, subject].append(index)
        return dict(found)

    @cached_property
    def cells_on(self) -> dict[str, list[Cell]]:
        """The cells on each channel."""
        found: dict[str, list[Cell]] = defaultdict(list)
        for cell, channel in self.channels.items():
            found[channel].append(cell)
        return dict(found)

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The triggers that any line has."""
        return frozenset(line.trigger.verb for line in self.lines)

    @cached_property
    def timers(self) -> dict[int, list[int]]:
        """The indexes of the `turn` lines, by the turn on which each is next due."""
        found: dict[int, list[int]] = defaultdict(list)
        for index, line in enumerate(self.lines):
            if line.trigger.verb == "turn":
                period = line.trigger.number or 1
                found[(self.turns // period + 1) * period if line.repeats else period].append(index)
        return found


def _keys_of_area(first: Point, last: Point) -> list[Key]:
    xs, ys = range(first[0], last[0] + 1), range(first[1], last[1] + 1)
    if len(xs) * len(ys) > SMALL_AREA:
        return [("enter_row", y) for y in ys]
    return [("enter", (x, y)) for y in ys for x in xs]


class Quest(Struct):
    """What the journal holds under one title."""

    notes: list[str] = []
    finished: bool = False


class OpenQuestion(Struct, frozen=True):
    """A question that has been asked, and must be answered before the hero does anything else."""

    level: str  # The id of the level whose map asked it.
    wiring: Natural  # Indexes, into that level's wirings and then that one's lines.
    line: Natural
    speaker: str = ""
