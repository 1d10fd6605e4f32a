"""The hero's routes, over ground that the hero knows to be safe."""

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import DELTAS, DIRECTION_OF, Cell, Mask
from roguelike.model.commands import STEPS, Step
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.perception import is_seen, seen_at, visible_monsters

NEARBY = 40
# Of equally short routes, a straight one looks more purposeful.
STRAIGHT_FIRST = sorted(DELTAS.values(), key=all)


def route_to(world: World, goals: Mask) -> list[Cell]:
    """A shortest way to the nearest goal, last cell first. It is empty if there is none."""
    grid, here = world.level.grid, world.hero.cell
    safe = safe_ground(world)
    safe.flat[here] = False
    # On a large map, most goals are found without flooding all of it.
    for box in (grid.around(here, NEARBY), grid.whole):
        steps = steps_from(goals[box] & safe[box], safe[box])
        y, x = grid.within(box, here)
        nearest = steps[y - 1 : y + 2, x - 1 : x + 2].min()
        if nearest < NEARBY - 1 or box == grid.whole:
            break
    route = []
    for remaining in range(-1 if nearest == UNREACHED else nearest, -1, -1):
        dx, dy = next((dx, dy) for dx, dy in STRAIGHT_FIRST if steps[y + dy, x + dx] == remaining)
        x, y = x + dx, y + dy
        route.append(grid.cell(box[1].start + x, box[0].start + y))
    return route[::-1]


def safe_ground(world: World) -> Mask:
    level = world.level
    burnt_out = level.memory.where("boiling") & level.memory.where("walkable") & ~level.view.visible
    safe: Mask = level.known & (level.memory.where("passable") | burnt_out)
    for gas, density in level.terrain.gases.items():
        if gas.hazard:
            safe &= ~(level.view.visible & (density >= GAS_FELT))
    for monster in visible_monsters(world):
        if not monster.ally or monster.traits.holds:  # The hero changes places with the rest.
            safe.flat[monster.cell] = False
    return safe


def step_along(world: World, route: list[Cell]) -> Step | None:
    """The next step, unless the route has ended or is no longer safe."""
    level, here = world.level, world.hero.cell
    if route and route[-1] == here:
        route.pop()
    if not route:
        return None
    ahead = route[-1]
    direction = DIRECTION_OF.get(level.grid.delta(here, ahead))
    other = seen_at(world, ahead)
    gases = level.terrain.gases_at(ahead) if is_seen(world, ahead) else ()
    blocked = (other and (not other.ally or other.traits.holds)) or any(g.hazard for g in gases)
    return (
        STEPS[direction] if direction and level.memory.at(ahead).passable and not blocked else None
    )
