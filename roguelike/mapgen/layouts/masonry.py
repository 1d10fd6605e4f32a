"""What the built layouts share: passages between rooms, and what stands in a room."""

from roguelike.base.geometry import Box, Mask
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import centre, shrunk

TRIES = 3


def link_rooms(plan: Plan, rooms: list[Box], longest: int, chance: int) -> None:
    """Dig straight east and south from each room, wherever another lies near enough."""
    grid, rng = plan.grid, plan.rng
    solid = plan.holds(plan.region.wall)
    is_solid, inner, dug = solid.reshape(-1).data, plan.inner.reshape(-1).data, []
    for rows, columns in rooms:
        y, x = centre((rows, columns))
        for step, side in ((1, grid.width), (grid.width, 1)):
            for _ in range(TRIES if rng.chance(chance) else 0):
                cell = grid.cell(x, y) + side * rng.between(-1, 1)
                while not is_solid[cell]:
                    cell += step
                run = []
                while (
                    inner[cell] and is_solid[cell] & is_solid[cell - side] & is_solid[cell + side]
                ):
                    run.append(cell)
                    cell += step
                if 0 < len(run) <= longest and not is_solid[cell]:
                    solid.put(run, False)
                    dug += run
                    break
    tunnels = grid.mask_of(dug)
    plan.paint(tunnels, plan.region.floor)
    plan.tunnels |= tunnels


def _interior(plan: Plan, room: Box) -> tuple[Mask, Mask]:
    """A room's cells that are clear of its walls, and a lattice that is symmetric within it."""
    rows, columns = room
    within = plan.blank()
    within[room] = ~plan.holds(plan.region.wall)[room]
    across = abs(2 * plan.xs - columns.start - columns.stop + 1) // 2
    down = abs(2 * plan.ys - rows.start - rows.stop + 1) // 2
    return shrunk(within), (across % 3 == 2) & (down % 3 == 2)


def make_hall(plan: Plan, room: Box) -> None:
    """Columns, and a carpet that runs between them to a pair of lamps."""
    region, (y, _) = plan.region, centre(room)
    middle, lattice = _interior(plan, room)
    plan.paint(middle, region.paving)
    plan.paint(middle & (abs(plan.ys - y) <= 1), region.carpet)
    plan.paint(middle & lattice, region.column)
    for x in (room[1].start + 2, room[1].stop - 3):
        plan.paint((y, x), region.lamp)
    plan.landmarks[room] = True


def make_fountain(plan: Plan, room: Box) -> None:
    """A monument in a basin."""
    region = plan.region
    basin = shrunk(_interior(plan, room)[0])
    plan.paint(basin, region.shallows)
    plan.paint(shrunk(basin), region.deeps)
    plan.paint(centre(room), region.monument)
    plan.landmarks[room] = True


def make_store(plan: Plan, room: Box) -> None:
    """Rows of whatever the region keeps, with aisles between."""
    middle = _interior(plan, room)[0]
    plan.paint(room, plan.region.carpet)
    rows = (plan.xs - room[1].start) % 2 == 1
    plan.paint(middle & rows & (plan.ys != centre(room)[0]), plan.region.store)
