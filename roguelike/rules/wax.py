"""Heat, and the terrain that it softens and melts by stages. docs/dungeon.md has the rule.

Each stage is a kind of terrain and no dice are rolled, so the map shows all that there is to know.
What is molten runs and sets as any terrain `spreads` and fades.
"""

import numpy as np
from numpy.typing import NDArray

from roguelike.base.geometry import Cell, grown
from roguelike.model import events
from roguelike.model.actor import IDLE, Actor
from roguelike.model.terrain import KindMap
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.perception import is_seen


def gives_heat(world: World, actor: Actor) -> bool:
    """Whether an actor warms the cells about it. One on the move does not, so a walk is safe."""
    lingers = actor.stepped_at is None or world.tick - actor.stepped_at > TICKS_PER_TURN
    return lingers and ((actor.traits.hot and actor.mind not in IDLE) or actor.has_flame)


def is_warm(world: World, cell: Cell) -> bool:
    """Whether there is heat on a cell, or beside it."""
    level = world.level
    for near in (cell, *level.grid.neighbours(cell)):
        actor = level.occupants.get(near)
        if level.terrain.at(near).lights_gas or (actor and gives_heat(world, actor)):
            return True
        if level.has_lit_item(near):
            return True
    return False


def warmed_cells(world: World) -> NDArray[np.intp]:
    """The cells that this turn's heat will change.

    Ask before terrain reacts, so that what sets this turn stays hard for one.
    """
    level, terrain = world.level, world.level.terrain
    heat = terrain.where("lights_gas")
    heat.put([each.cell for each in (world.hero, *level.monsters) if gives_heat(world, each)], True)
    heat.put(level.lit_piles(), True)
    return np.flatnonzero(grown(heat) & terrain.where("warms_to") if heat.any() else heat)


def warm_and_cool(world: World, warmed: NDArray[np.intp]) -> None:
    """Move the `warmed` cells on a stage, and all others back one."""
    terrain = world.level.terrain
    cooling = terrain.where("cools_to")
    cooling.put(warmed, False)
    if cooling.any():
        terrain.transform(np.flatnonzero(cooling), "cools_to")
    if len(warmed):
        _tell(world, warmed.tolist())
        terrain.transform(warmed, "warms_to")


def _tell(world: World, warmed: list[Cell]) -> None:
    """Only what would reach the hero is news: the ground underfoot, and walls alongside."""
    terrain, here = world.level.terrain, world.hero.cell
    if here in warmed and (after := terrain.at(here).warms_to):
        world.emit(events.GroundWarmed(here, True, terrain.at(here), after))
    beside = [cell for cell in world.level.grid.neighbours(here) if cell in warmed]
    for kind, cell in {terrain.at(cell): cell for cell in beside}.items():
        if kind.warms_to and not kind.walkable:
            world.emit(events.WallWarmed(cell, is_seen(world, cell), kind, kind.warms_to))


def is_firm(terrain: KindMap, cell: Cell) -> bool:
    """Whether a flame could be kept on a cell with nothing melting under it or onto it."""
    beside = (terrain.at(near) for near in terrain.grid.neighbours(cell))
    return not terrain.at(cell).warms_to and not any(k.warms_to and not k.walkable for k in beside)
