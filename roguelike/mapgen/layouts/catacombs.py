"""A net of narrow galleries lined with burial niches, between small crypts and one chapel."""

from roguelike.base.geometry import grown
from roguelike.mapgen.layouts.masonry import make_hall
from roguelike.mapgen.plan import Plan
from roguelike.mapgen.shapes import beside, box, oval

PITCH = 8
CANDLES = 7
GALLERY_CHANCE, CRYPT_CHANCE, OCCUPIED_PERCENT = 82, 55, 30


def lay_out(plan: Plan) -> None:
    region, rng, grid = plan.region, plan.rng, plan.grid
    remoteness = oval(grid.shape, grid.width // 2, grid.height // 2, 30, 18)
    crossings = [
        (x, y)
        for y in range(6, grid.height - 3, PITCH)
        for x in range(6, grid.width - 3, PITCH)
        if remoteness[y, x] < rng.between(70, 130)
    ]
    galleries, crypts, tombs = plan.blank(), plan.blank(), plan.blank()
    for x, y in crossings:
        if (x + PITCH, y) in crossings and rng.chance(GALLERY_CHANCE):
            galleries[y, x : x + PITCH + 1] = True
        if (x, y + PITCH) in crossings and rng.chance(GALLERY_CHANCE):
            galleries[y : y + PITCH + 1, x] = True
        if rng.chance(CRYPT_CHANCE):
            reach = rng.between(1, 2)
            crypts[grid.around(grid.cell(x, y), reach)] = True
            tombs[y, x] = reach == 2
    x, y = rng.choice([(x, y) for x, y in crossings if remoteness[y, x] < 40])
    chapel = box(x - 7, y - 4, 15, 9)
    crypts[chapel], tombs[chapel] = True, False

    niches = beside(galleries) & ~galleries & ~grown(crypts) & ((plan.xs + plan.ys) % 2 == 1)
    plan.paint(galleries | crypts, region.floor)
    plan.paint(niches, region.growth)
    plan.paint(niches & plan.speckle(25), region.debris)
    plan.paint(niches & plan.speckle(OCCUPIED_PERCENT), region.store)
    plan.paint(grid.mask_of(plan.spread(niches, CANDLES, apart=9)), region.sconce)
    plan.paint(tombs, region.monument)
    make_hall(plan, chapel)
    plan.tunnels |= galleries & grown(crypts) & ~crypts
    plan.door_chance = 35
