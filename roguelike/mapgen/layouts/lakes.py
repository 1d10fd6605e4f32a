"""One great lake with islands, and a shore all round it that opens into coves."""

from roguelike.base.geometry import grown
from roguelike.mapgen.layouts.caves import furnish_cave, hollows
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import oval, shrunk, smoothed

ISLANDS = 3


def lay_out(plan: Plan) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    x, y = grid.width // 2 + rng.between(-5, 5), grid.height // 2 + rng.between(-1, 1)
    elevation = oval(grid.shape, x, y, rng.between(17, 21), rng.between(10, 11))
    elevation = elevation + plan.noise(7) * 3 // 2 + plan.noise(3) // 3
    land = smoothed(hollows(plan, 43) | (elevation < 235)) & plan.inner
    lake = smoothed(elevation < 175) & shrunk(shrunk(land))
    hearts = plan.spread(shrunk(shrunk(shrunk(lake))), ISLANDS, apart=8)
    for heart in hearts:
        lake &= oval(grid.shape, *grid.xy(heart), rng.between(2, 3), 2) > 130
    plan.paint(land, region.floor)
    plan.paint(grown(lake) & (plan.noise(4) > 52), region.shore)
    plan.paint(lake, region.shallows)
    plan.paint(shrunk(lake), region.deeps)
    furnish_cave(plan, land & ~grown(lake), lamps=2)
    plan.paint(grid.mask_of(hearts), region.lamp)
    plan.landmarks |= lake
