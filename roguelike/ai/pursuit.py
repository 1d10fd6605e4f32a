"""Finding the way, for any number of monsters at the cost of one.

All hunters share two distance maps, measured only when one of them asks. Near the hero a small
map is exact. Beyond it hunters head for where the hero was a few steps ago, so that the costly map
of the whole level serves for several turns. Other goals seldom move, so their maps are kept.
"""

from collections.abc import Container
from functools import cache

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import DELTAS, DIRECTIONS, Cell, sign
from roguelike.model.actor import Actor
from roguelike.model.commands import STEPS, Step
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.patience import is_impatient

TRAIL_SLACK = 6


def steps_to(world: World, monster: Actor, goal: Cell) -> memoryview:
    """Each cell's distance from the goal, by ways that this monster can take."""
    level = world.level
    routes = level.terrain.routes_for(monster.kind)
    if goal != world.hero.cell:
        return routes.towards(goal, monster.cell)
    near, far = routes.near, routes.far
    steps = near.steps if near.origin == goal else near.measure(goal)
    if steps[monster.cell] != UNREACHED:
        return steps
    if level.trail is None or steps[level.trail] > TRAIL_SLACK:
        level.trail = goal
    return far.steps if far.origin == level.trail else far.measure(level.trail)


def approach(world: World, monster: Actor, goal: Cell, avoid: Container[Cell] = ()) -> Step | None:
    """A free step that brings the monster closer to the goal."""
    level, cell = world.level, monster.cell
    if cell == goal:
        return None
    steps, width = steps_to(world, monster, goal), level.grid.width
    here, occupants = steps[cell], level.occupants
    dx, dy = goal % width - cell % width, goal // width - cell // width
    ways = _straightest_first(width, (dx > 0) - (dx < 0), (dy > 0) - (dy < 0), dx * dx > dy * dy)
    choosy = avoid or level.terrain.gases or monster.kind.is_wary
    for offset, step in ways:
        ahead = cell + offset
        if steps[ahead] >= here or ahead in occupants:
            continue
        if not steps[ahead] and not can_enter(level, monster, ahead):
            continue  # A map leads all the way to its goal, even one that is in a chasm.
        if not choosy or (ahead not in avoid and is_willing(level, monster, ahead)):
            return step
    return None


def retreat(world: World, monster: Actor, threat: Cell) -> Step | None:
    """A free step that takes the monster further from a threat."""
    level, cell = world.level, monster.cell
    steps = steps_to(world, monster, threat)
    dx, dy = level.grid.delta(threat, cell)
    ways = _straightest_first(level.grid.width, sign(dx), sign(dy), dx * dx > dy * dy)
    for offset, step in ways:
        ahead = cell + offset
        if steps[cell] < steps[ahead] < UNREACHED and can_enter(level, monster, ahead):
            return step
    return None


def can_enter(level: Level, monster: Actor, cell: Cell) -> bool:
    """Whether a cell is free, and the monster is able and willing to step there."""
    ground, kind = level.terrain.at(cell), monster.kind
    if not ground.walkable or cell in level.occupants:
        return False
    if (ground.hazard or kind.confined) and not ground.is_route_for(kind):
        return False
    return not (level.terrain.gases or kind.is_wary) or is_willing(level, monster, cell)


def is_willing(level: Level, monster: Actor, cell: Cell) -> bool:
    """Whether the step makes nothing worse. Routes already keep it off harmful terrain."""
    here = monster.cell
    if level.terrain.gases and chokes(level, monster, cell) and not chokes(level, monster, here):
        return False
    kind, beams = monster.kind, level.view.beams.cells
    if not kind.is_wary or monster.ally or is_impatient(monster):
        return True
    if kind.to_beams == "shuns" and cell in beams and here not in beams:
        return False
    return not (kind.shuns_corridors and level.is_narrow(cell) and not level.is_narrow(here))


def chokes(level: Level, monster: Actor, cell: Cell) -> bool:
    """Whether there is a gas on the cell that would harm the monster."""
    for gas, density in level.terrain.gases.items():
        if gas.hazard and density.item(cell) >= GAS_FELT and gas.affects(monster.traits):
            return True
    return False


@cache
def _straightest_first(width: int, x_way: int, y_way: int, wide: bool) -> list[tuple[int, Step]]:
    """The eight steps, best first for a goal in the given octant. Mirroring mirrors the order."""
    goal_x, goal_y = (x_way * 3, y_way) if wide else (x_way, y_way * 3)
    ranked = sorted(
        DIRECTIONS, key=lambda d: (DELTAS[d][0] - goal_x) ** 2 + (DELTAS[d][1] - goal_y) ** 2
    )
    return [(DELTAS[d][1] * width + DELTAS[d][0], STEPS[d]) for d in ranked]
