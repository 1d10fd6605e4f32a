"""The fittings of a level whose shape is settled: stairs, doors and lamps."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.mapgen.plan import SAFE_DISTANCE, Plan
from roguelike.mapgen.shapes import beside, neighbour_counts, shrunk

LIGHTS = 11  # Counting those that the generator has already put up.
LEAST_SCONCES = 3


def place_stairs(plan: Plan) -> None:
    grid, ground = plan.grid, plan.ground()
    # In the open, neither the stairs nor a monster standing on them can block a corridor.
    roomy = shrunk(ground) & ~grown(grown(plan.reserved)) & ~plan.where("wet")
    roomy &= plan.where("transparent")
    safe = roomy.copy()
    for cell, contents in plan.contents:
        if contents.actor or contents.gases:
            safe[grid.around(cell, SAFE_DISTANCE)] = False

    # An arena or a camp has already settled one end.
    if not (plan.guarded or (plan.far_end and ground.item(plan.far_end))):
        plan.far_end = None
    if plan.far_end is None:
        plan.far_end = plan.pick(_farthest(plan, plan.entrance or plan.pick(safe), roomy))
    if plan.entrance is None:
        safe[grid.around(plan.far_end, SAFE_DISTANCE + 1)] = False
        plan.entrance = plan.pick(_farthest(plan, plan.far_end, safe))
    for cell in (plan.entrance, plan.far_end):
        plan.kept_clear[grid.around(cell, 1)] = True
    plan.paint_cell(plan.entrance, plan.content.terrain["stairs_up"])
    last = plan.depth == plan.content.deepest
    plan.paint_cell(
        plan.far_end, plan.region.paving if last else plan.content.terrain["stairs_down"]
    )


def hang_doors(plan: Plan) -> None:
    """Where a tunnel opens into a room."""
    if not plan.door_chance:
        return
    grid, walls, ground = plan.grid, plan.holds(plan.region.wall), plan.ground()
    mouths = plan.tunnels & ground & (neighbour_counts(ground) >= 5) & ~plan.kept_clear
    mouths &= beside(ground & ~plan.tunnels) & ~grown(plan.where("opens_to"))
    wall, doors = walls.reshape(-1).data, list[int]()
    for cell in grid.cells_where(mouths):
        north, south = wall[cell - grid.width], wall[cell + grid.width]
        framed = north == south != wall[cell - 1] == wall[cell + 1]
        crowded = any(cell - step * n in doors for step in (1, grid.width) for n in (1, 2))
        if framed and not crowded and plan.rng.chance(plan.door_chance):
            doors.append(cell)
    plan.paint(grid.mask_of(doors), plan.region.door)


def hang_sconces(plan: Plan) -> None:
    """On stretches of wall that face open floor."""
    region, ground = plan.region, plan.ground()
    facing = plan.holds(region.wall) & plan.inner & ~plan.reserved & beside(ground)
    facing &= (neighbour_counts(ground) == 3) & grown(grown(shrunk(ground)))
    facing &= ~grown(plan.where("opens_to") | plan.where("aflame"))
    lights = plan.grid.cells_where(plan.where("light") & ~plan.reserved)
    for cell in lights:
        facing[plan.grid.around(cell, 4)] = False
    sconces = plan.spread(facing, max(LIGHTS - len(lights), LEAST_SCONCES), apart=9)
    plan.paint(plan.grid.mask_of(sconces), region.sconce)


def _farthest(plan: Plan, origin: Cell, among: Mask) -> Mask:
    steps = steps_from(plan.grid.mask_of([origin]), plan.where("passable"))
    steps = np.where(among & (steps != UNREACHED), steps, 0)
    return np.asarray(steps * 4 > steps.max() * 3)
