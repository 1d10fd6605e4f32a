"""Props and traps, which are put only where there is a way round them."""

from functools import cache

from roguelike.base.geometry import DELTAS, Cell, Mask, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import beside, neighbour_counts
from roguelike.mapgen.vaults import leads_down, may_drop

TRAP_FREE_RADIUS = 5
MOST_TRAPS = 7


def free_for_props(plan: LevelPlan, ground: Mask) -> Mask:
    """The dry ground that is clear of doors, tunnels, bridges, vaults and fire."""
    free = ground & ~(plan.kept_clear | plan.where("wet") | plan.where("blows"))
    ways = plan.where("opens_to") | plan.tunnels | plan.holds(plan.region.bridge)
    return free & ~grown(ways | plan.where("aflame") | plan.reserved)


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
        by_walls.put(place_where_avoidable(plan, cells, prop.terrain, ground), False)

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
) -> list[Cell]:
    """Paint the cells that have a way round, take them out of `ground`, and return them."""
    is_ground, taken = ground.reshape(-1).data, []
    for cell in cells:
        if _has_way_round(*[is_ground[near] for near in plan.grid.neighbours(cell)]):
            is_ground[cell] = False
            taken.append(cell)
    plan.paint_cells(taken, kind)
    return taken


@cache
def _has_way_round(*neighbours: int) -> bool:
    """Whether a cell's open neighbours stay joined to each other without it."""
    loose = [point for point, is_open in zip(DELTAS.values(), neighbours, strict=True) if is_open]
    joined, loose = loose[:1], loose[1:]
    for x, y in joined:
        touching = [(a, b) for a, b in loose if abs(a - x) <= 1 and abs(b - y) <= 1]
        joined += touching
        loose = [point for point in loose if point not in touching]
    return bool(joined) and not loose
