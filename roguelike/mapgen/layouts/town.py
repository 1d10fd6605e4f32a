"""The town: a square round the cold hearth, with the shops along it and woods beyond."""

from roguelike.base.geometry import Grid, grown
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import areas, box, oval, shrunk

GRID = Grid(39, 23)


def lay_out(plan: Plan) -> None:
    region, rng, terrain = plan.region, plan.rng, plan.content.terrain
    mid_x, mid_y = GRID.width // 2, GRID.height // 2
    across, down = abs(plan.xs - mid_x), abs(plan.ys - mid_y)
    lushness = plan.noise(3)
    clearing = (oval(GRID.shape, mid_x, mid_y, 18, 11) + lushness // 2 < 112) & plan.inner
    plan.paint(GRID.whole, region.boulder)
    plan.paint(clearing, region.growth)
    plan.paint(clearing & (lushness > 68) & (down > 5), region.thicket)

    pond = oval(GRID.shape, mid_x + rng.between(-3, 3), mid_y - 8, 5, 2) + lushness // 2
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
    plan.entrance = GRID.cell(mid_x, mid_y + 1)

    ground = plan.ground()
    plan.paint(ground & ~areas(ground)[0], region.boulder)


def _build_house(plan: Plan, x: int, front: int, side: int, frontage: TerrainKind) -> None:
    depth = plan.rng.between(4, 5)
    house = plan.blank()
    house[box(x - 2, front if side > 0 else front - depth + 1, 5, depth)] = True
    plan.paint(grown(house) & plan.inner & plan.holds(plan.region.boulder), plan.region.growth)
    plan.paint(house, plan.region.wall)
    plan.paint(shrunk(house), plan.region.carpet)
    inwards = 1 if x < GRID.width // 2 else -1
    plan.paint((front, x + inwards), frontage)
    plan.paint((front, x - inwards), plan.region.door)
