"""Storerooms packed wall to wall, so that every door has another behind it."""

from roguelike.base.geometry import Box
from roguelike.base.rng import Stream
from roguelike.mapgen.layouts.masonry import link_rooms, make_hall, make_store
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import box, centre, oval

WIDEST, TALLEST, NARROWEST = 11, 8, 4
STORES = 3


def lay_out(plan: Plan) -> None:
    rng, grid = plan.rng, plan.grid
    # The outermost plots stay solid, which gives a ragged outline and leaves room for vaults.
    remoteness = oval(grid.shape, grid.width // 2, grid.height // 2, 28, 16)
    plots = _divide(rng, 1, 1, grid.width - 2, grid.height - 2)
    rooms = [plot for plot in plots if remoteness[centre(plot)] < rng.between(65, 105)]
    floor = plan.blank()
    for room in rooms:
        floor[room] = True
    plan.paint(floor, plan.region.floor)
    hall, *others = sorted(rooms, key=lambda room: -floor[room].size)
    make_hall(plan, hall)
    for room in others[:STORES]:
        make_store(plan, room)
    for room in others[STORES::3]:
        plan.paint(room, plan.region.paving)
    link_rooms(plan, rooms, longest=1, chance=80)
    plan.door_chance = 75


def _divide(rng: Stream, x: int, y: int, width: int, height: int) -> list[Box]:
    if width > WIDEST and (width * 2 > height * 3 or height <= TALLEST):
        cut = rng.between(NARROWEST + 1, width - NARROWEST - 2)
        west = _divide(rng, x, y, cut, height)
        return west + _divide(rng, x + cut + 1, y, width - cut - 1, height)
    if height > TALLEST:
        cut = rng.between(NARROWEST, height - NARROWEST - 1)
        north = _divide(rng, x, y, width, cut)
        return north + _divide(rng, x, y + cut + 1, width, height - cut - 1)
    return [box(x, y, width, height)]
