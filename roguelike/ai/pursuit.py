"""Finding the way to the hero, for any number of hunters at the cost of one.

All hunters share two distance maps, measured only when one of them asks. Near the hero a small
map is exact. Beyond it hunters head for where the hero was a few steps ago, so that the costly map
of the whole level serves for several turns.
"""

from functools import cache

from roguelike.base.distance import UNREACHED
from roguelike.base.geometry import DELTAS, DIRECTIONS, sign
from roguelike.model.actor import Actor
from roguelike.model.commands import STEPS, Step
from roguelike.model.world import World

TRAIL_SLACK = 6


def approach(world: World, monster: Actor, dx: int, dy: int) -> Step | None:
    """A free step that brings the monster closer to the hero, who is `dx, dy` away."""
    level, cell, goal = world.level, monster.cell, world.hero.cell
    terrain = level.terrain
    routes = terrain.routes_for(monster.kind)
    steps = routes.near.measure(goal)
    if steps[cell] == UNREACHED:
        if level.trail is None or steps[level.trail] > TRAIL_SLACK:
            level.trail = goal
        steps = routes.far.measure(level.trail)
    here, occupants = steps[cell], level.occupants
    octant = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0), dx * dx > dy * dy
    for offset, step in _straightest_first(terrain.grid.width, octant):
        if steps[cell + offset] < here and cell + offset not in occupants:
            return step
    return None


def retreat(world: World, monster: Actor) -> Step | None:
    level, cell = world.level, monster.cell
    steps = level.terrain.routes_for(monster.kind).near.measure(world.hero.cell)
    dx, dy = level.grid.delta(world.hero.cell, cell)
    octant = sign(dx), sign(dy), dx * dx > dy * dy
    for offset, step in _straightest_first(level.grid.width, octant):
        if steps[cell] < steps[cell + offset] < UNREACHED and level.is_free(cell + offset):
            return step
    return None


@cache
def _straightest_first(width: int, octant: tuple[int, int, bool]) -> list[tuple[int, Step]]:
    """The eight steps, best first for a goal in the given octant. Mirroring mirrors the order."""
    x_way, y_way, wide = octant
    goal_x, goal_y = (x_way * 3, y_way) if wide else (x_way, y_way * 3)
    ranked = sorted(
        DIRECTIONS, key=lambda d: (DELTAS[d][0] - goal_x) ** 2 + (DELTAS[d][1] - goal_y) ** 2
    )
    return [(DELTAS[d][1] * width + DELTAS[d][0], STEPS[d]) for d in ranked]
