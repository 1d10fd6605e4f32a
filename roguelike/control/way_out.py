"""The way out of gas, flames or molten wax, for a hero who is in the middle of it."""

from typing import NamedTuple

from roguelike.base.geometry import COMPASS, Cell, Direction
from roguelike.base.grammar import so_many
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.control.draughts import blown_harm
from roguelike.control.immunity import is_harmless
from roguelike.control.pathfinding import is_safe
from roguelike.control.warnings import Peril, choking_gas, enters, peril_of_step
from roguelike.model.world import World
from roguelike.rules.perception import is_seen, marked_cells, seen_at

FURTHEST = 12  # Steps.


class WayOut(NamedTuple):
    direction: Direction  # Of the first step.
    steps: int
    sure: bool  # Whether its end is in view. In steam it is a guess, by where the cloud thins.

    def text(self) -> str:
        """'The way out is north: 2 steps.'"""
        if not self.sure:
            return f"The likeliest way out is {COMPASS[self.direction]}."
        return f"The way out is {COMPASS[self.direction]}: {so_many(self.steps, 'step')}."


def caught_in(world: World) -> TerrainKind | None:
    """The gas, flames or molten wax that the hero stands in."""
    hero, ground = world.hero, world.level.memory.at(world.hero.cell)
    passing = ground.hazard and (ground.sets or (ground.aflame and not ground.swallows))
    return ground if passing and ground.affects(hero.traits) else choking_gas(world, hero.cell)


def way_out(world: World) -> WayOut | None:
    """The fewest steps to a clear cell, through nothing worse than what the hero is already in."""
    level, grid, here = world.level, world.level.grid, world.hero.cell
    if not caught_in(world) or world.hero.traits.holds:
        return None

    def effort(first: Cell) -> tuple[int, bool]:
        thickness = sum(density.item(first) for density in level.terrain.gases.values())
        return thickness if is_seen(world, first) else 0, all(grid.delta(here, first))

    firsts = sorted((cell for cell in grid.neighbours(here) if enters(world, cell)), key=effort)
    ring, tried = {cell: cell for cell in firsts}, {here, *grid.neighbours(here)}
    for steps in range(1, FURTHEST + 1):
        ring = {cell: first for cell, first in ring.items() if level.known.item(cell)}
        if ends := [cell for cell in ring if is_safe(world, cell)]:
            end = min(ends, key=lambda cell: not is_seen(world, cell))
            return WayOut(grid.direction(here, ring[end]), steps, is_seen(world, end))
        beyond: dict[Cell, Cell] = {}
        for cell, first in ring.items():
            for near in grid.neighbours(cell) if _can_cross(world, cell, steps) else ():
                if near not in tried:
                    tried.add(near)
                    beyond[near] = first
        ring = beyond
    return None


def _can_cross(world: World, cell: Cell, steps: int) -> bool:
    """Whether a cell that is reached after so many steps is no worse than the hero's own."""
    hero, memory = world.hero, world.level.memory
    ground, underfoot = memory.at(cell), memory.at(hero.cell)
    if not ground.walkable or seen_at(world, cell) or cell in marked_cells(world):
        return False
    if choking_gas(world, cell) not in (None, choking_gas(world, hero.cell)):
        return False
    if ground.sets and underfoot.sets:
        spared = any(isinstance(each, StatusKind) and each.holds for each in hero.traits.immune)
        return ground.sets != steps or spared
    return ground.passable or (ground.aflame and underfoot.aflame and not ground.swallows)


def way_out_text(world: World) -> str:
    """What to tell a hero who is in harm's way with no clear step, if there is a way out."""
    kind = caught_in(world)
    way = way_out(world) if kind and not is_harmless(kind, world.hero) else None
    return f"You are in the {kind.name}. {way.text()}" if kind and way and way.steps > 1 else ""


def peril_to_ask_about(world: World, direction: Direction) -> Peril | None:
    """As `peril_of_step`, but the way out is not rash, and nor is a gas that can do nothing."""
    if not (peril := peril_of_step(world, direction)):
        return None
    if (way := way_out(world)) and way.direction == direction:
        return None
    cell = world.hero.cell + world.level.grid.offsets[direction]
    gases, ground = world.level.terrain.gases_at(cell), world.level.memory.at(cell)
    only_gas = ground.passable and cell not in marked_cells(world) and cell not in blown_harm(world)
    spared = all(is_harmless(gas, world.hero) for gas in gases if gas.hazard)
    is_gas = any(peril.name == f"the {gas.name}" for gas in gases)
    return None if is_gas and only_gas and spared else peril
