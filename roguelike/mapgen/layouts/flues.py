"""Levels that the wind runs through: galleries, chimney stacks, and halls under a floor."""

from functools import partial
from itertools import pairwise
from typing import Literal, TypeAlias

from roguelike.base.geometry import DELTAS, Box, grown
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import box, centre, oval

Way: TypeAlias = Literal["n", "e", "s", "w"]
Lane: TypeAlias = tuple[Box, Way]

ACROSS: tuple[Way, Way] = ("e", "w")
DOWN: tuple[Way, Way] = ("s", "n")
BAY = 19  # Cells from one chamber, stack or hall to the next.
DAMPER_CHANCE, FIREBOX_CHANCE = 80, 45
LEAST_FITTED = 6  # A shorter lane has no damper or firebox.


def lay_out_flues(plan: LevelPlan) -> None:
    """Three long galleries that blow turn about, swelling into smoke chambers, joined by risers."""
    rng, grid, floor = plan.rng, plan.grid, plan.region.floor
    rows = [rng.between(5, 6), grid.height // 2 + rng.between(-1, 0), grid.height - 7]
    count, first = max(grid.width // BAY, 2), rng.below(2)
    joints = [4 + (grid.width - 9) * n // count for n in range(count + 1)]
    lanes: list[Lane] = []
    for number, y in enumerate(rows):
        spans = list(pairwise(joints))
        if len(spans) > 2 and rng.chance(60):
            spans.pop(rng.choice((0, -1)))
        for left, right in spans:
            plan.paint(box(left - 2, y - 2, right - left + 5, 5), floor)
            if rng.chance(75):
                x = (left + right) // 2 + rng.between(-2, 2)
                chamber = oval(grid.shape, x, y, rng.between(5, 7), 4) < 125
                plan.paint(chamber & plan.inner, floor)
                plan.paint(
                    chamber & (abs(plan.ys - y) == 3) & (abs(plan.xs - x) == 2), plan.region.column
                )
            lanes.append((box(left + 2, y - 1, right - left - 3, 3), ACROSS[(number + first) % 2]))
    dug = plan.holds(floor)
    for top, bottom in pairwise(rows):
        places = [x for x in joints if dug[top, x] and dug[bottom, x]]
        for x in [rng.take(places) for _ in range(min(len(places), 2))]:
            plan.paint(box(x - 1, top, 3, bottom - top), floor)
            lanes.append((box(x - 1, top + 2, 3, bottom - top - 3), rng.choice(DOWN)))
    _lay_lanes(plan, lanes)


def lay_out_stacks(plan: LevelPlan) -> None:
    """The feet of great round chimneys, each with the wind wheeling about its core, and ducts."""
    rng, grid, region = plan.rng, plan.grid, plan.region
    count = max(grid.width // BAY, 2)
    xs = [grid.width * (2 * n + 1) // (2 * count) for n in range(count)]
    ys = [8, grid.height - 9]
    radii = {(x, y): rng.between(5, 6) for x in xs for y in ys}
    links = [((a, y), (b, y)) for y in ys for a, b in pairwise(xs)]
    links += [((x, ys[0]), (x, ys[1])) for x in xs]
    rng.take(links)
    lanes: list[Lane] = []
    for (x, y), (far_x, far_y) in links:
        near, far = radii[x, y], radii[far_x, far_y]
        plan.paint(box(x - 1, y - 1, far_x - x + 3, far_y - y + 3), region.floor)
        if y == far_y:
            lanes.append((box(x + near, y - 1, far_x - far - x - near + 1, 3), rng.choice(ACROSS)))
        else:
            lanes.append((box(x - 1, y + near, 3, far_y - far - y - near + 1), rng.choice(DOWN)))
    for (x, y), radius in radii.items():
        plan.paint(plan.squared_distances(x, y) <= radius * (radius + 2), region.floor)
        _build_wheel(plan, x, y, width=radius - 3)
    _lay_lanes(plan, lanes)


def _build_wheel(plan: LevelPlan, x: int, y: int, width: int) -> None:
    """Four lanes, each of which pours into the next, round a core with dampers in it."""
    terrain, out, long = plan.content.terrain, 1 + width, 3 + width
    sides: tuple[Lane, ...] = (
        (box(x - out, y - out, long, width), "e"), (box(x + 2, y - out, width, long), "s"),
        (box(x - 1, y + 2, long, width), "w"), (box(x - out, y - 1, width, long), "n"),
    )  # fmt: skip
    for area, way in sides:
        plan.paint(area, terrain[f"draught_{way}"])
    plan.paint(box(x - 1, y - 1, 3, 3), plan.region.wall)
    fittings = [terrain["damper"], terrain["damper"], plan.region.sconce, plan.region.wall]
    for way in (*ACROSS, *DOWN):
        plan.paint((y + DELTAS[way][1], x + DELTAS[way][0]), plan.rng.take(fittings))
    plan.landmarks[box(x - out, y - out, 2 * out + 1, 2 * out + 1)] = True


def lay_out_hypocaust(plan: LevelPlan) -> None:
    """Low halls on rows of brick piers, whose aisles blow in opposite ways."""
    rng, grid, region = plan.rng, plan.grid, plan.region
    count = max(grid.width // BAY, 2)
    lanes: list[Lane] = []
    halls: dict[tuple[int, int], Box] = {}
    for column, row in [(column, row) for column in range(count) for row in range(2)]:
        x = grid.width * (2 * column + 1) // (2 * count) + rng.between(-1, 1)
        y = grid.height * (2 * row + 1) // 4 + (
            rng.between(0, 1) if not row else -rng.between(0, 1)
        )
        lengthwise = rng.chance(60)
        half, first = rng.between(6, 7) if lengthwise else 6, rng.below(2)
        part = partial(_part_of_hall, x, y, lengthwise)
        halls[column, row] = part(-half, -5, 2 * half + 1, 11)
        plan.paint(halls[column, row], region.floor)
        for along in range(-half + 3, half - 2, 2 + half % 2 * 2):
            plan.paint(part(along, 0, 1, 1), region.column)
        for number, across in enumerate((-3, 1)):
            way = (ACROSS if lengthwise else DOWN)[(number + first) % 2]
            lanes.append((part(-half + 2, across, 2 * half - 3, 3), way))
    for (column, row), hall in halls.items():
        for other in filter(None, (halls.get((column + 1, row)), halls.get((column, row + 1)))):
            if rng.chance(85):
                lanes.append(_join_halls(plan, hall, other))
    _lay_lanes(plan, lanes)


def _part_of_hall(
    x: int, y: int, lengthwise: bool, along: int, across: int, length: int, width: int
) -> Box:
    """A box that is measured from a hall's middle, along its aisles and across them."""
    if lengthwise:
        return box(x + along, y + across, length, width)
    return box(x + across, y + along, width, length)


def _join_halls(plan: LevelPlan, first: Box, second: Box) -> Lane:
    """A duct from one hall to another that lies east or south of it."""
    (y, x), rng = centre(first), plan.rng
    if first[1].stop <= second[1].start:
        gap = second[1].start - first[1].stop
        return box(first[1].stop, y + rng.between(-3, 2), gap, 2), rng.choice(ACROSS)
    gap = second[0].start - first[0].stop
    return box(x + rng.between(-3, 2), first[0].stop, 2, gap), rng.choice(DOWN)


def _lay_lanes(plan: LevelPlan, lanes: list[Lane]) -> None:
    """Paint the draughts, and give most a damper at one side and some a firebox at the head."""
    terrain, rng = plan.content.terrain, plan.rng
    for area, way in lanes:
        plan.paint(area, terrain[f"draught_{way}"])
    windy = plan.where("blows")
    plan.landmarks |= windy
    for area, way in lanes:
        (rows, columns), (dx, dy), (y, x) = area, DELTAS[way], centre(area)
        length = columns.stop - columns.start if dx else rows.stop - rows.start
        if length < LEAST_FITTED:
            continue
        lane, sides = plan.blank(), plan.blank()
        lane[area] = True
        sides[(slice(None), columns) if dx else (rows, slice(None))] = True
        sides &= grown(lane) & plan.inner & ~grown(windy & ~lane) & ~lane
        if sides.any() and rng.chance(DAMPER_CHANCE):
            plan.paint_cells([plan.pick(sides)], terrain["damper"])
        ends = (columns.start - 1, columns.stop) if dx else (rows.start - 1, rows.stop)
        head = (y, ends[dx < 0]) if dx else (ends[dy < 0], x)
        if not windy[head] and rng.chance(FIREBOX_CHANCE):
            plan.paint(head, terrain["firebox"])
