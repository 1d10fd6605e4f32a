"""What is put on a level's ground: stairs, doors, lights, patches, props and traps."""

from functools import cache

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import DELTAS, Cell, Mask, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.connectivity import add_shortcuts, join_areas, trim_dead_ends
from roguelike.mapgen.plan import SAFE_DISTANCE, LevelPlan
from roguelike.mapgen.shapes import beside, neighbour_counts, shrunk
from roguelike.mapgen.vault_choice import leads_down, may_drop

LIGHTS = 11  # Counting those that the generator has already put up.
LEAST_SCONCES = 3
TRAP_FREE_RADIUS = 5
MOST_TRAPS = 7


def finish_ground(plan: LevelPlan) -> None:
    """Lay the region's patches, and join all the ground up."""
    place_patches(plan)
    keep_fire_apart(plan)
    join_areas(plan)
    trim_dead_ends(plan)
    add_shortcuts(plan)


def place_stairs(plan: LevelPlan) -> None:
    """Put the stairs up and down far apart, in the open, with no monster near the way in."""
    grid, ground = plan.grid, plan.ground()
    # In the open, neither the stairs nor a monster standing on them can block a corridor.
    roomy = shrunk(ground) & ~grown(grown(plan.reserved)) & ~plan.where("wet")
    roomy &= plan.where("transparent")
    safe = roomy.copy()
    for cell, contents in plan.contents:
        if contents.actor or contents.gases:
            safe[grid.around(cell, SAFE_DISTANCE)] = False

    # An arena or a camp has already settled one end.
    if not (plan.guarded or (plan.exit and ground.item(plan.exit))):
        plan.exit = None
    if plan.exit is None:
        if plan.entrance:  # The longest walk may end just behind the camp's wall.
            roomy[grid.around(plan.entrance, SAFE_DISTANCE)] = False
        plan.exit = plan.pick(farthest(plan, plan.entrance or plan.pick(safe), roomy))
    if plan.entrance is None:
        safe[grid.around(plan.exit, SAFE_DISTANCE + 1)] = False
        plan.entrance = plan.pick(farthest(plan, plan.exit, safe))
    for cell in (plan.entrance, plan.exit):
        plan.kept_clear[grid.around(cell, 1)] = True
    terrain = plan.content.terrain
    plan.paint_cells([plan.entrance], terrain["stairs_up"])
    last = plan.place.down is None
    plan.paint_cells([plan.exit], plan.region.paving if last else terrain["stairs_down"])


def place_doors(plan: LevelPlan) -> None:
    """Put doors where tunnels open into rooms."""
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
    plan.paint_cells(doors, plan.region.door)


def place_sconces(plan: LevelPlan) -> None:
    """Put lights on stretches of wall that face open floor."""
    region, ground = plan.region, plan.ground()
    facing = plan.holds(region.wall) & plan.inner & ~plan.reserved & beside(ground)
    facing &= (neighbour_counts(ground) == 3) & grown(grown(shrunk(ground)))
    facing &= ~grown(plan.where("opens_to") | plan.where("aflame"))
    lights = plan.grid.cells_where(plan.where("light") & ~plan.reserved)
    for cell in lights:
        facing[plan.grid.around(cell, 4)] = False
    sconces = plan.spread(facing, max(LIGHTS - len(lights), LEAST_SCONCES), apart=9)
    plan.paint_cells(sconces, region.sconce)


def farthest(plan: LevelPlan, origin: Cell, among: Mask) -> Mask:
    """Those of some cells that are at least three quarters of the longest walk away."""
    steps = steps_from(plan.grid.mask_of([origin]), plan.where("passable"))
    steps = np.where(among & (steps != UNREACHED), steps, 0)
    return np.asarray(steps * 4 > steps.max() * 3)


