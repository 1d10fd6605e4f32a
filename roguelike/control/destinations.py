"""The places that the hero remembers, on every level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted
from roguelike.content.kinds import Drawn
from roguelike.control.intents import Travel
from roguelike.describe.light import is_spent_lamp, place_name
from roguelike.model.level import Level
from roguelike.model.world import World

PLACES = ("sells", "stairs", "lights_to", "snuffs_to")


class Destination(NamedTuple):
    name: str
    kind: Drawn  # As it appears.
    level: Level
    cell: Cell
    shop: bool = False

    @property
    def place(self) -> str:
        """'depth 3', or 'town'."""
        if not self.level.depth:
            return "town"
        numbered = self.level.is_numbered and not self.level.place.side
        return f"depth {self.level.depth}" if numbered else self.level.title

    def activity(self) -> Travel:
        """The journey there."""
        return journey(self.level, self.cell)


def journey(level: Level, cell: Cell) -> Travel:
    """The journey to a cell of any level, and into the shop, cold lamp or hearth that is there."""
    ground = level.memory.at(cell)
    return Travel(cell, enter=bool(ground.sells or ground.lights_to), level=level.id)


def destinations(world: World, search: str = "") -> list[Destination]:
    """The remembered places whose name or level has each word of `search`, nearest first."""
    level, here, words = world.level, world.hero.cell, search.lower().split()

    def remoteness(goal: Destination) -> tuple[int, int, int]:
        gap = level.grid.distance(here, goal.cell) if goal.level is level else 0
        return abs(goal.level.depth - level.depth), -goal.level.depth, gap

    def matches(goal: Destination) -> bool:
        text = f"{goal.name} {goal.place} {'shop' if goal.shop else ''}".lower()
        return all(word in text for word in words)

    others = [] if world.hero.ember else list(world.left_levels.values())  # There is no going back.
    others = [each for each in others if not each.place.side]  # Their doors have shut.
    found = (goal for each in (level, *others) for goal in _on(world, each))
    return sorted(filter(matches, found), key=remoteness)


def _on(world: World, level: Level) -> Iterator[Destination]:
    memory = level.memory
    landmarks = level.known & np.logical_or.reduce([memory.where(key) for key in PLACES])
    for cell in level.grid.cells_where(landmarks):
        if not is_spent_lamp(level, cell):
            ground = memory.at(cell)
            yield Destination(place_name(level, cell), ground, level, cell, bool(ground.sells))
    for cell, remembered in sorted(level.remembered_items.items()):
        kind = world.apparent_kind(remembered)
        name = kind.name if kind.money or kind.wins else counted(1, kind.name)
        yield Destination(name, kind, level, cell)
