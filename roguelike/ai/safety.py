"""What a monster does when it cannot get on: leave a hazard, cross a minor one, or take cover."""

from collections.abc import Callable

from roguelike.ai.pursuit import can_enter, steps_to
from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import Step, step_between
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.patience import is_impatient
from roguelike.rules.trajectory import is_in_line

SEARCH_STEPS = 8


def leave_hazard(level: Level, monster: Actor) -> Step | None:
    """A step towards the nearest safe ground if it is in a hazard, or thinner gas if it chokes."""
    terrain, kind = level.terrain, monster.kind
    underfoot = terrain.at(monster.cell)

    def may_cross(cell: Cell) -> bool:
        ground = terrain.at(cell)
        return (ground is underfoot or ground.is_route_for(kind, bold=True)) and level.is_free(cell)

    if monster.traits.holds:
        return None
    if not underfoot.is_route_for(kind):
        return _step_towards(level, monster, lambda c: terrain.at(c).is_route_for(kind), may_cross)
    return _out_of_gas(level, monster) if terrain.gases else None


def _out_of_gas(level: Level, monster: Actor) -> Step | None:
    here = monster.cell
    for gas in level.terrain.gases_at(here):
        if gas.hazard and gas.affects(monster.traits):
            density = level.terrain.gases[gas].item
            thinner = [c for c in level.grid.neighbours(here) if density(c) < density(here)]
            ways = (c for c in sorted(thinner, key=density) if can_enter(level, monster, c))
            if way := next(ways, None):
                return step_between(level.grid, here, way)
    return None


def has_no_way(world: World, monster: Actor, goal: Cell) -> bool:
    """Whether no safe route leads to the goal, as opposed to one that others are blocking."""
    return steps_to(world, monster, goal)[monster.cell] == UNREACHED


def force_way(world: World, monster: Actor, goal: Cell) -> Step | None:
    """With no safe way to the goal, a step through a minor hazard, or at a door to batter it."""
    level, here = world.level, monster.cell
    steps = level.terrain.routes_for(monster.kind, bold=True).towards(goal, here)
    neighbours = level.grid.neighbours(here)
    ways = [
        cell for cell in neighbours if steps[cell] < steps[here] and cell not in level.occupants
    ]
    ways = [cell for cell in ways if level.terrain.at(cell).is_route_for(monster.kind, bold=True)]
    if not ways and is_impatient(monster):
        ways = [cell for cell in neighbours if level.terrain.at(cell).can_be_battered]
    way = min(ways, key=lambda c: (steps[c], level.grid.distance(c, goal)), default=None)
    return None if way is None else step_between(level.grid, here, way)


def can_shoot(level: Level, monster: Actor, cell: Cell) -> bool:
    """Whether it has an ability that could reach the cell from where it stands."""
    reach = max((each.range for each in monster.abilities if each.aim == "foe"), default=0)
    return reach > 1 and is_in_line(level, monster.cell, cell, reach)


def take_cover(level: Level, monster: Actor, is_exposed: Callable[[Cell], object]) -> Step | None:
    """A step towards the nearest cell that is out of the line of fire."""
    if monster.traits.holds or not is_exposed(monster.cell):
        return None
    return _step_towards(
        level, monster, lambda cell: not is_exposed(cell), lambda c: can_enter(level, monster, c)
    )


def _step_towards(
    level: Level, monster: Actor, is_goal: Callable[[Cell], bool], may_cross: Callable[[Cell], bool]
) -> Step | None:
    """The first step of the shortest way to any goal nearby. The search is breadth first."""
    first_steps = {cell: cell for cell in level.grid.neighbours(monster.cell) if may_cross(cell)}
    edge = list(first_steps)
    for _ in range(SEARCH_STEPS):
        if goal := next(filter(is_goal, edge), None):
            return step_between(level.grid, monster.cell, first_steps[goal])
        reached, edge = edge, []
        for cell in reached:
            for ahead in level.grid.neighbours(cell):
                if ahead not in first_steps and may_cross(ahead):
                    first_steps[ahead] = first_steps[cell]
                    edge.append(ahead)
    return None
