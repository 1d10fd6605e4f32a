"""Props and traps. Each goes only where there is a way round it."""

from functools import cache

from roguelike.base.geometry import DELTAS, Cell, Mask, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import beside, neighbour_counts
from roguelike.mapgen.vault_choice import leads_down, may_drop

TRAP_FREE_RADIUS = 5
MOST_TRAPS = 7


def place_obstacles(plan: Plan, entrance: Cell) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    ground = plan.ground()
    free = ground & ~plan.kept_clear & ~plan.tunnels & ~plan.where("wet")
    free &= ~grown(plan.where("opens_to") | plan.where("aflame") | plan.tunnels | plan.reserved)
    free &= ~grown(plan.holds(region.bridge))

    by_walls = free & beside(plan.holds(region.wall)) & (neighbour_counts(ground) >= 4)
    for prop in region.props:
        cells = []
        for cell in plan.spread(by_walls, prop.count.roll(rng), apart=6):
            huddle = [near for near in (cell, *grid.neighbours(cell)) if by_walls.item(near)]
            cells += huddle[: rng.between(1, prop.size)]
        by_walls &= ~_place(plan, cells, prop.terrain, ground)

    traps = [t for t in region.traps if may_drop(plan.content, plan.depth) or not leads_down(t)]
    # A hidden trap looks like plain floor, which would give it away among grass.
    free &= ground & plan.holds(region.floor)
    free[grid.around(entrance, TRAP_FREE_RADIUS)] = False
    count = min((plan.depth + rng.between(1, 4)) // 3, MOST_TRAPS) if traps else 0
    for cell in plan.spread(free, count, apart=5):
        _place(plan, [cell], rng.choice(traps), ground)


def _place(plan: Plan, cells: list[Cell], kind: TerrainKind, ground: Mask) -> Mask:
    """Returns the cells that were taken, and removes them from `ground`."""
    is_ground, taken = ground.reshape(-1).data, []
    for cell in cells:
        if _is_bypassed(tuple(is_ground[near] for near in plan.grid.neighbours(cell))):
            is_ground[cell] = False
            taken.append(cell)
    mask = plan.grid.mask_of(taken)
    plan.paint(mask, kind)
    return mask


@cache
def _is_bypassed(neighbours: tuple[bool, ...]) -> bool:
    """Whether a cell's open neighbours stay joined to each other without it."""
    loose = [point for point, is_open in zip(DELTAS.values(), neighbours, strict=True) if is_open]
    joined, loose = loose[:1], loose[1:]
    for x, y in joined:
        touching = [(a, b) for a, b in loose if abs(a - x) <= 1 and abs(b - y) <= 1]
        joined += touching
        loose = [point for point in loose if point not in touching]
    return bool(joined) and not loose
