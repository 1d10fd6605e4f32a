"""The levels that the hero has been on, as they are remembered."""

from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted, sentence, so_many
from roguelike.content.kinds import Drawn
from roguelike.content.terrain import TerrainKind
from roguelike.model.level import Level
from roguelike.model.world import World


class Landmark(NamedTuple):
    cell: Cell
    kind: Drawn | TerrainKind


def visited(world: World) -> list[Level]:
    """From the top down."""
    return sorted([world.level, *world.left_levels.values()], key=lambda level: level.depth)


def landmarks(world: World, level: Level) -> list[Landmark]:
    """Stairs, then shops, then locks, then items."""
    found = [
        Landmark(cell, level.memory.at(cell))
        for key in ("stairs", "sells", "key")
        for cell in level.grid.cells_where(level.known & level.memory.where(key))
    ]
    items = sorted(level.remembered_items.items())
    return found + [Landmark(cell, world.apparent_kind(kind)) for cell, kind in items]


def level_summary(world: World, level: Level) -> str:
    """'Stairs up, stairs down, a smithy, 3 items.'"""
    places = [kind for _, kind in landmarks(world, level) if isinstance(kind, TerrainKind)]
    parts = [
        kind.name if kind.stairs else counted(places.count(kind), kind.name)
        for kind in dict.fromkeys(places)
    ]
    if level.remembered_items:
        parts.append(so_many(len(level.remembered_items), "item"))
    if not any(kind.stairs > 0 for kind in places):
        parts.append("no way down found")
    return sentence(parts)