def place_patches(plan: LevelPlan) -> None:
    """Paint the region's blobs of growth, water and litter on the floor."""
    floor = plan.holds(plan.region.floor) & ~plan.reserved & ~plan.kept_clear & ~plan.tunnels
    raggedness = 30 + plan.noise(3) + plan.rng.percents(plan.grid.shape) // 3
    for patch in plan.region.patches:
        nearest = np.full(plan.grid.shape, plan.layers.size**2, np.int32)
        for cell in plan.spread(floor, patch.count.roll(plan.rng), apart=patch.size):
            np.minimum(nearest, plan.squared_distances(*plan.grid.xy(cell)), out=nearest)
        reach = raggedness * patch.size * (patch.size + 1) // 120
        blobs = floor & (nearest <= reach)
        plan.paint(blobs, patch.terrain)
        if patch.core:
            plan.paint(shrunk(blobs) & (nearest * 3 <= reach), patch.core)
        floor &= ~blobs


def keep_fire_apart(plan: LevelPlan) -> None:
    """Lay bare ground wherever lava or flame would meet what it burns, melts or boils."""
    wax = plan.where("warms_to") & ~plan.reserved
    if wax.any():  # Beside a brazier it would melt and set for ever.
        plan.paint(wax & grown(plan.where("lights_gas")), plan.region.floor)
    aflame = plan.where("aflame")
    if aflame.any():
        reacts = plan.where("burns_to") | plan.where("melts_to") | plan.where("wet")
        touching = (reacts & grown(aflame)) | (aflame & grown(reacts & plan.reserved))
        plan.paint(touching & ~plan.reserved, plan.region.floor)


def free_for_props(plan: LevelPlan, ground: Mask) -> Mask:
    """The dry ground that is clear of doors, tunnels, bridges, vaults and fire."""
    free = ground & ~plan.kept_clear & ~plan.tunnels & ~plan.where("wet") & ~plan.where("blows")
    free &= ~grown(plan.where("opens_to") | plan.where("aflame") | plan.tunnels | plan.reserved)
    return free & ~grown(plan.holds(plan.region.bridge))


def place_obstacles(plan: LevelPlan) -> None:
    """Place the region's props and traps, each only where there is a way round it."""
    assert plan.entrance is not None
    region, rng, grid = plan.region, plan.rng, plan.grid
    ground = plan.ground()
    free = free_for_props(plan, ground)

    by_walls = free & beside(plan.holds(region.wall)) & (neighbour_counts(ground) >= 4)
    for prop in region.props:
        cells = []
        for cell in plan.spread(by_walls, prop.count.roll(rng), apart=6):
            cluster = [near for near in (cell, *grid.neighbours(cell)) if by_walls.item(near)]
            cells += cluster[: rng.between(1, prop.size)]
        by_walls &= ~place_where_avoidable(plan, cells, prop.terrain, ground)

    drops = may_drop(plan.content, plan.depth) and not plan.place.climb
    traps = [t for t in region.traps if drops or not leads_down(t)]
    # A hidden trap looks like plain floor, which would give it away among grass.
    free &= ground & plan.holds(region.floor)
    free[grid.around(plan.entrance, TRAP_FREE_RADIUS)] = False
    count = min((plan.depth + rng.between(1, 4)) // 3, MOST_TRAPS) if traps else 0
    for cell in plan.spread(free, count, apart=5):
        place_where_avoidable(plan, [cell], rng.choice(traps), ground)


def place_where_avoidable(
    plan: LevelPlan, cells: list[Cell], kind: TerrainKind, ground: Mask
) -> Mask:
    """Paint the cells that have a way round, take them out of `ground`, and return them."""
    is_ground, taken = ground.reshape(-1).data, []
    for cell in cells:
        if _has_way_round(tuple(is_ground[near] for near in plan.grid.neighbours(cell))):
            is_ground[cell] = False
            taken.append(cell)
    mask = plan.grid.mask_of(taken)
    plan.paint(mask, kind)
    return mask


@cache
def _has_way_round(neighbours: tuple[bool, ...]) -> bool:
    """Whether a cell's open neighbours stay joined to each other without it."""
    loose = [point for point, is_open in zip(DELTAS.values(), neighbours, strict=True) if is_open]
    joined, loose = loose[:1], loose[1:]
    for x, y in joined:
        touching = [(a, b) for a, b in loose if abs(a - x) <= 1 and abs(b - y) <= 1]
        joined += touching
        loose = [point for point in loose if point not in touching]
    return bool(joined) and not loose
