"""What a walkthrough is given: the levels to be walked, and the choices made on the way."""

from collections import Counter
from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.content.kinds import ItemKind
from roguelike.content.regions import LevelId
from roguelike.model.level import Level
from roguelike.model.wiring import EventLine, Wiring


class Route(NamedTuple):
    """The levels to be walked, where the hero comes in, and with what."""

    levels: dict[LevelId, Level]
    starts: dict[LevelId, list[Cell]]
    kits: dict[LevelId, Counter[ItemKind]]  # Of a hero who starts there.
    has_throwables: bool = False  # Something to throw, as any hero on a real run has.
    is_partial: bool = False  # It is part of a run, which may bring any item or flag.
    fresh_hero: bool = False  # Nothing is carried from one level to another.
    # The levels that are left to the generator, and where each leads.
    generated: dict[LevelId, list[LevelId]] = {}
    prizes: tuple[LevelId, ...] = ()  # Those of them on which the run can be won.
    withheld: tuple[frozenset[LevelId], str, str] | None = None  # An "item" or "flag" passed by.


class PlacedLine(NamedTuple):
    """A line of events, and where it is."""

    level: LevelId
    wiring: Wiring
    at: int  # Its index.

    @property
    def event(self) -> EventLine:
        """The line itself."""
        return self.wiring.lines[self.at]


class Choices(NamedTuple):
    """The locks that have been opened, and the answers that have been given."""

    locks: frozenset[tuple[LevelId, Cell]] = frozenset()
    answers: frozenset[tuple[PlacedLine, int]] = frozenset()
