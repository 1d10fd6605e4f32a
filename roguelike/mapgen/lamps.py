"""Where lights stand: sconces, cold lamps, and the hero's own along the way home."""

import numpy as np
from tcod.path import hillclimb2d

from roguelike.base.geometry import Cell, Mask, grown
from roguelike.mapgen.obstacles import free_for_props, place_where_avoidable
from roguelike.mapgen.plan import GenerationError, LevelPlan
from roguelike.mapgen.shapes import beside, neighbour_counts, shrunk

LIGHTS = 11  # Counting those that the generator has already put up.
LEAST_SCONCES = 3
LAMPS_APART = 12
LAMP = "cold_lamp"


def place_sconces(plan: LevelPlan) -> None:
    """Put lights on stretches of wall that face open floor."""
    region, ground = plan.region, plan.ground()
    facing = plan.holds(region.wall) & plan.inner & ~plan.reserved & beside(ground)
    facing &= (neighbour_counts(ground) == 3) & grown(grown(shrunk(ground)))
    facing &= ~grown(plan.where("opens_to") | plan.where("aflame"))
    lights = plan.grid.cells_where(plan.where("light") & ~plan.reserved)
    for cell in lights:
        facing[plan.grid.around(cell, 4)] = False
    sconces = plan.spread(facing, max(LIGHTS - len(lights), LEAST_SCONCES), apart=9)
    plan.paint_cells(sconces, region.sconce)


def place_cold_lamps(plan: LevelPlan) -> None:
    """Stand the region's lamps in the open, far apart, and away from other lights."""
    ground = plan.ground()
    spots = free_for_props(plan, ground) & (neighbour_counts(ground) >= 7)
    unlit = spots.copy()
    for cell in plan.grid.cells_where(plan.where("light")):
        unlit[plan.grid.around(cell, 3)] = False
    count = plan.region.lamps.roll(plan.rng)
    cells = plan.spread(unlit, count, LAMPS_APART)
    if len(cells) < count:
        cells = plan.spread(spots, count, LAMPS_APART // 2)
    lamp = plan.content.terrain[LAMP]
    placed = place_where_avoidable(plan, cells, lamp, ground)
    if len(placed) == count:
        return
    # A cramped level has little open ground, so the rest stand wherever there is a way round.
    spots = free_for_props(plan, ground) & ~grown(plan.grid.mask_of(placed))
    while len(placed) < count and spots.any():
        cell = plan.pick(spots)
        spots.put(cell, False)
        placed += place_where_avoidable(plan, [cell], lamp, ground)


def place_burning_lamps(plan: LevelPlan, count: int) -> list[Cell]:
    """Stand so many lamps at even steps along the shortest way, each as near to it as it can be."""
    assert plan.entrance and plan.exit
    grid, ground = plan.grid, plan.ground()
    burning = plan.content.terrain[LAMP].lights_to or plan.content.terrain[LAMP]
    steps = plan.steps_from(plan.exit)
    way = hillclimb2d(steps, grid.xy(plan.entrance)[::-1], True, True)
    on_way = grid.mask_of([grid.cell(x, y) for y, x in way.tolist()])
    # A lamp may stand in a wall, as well as on ground that has a way round it.
    niches = plan.holds(plan.region.wall) & plan.inner & (neighbour_counts(ground) > 0)
    spots = (niches | (ground & ~plan.where("opens_to"))) & ~on_way & ~plan.kept_clear
    lamps: list[Cell] = []
    for number in range(count):
        y, x = way[(2 * number + 1) * len(way) // (2 * count)].tolist()
        lamps.append(_nearest_spot(plan, spots, x, y))
        while not niches.item(lamps[-1]):
            if place_where_avoidable(plan, lamps[-1:], burning, ground):
                break
            lamps[-1] = _nearest_spot(plan, spots, x, y)
    plan.paint_cells(lamps, burning)
    return lamps


def _nearest_spot(plan: LevelPlan, spots: Mask, x: int, y: int) -> Cell:
    """It is taken out of `spots`."""
    if not spots.any():
        raise GenerationError("there is no room for the lamps")
    cell = int(np.where(spots, plan.squared_distances(x, y), spots.size**2).argmin())
    spots.put(cell, False)
    return cell
