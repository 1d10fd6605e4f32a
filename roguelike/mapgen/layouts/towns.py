"""Levels of houses along streets."""

from collections.abc import Iterator

from roguelike.base.geometry import Box, Grid, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.flood import areas
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.shapes import box, centre, oval, shrunk, smoothed

TOWN_GRID = Grid(39, 23)
HOUSE_CHANCE = 85


def lay_out_town(plan: LevelPlan) -> None:
    """The town: a square round the cold hearth, with the shops along it and woods beyond."""
    region, rng, terrain = plan.region, plan.rng, plan.content.terrain
    mid_x, mid_y = TOWN_GRID.width // 2, TOWN_GRID.height // 2
    across, down = abs(plan.xs - mid_x), abs(plan.ys - mid_y)
    lushness = plan.noise(3)
    clearing = (oval(TOWN_GRID.shape, mid_x, mid_y, 18, 11) + lushness // 2 < 112) & plan.inner
    plan.paint(TOWN_GRID.whole, region.boulder)
    plan.paint(clearing, region.growth)
    plan.paint(clearing & (lushness > 68) & (down > 5), region.thicket)

    pond = oval(TOWN_GRID.shape, mid_x + rng.between(-3, 3), mid_y - 8, 5, 2) + lushness // 2
    plan.paint((pond < 135) & plan.inner, region.shallows)
    plan.paint((pond < 60) & plan.inner, region.deeps)
    square = across**2 + down**2
    street = ((down <= 1) & (across <= 16)) | ((across <= 1) & (plan.ys > mid_y) & (down <= 6))
    plan.paint((square <= 22) | street, region.floor)
    plan.paint(square <= 6, region.paving)

    shops = list(region.shops)
    near, far = ([(reach * way, side) for way in (-1, 1) for side in (-1, 1)] for reach in (7, 13))
    while near or far:
        offset, side = rng.take(near or far)
        frontage = shops.pop() if shops else region.sconce
        _build_house(plan, mid_x + offset, mid_y + 2 * side, side, frontage)
    plan.paint((across == 3) & (down == 3), region.lamp)
    plan.paint((mid_y, mid_x), terrain["hearth"])
    plan.paint((across == 2) & (plan.ys == mid_y + 5), region.monument)
    plan.paint((mid_y + 4, mid_x), terrain["stairs_down"])
    plan.entrance = TOWN_GRID.cell(mid_x, mid_y + 1)

    ground = plan.ground()
    plan.paint(ground & ~areas(ground)[0], region.boulder)


def _build_house(plan: LevelPlan, x: int, front: int, side: int, frontage: TerrainKind) -> None:
    depth = plan.rng.between(4, 5)
    house = plan.blank()
    house[box(x - 2, front if side > 0 else front - depth + 1, 5, depth)] = True
    plan.paint(grown(house) & plan.inner & plan.holds(plan.region.boulder), plan.region.growth)
    plan.paint(house, plan.region.wall)
    plan.paint(shrunk(house), plan.region.carpet)
    inwards = 1 if x < TOWN_GRID.width // 2 else -1
    plan.paint((front, x + inwards), frontage)
    plan.paint((front, x - inwards), plan.region.door)


def lay_out_ruins(plan: LevelPlan) -> None:
    """A buried street: broken houses in one great cavern, with growth taking them back."""
    region, rng, grid = plan.region, plan.rng, plan.grid
    mid_x, mid_y = grid.width // 2 + rng.between(-6, 6), grid.height // 2 + rng.between(-2, 2)
    roof = oval(grid.shape, grid.width // 2, grid.height // 2, 28, 16)
    cavern = smoothed(roof + plan.noise(5) < 135) & plan.inner
    plan.paint(cavern, region.floor)
    square = oval(grid.shape, mid_x, mid_y, 4, 4)
    streets = cavern & ((abs(plan.ys - mid_y) <= 1) | (abs(plan.xs - mid_x) <= 1) | (square < 120))

    houses, doorways = plan.blank(), plan.blank()
    for house in _plots(plan, mid_x, mid_y):
        if cavern[centre(house)] and not streets[house].any():
            rows, columns = house
            houses[house] = True
            front = rows.stop - 1 if rows.start < mid_y else rows.start
            doorways[front, rng.between(columns.start + 1, columns.stop - 2)] = True

    decay, indoors = plan.noise(4), shrunk(houses)
    walls = houses & ~indoors & ~doorways
    plan.paint(cavern & ~houses & (decay > 60), region.growth)
    plan.paint(cavern & ~houses & (decay > 76), region.thicket)
    plan.paint(streets & (decay < 72), region.paving)
    plan.paint(houses, region.floor)
    plan.paint(indoors & (decay < 58), region.carpet)
    plan.paint(walls, region.wall)
    plan.paint(walls & cavern & (decay > 68), region.debris)
    avenue = streets & (abs(plan.ys - mid_y) == 1) & ((plan.xs - mid_x) % 5 == 0) & (square > 120)
    plan.paint(avenue & (decay < 64), region.column)
    plan.paint((mid_y, mid_x), region.monument)
    for dx, dy in ((-2, -2), (2, 2)):
        plan.paint((mid_y + dy, mid_x + dx), region.lamp)
    plan.landmarks |= streets


def _plots(plan: LevelPlan, mid_x: int, mid_y: int) -> Iterator[Box]:
    """Two rows on each side of the main street, outwards from the crossing, with alleys."""
    rng = plan.rng
    for way, side in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        for setback, along in ((2, 5), (9, 2)):
            while along < plan.grid.width // 2:
                width, height = rng.between(5, 9), rng.between(5, 6)
                x = min(mid_x + way * along, mid_x + way * (along + width - 1))
                y = min(mid_y + side * setback, mid_y + side * (setback + height - 1))
                fits = 0 < x < plan.grid.width - width and 0 < y < plan.grid.height - height
                if fits and rng.chance(HOUSE_CHANCE):
                    yield box(x, y, width, height)
                along += width + rng.between(1, 2)
