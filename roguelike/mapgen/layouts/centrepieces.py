"""What fills a level's largest rooms. Each level draws its own, so that no two begin alike."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from roguelike.base.geometry import Box, Mask
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import centre, shrunk

Centrepiece: TypeAlias = Callable[[LevelPlan, Box], None]


def furnish(plan: LevelPlan, room: Box, options: Sequence[Centrepiece]) -> None:
    """Give a room one of these."""
    chosen = plan.rng.choice(options)
    chosen(plan, room)
    plan.landmarks[room] = True
    plan.centrepieces.append(chosen.__name__)


def interior(plan: LevelPlan, room: Box) -> tuple[Mask, Mask]:
    """A room's cells that are clear of its walls, and a lattice that is symmetric within it."""
    rows, columns = room
    within = plan.blank()
    within[room] = ~plan.holds(plan.region.wall)[room]
    across = abs(2 * plan.xs - columns.start - columns.stop + 1) // 2
    down = abs(2 * plan.ys - rows.start - rows.stop + 1) // 2
    return shrunk(within), (across % 3 == 2) & (down % 3 == 2)


def nave(plan: LevelPlan, room: Box) -> None:
    """Columns, and a carpet that runs between them to a pair of lamps."""
    region, (y, _) = plan.region, centre(room)
    middle, lattice = interior(plan, room)
    plan.paint(middle, region.paving)
    plan.paint(middle & (abs(plan.ys - y) <= 1), region.carpet)
    plan.paint(middle & lattice, region.column)
    for x in (room[1].start + 2, room[1].stop - 3):
        plan.paint((y, x), region.lamp)


def gallery(plan: LevelPlan, room: Box) -> None:
    """Ranks of monuments, about one lamp."""
    middle, lattice = interior(plan, room)
    plan.paint(middle, plan.region.carpet)
    plan.paint(middle & lattice, plan.region.monument)
    plan.paint(centre(room), plan.region.lamp)


def fallen_hall(plan: LevelPlan, room: Box) -> None:
    """Half of its columns are down, and nothing lights it."""
    middle, lattice = interior(plan, room)
    plan.paint(middle & plan.random_mask(60), plan.region.paving)
    plan.paint(middle & plan.random_mask(35), plan.region.debris)
    plan.paint(middle & lattice & plan.random_mask(55), plan.region.column)


def flooded_hall(plan: LevelPlan, room: Box) -> None:
    """Columns that stand in the shallows, with a causeway between them."""
    (middle, lattice), (y, _) = interior(plan, room), centre(room)
    plan.paint(middle, plan.region.shallows)
    plan.paint(middle & (plan.ys == y), plan.region.paving)
    plan.paint(middle & lattice, plan.region.column)
    plan.paint(centre(room), plan.region.lamp)


def garden(plan: LevelPlan, room: Box) -> None:
    """Four beds that have run wild, and paths that cross at a monument."""
    (middle, lattice), (y, x) = interior(plan, room), centre(room)
    plan.paint(middle, plan.region.growth)
    plan.paint(middle & lattice, plan.region.thicket)
    plan.paint(middle & ((plan.ys == y) | (plan.xs == x)), plan.region.paving)
    plan.paint((y, x), plan.region.monument)


def cloister(plan: LevelPlan, room: Box) -> None:
    """An arcade round a lit court."""
    middle = interior(plan, room)[0]
    plan.paint(middle, plan.region.paving)
    plan.paint(middle & ~shrunk(middle) & ((plan.xs + plan.ys) % 2 == 0), plan.region.column)
    plan.paint(centre(room), plan.region.lamp)


def fountain(plan: LevelPlan, room: Box) -> None:
    """A monument in a basin."""
    basin = shrunk(interior(plan, room)[0])
    plan.paint(basin, plan.region.shallows)
    plan.paint(shrunk(basin), plan.region.deeps)
    plan.paint(centre(room), plan.region.monument)


def stone_circle(plan: LevelPlan, room: Box) -> None:
    """Boulders in a ring, on low growth."""
    middle = interior(plan, room)[0]
    ring = shrunk(middle) & ~shrunk(shrunk(middle))
    plan.paint(middle, plan.region.growth)
    plan.paint(ring & ((plan.xs + plan.ys) % 2 == 0), plan.region.boulder)


def beacon(plan: LevelPlan, room: Box) -> None:
    """A lamp on an island."""
    basin = interior(plan, room)[0]
    plan.paint(basin, plan.region.shallows)
    plan.paint(shrunk(shrunk(basin)), plan.region.paving)
    plan.paint(centre(room), plan.region.lamp)


def rotunda_floor(plan: LevelPlan, room: Box) -> None:
    """Rings of carpet and paving about one column."""
    ring, region = interior(plan, room)[0], plan.region
    for kind in (region.carpet, region.paving, region.carpet):
        plan.paint(ring, kind)
        ring = shrunk(ring)
    plan.paint(centre(room), region.column)


HALLS = (nave, gallery, fallen_hall, flooded_hall, garden, cloister)
ROUNDS = (fountain, stone_circle, beacon, rotunda_floor)
