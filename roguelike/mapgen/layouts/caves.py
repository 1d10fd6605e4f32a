"""Winding caverns grown from noise."""

from roguelike.base.geometry import Mask
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import margin, shrunk, smoothed

OPEN_PERCENT = 49
SMOOTHING = 4


def lay_out(plan: Plan) -> None:
    caverns = hollows(plan, OPEN_PERCENT)
    plan.paint(caverns, plan.region.floor)
    furnish_cave(plan, caverns, lamps=4)
    spring = plan.spread(shrunk(shrunk(caverns)), 1, apart=0)
    for cell in spring:
        x, y = plan.grid.xy(cell)
        distance = (plan.xs - x) ** 2 + (plan.ys - y) ** 2 + plan.noise(3) // 8
        plan.paint(caverns & (distance < 22), plan.region.shallows)
        plan.paint(caverns & (distance < 13), plan.region.deeps)


def hollows(plan: Plan, open_percent: int) -> Mask:
    return (
        smoothed(plan.speckle(open_percent) & (margin(plan.grid.shape) > 0), SMOOTHING) & plan.inner
    )


def furnish_cave(plan: Plan, floor: Mask, lamps: int) -> None:
    """Boulders and lamps, well clear of the walls."""
    middle = shrunk(floor)
    plan.paint(middle & plan.speckle(3), plan.region.boulder)
    plan.paint(plan.grid.mask_of(plan.spread(middle, lamps, apart=10)), plan.region.lamp)
