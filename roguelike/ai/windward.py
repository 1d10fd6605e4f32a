"""How a monster that wants the wind gets it."""

from functools import partial

from roguelike.ai.pursuit import can_enter
from roguelike.content.effects import Reverse
from roguelike.model.actor import Actor
from roguelike.model.commands import Step, step_between
from roguelike.model.world import World
from roguelike.rules import airflow
from roguelike.rules.effects.footprint import Aim
from roguelike.rules.effects.on_draughts import lanes_reversed
from roguelike.rules.patience import is_impatient
from roguelike.rules.trajectory import Surroundings, is_in_line

WORTH_STEPS = 4  # The furthest that it goes out of its way.
DOWNWIND_WITHIN = 6


def gain_the_wind(world: World, monster: Actor, foe: Actor) -> Step | None:
    """Throw a damper that would put it upwind of its foe, or else step towards that side.

    Once it is at blows it stays, or the two could dance round each other for ever.
    """
    level, here, grid = world.level, monster.cell, world.level.grid
    if not level.terrain.at(foe.cell).blows or monster.fleeing or is_impatient(monster):
        return None
    if airflow.stands(level.terrain, here, "downwind", foe.cell, DOWNWIND_WITHIN):
        for cell in grid.neighbours(here) if monster.kind.opens_doors else ():
            throws = (each for each in level.terrain.at(cell).on_push if isinstance(each, Reverse))
            aim = Aim(Surroundings(world), None, cell)
            if any(here in lanes_reversed(each, aim) for each in throws):
                return step_between(grid, here, cell)
    gap = max(monster.kind.keeps_away, 1)
    places = airflow.upwind(level.terrain, foe.cell, gap)
    if len(places) < gap or grid.distance(here, foe.cell) == 1 or here == places[-1]:
        return None
    place, beside = places[-1], grid.neighbours(foe.cell)
    if not can_enter(level, monster, place) or grid.distance(here, place) > WORTH_STEPS:
        return None
    gap_from = partial(grid.squared_distance, place)
    ways = [c for c in grid.neighbours(here) if c == place or c not in beside]
    best = min([here, *(c for c in ways if can_enter(level, monster, c))], key=gap_from)
    clear = best == place or (best != here and is_in_line(level, best, place, WORTH_STEPS))
    return step_between(grid, here, best) if clear else None
