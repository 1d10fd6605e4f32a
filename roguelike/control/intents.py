"""Errands as data, so that one under way is saved with the screen that runs it."""

from typing import TypeAlias

from msgspec import Struct

from roguelike.base.geometry import Cell, Direction
from roguelike.control.disturbance import DisturbanceCheck


class Stop(Struct, frozen=True):
    reason: str


class BaseActivity(Struct, tag=str.lower, kw_only=True):
    check: DisturbanceCheck | None = None  # None until the first step.
    flames: int = 0
    torches: int = 0
    route: list[Cell] = []
    # Cells that were seen to be blocked. Forgetting them once they were out of sight would send
    # the hero to and fro between two such places for ever.
    shunned: list[Cell] = []


class Travel(BaseActivity):
    goal: Cell
    enter: bool = False  # Whether to end by walking into the goal, such as a shop.
    depth: int | None = None  # The goal's, if it may be on another level.


class Explore(BaseActivity):
    fetching: Cell | None = None  # An unvisited pile that the last step was about to reach.
    piles: int = 0  # How many there were when the route was chosen.
    known: int = 0  # How many cells were, when the hero last went back to what was shunned.


class Run(BaseActivity):
    direction: Direction
    trail: list[Cell] = []


class Rest(BaseActivity):
    waited: int = 0


Activity: TypeAlias = Travel | Explore | Run | Rest
