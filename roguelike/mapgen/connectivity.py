"""The ways between a level's areas: tunnels, bridges, shortcuts and doors."""

from collections.abc import Iterator

import numpy as np
import tcod.path

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.mapgen.flood import areas
from roguelike.mapgen.plan import GenerationError, LevelPlan
from roguelike.mapgen.shapes import beside, neighbour_counts

WORTH_JOINING = 6  # Cells. A smaller pocket is filled in.
DIGGING_COST, SCRAPING_COST = 5, 4
ROUNDS, SECRET_ROUNDS = 5, 3
LEAST_SAVING, LEAST_SECRET_SAVING = 14, 8
LONGEST_TUNNEL, LONGEST_BRIDGE, LONGEST_SECRET = 6, 8, 3


def join_areas(plan: LevelPlan) -> None:
    """Make the ground one piece: tunnel to each separate area, or fill it in if it is tiny."""
    ground = plan.ground()
    if not ground.any():
        raise GenerationError("there is no ground")
    main, *others = areas(ground)
    wanted = []
    for area in others:
        if np.count_nonzero(area) >= WORTH_JOINING or (area & plan.kept_clear).any():
            wanted.append(area)
        else:
            _fill_pocket(plan, area)
            ground &= ~area
    if not wanted:
        return

    # Digging beside open ground costs more, so that tunnels meet rooms squarely.
    cost = np.where(ground, 1, DIGGING_COST + SCRAPING_COST * grown(ground)).astype(np.int32)
    cost[~plan.inner | plan.reserved] = 0
    steps = steps_from(main, cost, diagonals=False)
    dug = plan.blank()
    for area in wanted:
        start = int(np.where(area, steps, UNREACHED).argmin())
        if area.item(start):  # Otherwise a vault encloses it, and is the way to it.
            path = tcod.path.hillclimb2d(steps, divmod(start, plan.grid.width), True, False)
            dug[tuple(path.T)] = True
    make_crossable(plan, dug & ~ground)


def make_crossable(plan: LevelPlan, cells: Mask) -> None:
    """Lay a tunnel through what is solid, a ford through water, and a causeway over the rest."""
    solid, wet = ~plan.where("walkable"), plan.where("wet")
    plan.tunnels |= cells & solid
    plan.paint(cells & solid, plan.region.floor)
    plan.paint(cells & wet, plan.content.terrain["shallow_water"])
    plan.paint(cells & ~solid & ~wet, plan.region.paving)


def trim_dead_ends(plan: LevelPlan) -> None:
    """Wall up each passage that leads nowhere, back to its mouth."""
    before = plan.ground() & ~plan.kept_clear
    left = ~plan.holds(plan.region.wall)
    while (tips := before & left & (neighbour_counts(left) <= 2)).any():
        left &= ~tips
    plan.paint(before & ~left, plan.region.wall)
    plan.tunnels &= left


def _fill_pocket(plan: LevelPlan, pocket: Mask) -> None:
    """Fill with whatever is commonest around, so that an islet sinks and a hollow closes."""
    around = plan.layers[:, beside(pocket) & ~pocket & ~plan.reserved]
    region, index = plan.region, plan.content.terrain_index
    kinds = (region.wall, region.deeps, region.gulf)
    plan.paint(pocket, max(kinds, key=lambda kind: np.count_nonzero(around == index[kind])))


def add_shortcuts(plan: LevelPlan) -> None:
    """Add bridges, tunnels and secret doors, wherever they would save the longest walks."""
    region, ground, width = plan.region, plan.ground(), plan.grid.width
    free = plan.inner & ~plan.reserved
    wall = plan.holds(region.wall).reshape(-1)
    gap = (plan.holds(region.gulf) | plan.holds(region.deeps)) & free
    spans: list[tuple[Cell, int, int]] = []
    for step, side in ((1, width), (width, 1)):
        thick = wall & free.reshape(-1)
        thick[side:-side] &= wall[: -2 * side] & wall[2 * side :]
        spans += _spans(ground.reshape(-1), thick, step, LONGEST_TUNNEL)
        spans += _spans(ground.reshape(-1), gap.reshape(-1), step, LONGEST_BRIDGE)
    if not spans:
        return
    starts, strides, lengths = np.array(spans).T
    ends = starts + strides * (lengths + 1)
    usable, walked = np.ones(len(starts), np.bool_), plan.where("passable")
    for number in range(ROUNDS + SECRET_ROUNDS):
        secret, origin = number >= ROUNDS, plan.pick(ground)
        if number == ROUNDS:
            usable &= wall.take(starts + strides) & (lengths <= LONGEST_SECRET)
        if not usable.any():
            continue
        steps = plan.steps_from(origin, walked)
        steps[steps == UNREACHED] = 0
        savings = (np.abs(steps.take(starts) - steps.take(ends)) - 2 * lengths) * usable
        best = int(savings.argmax())
        if savings[best] >= (LEAST_SECRET_SAVING if secret else LEAST_SAVING):
            start, stride, _ = spans[best]
            cells = list(range(start + stride, int(ends[best]), stride))
            _build_shortcut(plan, cells, secret, over_gap=bool(gap.item(cells[0])))
            walked.put(cells, True)
            usable &= abs(starts % width - start % width) + abs(starts - start) // width > 4


def _spans(ends: Mask, between: Mask, step: int, longest: int) -> Iterator[tuple[Cell, int, int]]:
    """The start, step and length of each straight run of `between` that has `ends` at both ends."""
    starts = np.flatnonzero(ends[:-step] & between[step:])
    for length in range(1, longest + 1):
        if not len(starts):
            return
        beyond = starts + step * (length + 1)
        yield from ((start, step, length) for start in starts[ends.take(beyond)].tolist())
        starts = starts[between.take(beyond)]


def _build_shortcut(plan: LevelPlan, cells: list[int], secret: bool, over_gap: bool) -> None:
    region, passage = plan.region, plan.grid.mask_of(cells)
    plan.paint(passage, region.bridge if over_gap else region.floor)
    if secret:
        plan.paint_cells([cells[0], cells[-1]], region.secret_door)
        plan.reserved |= passage
    elif not over_gap:
        plan.tunnels |= passage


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
