"""Going to a chosen cell, by the stairs if it is on another level."""

from roguelike.ai.errands.kinds import Stop, Travel
from roguelike.ai.errands.walking import carry_on, head_for, obstacle
from roguelike.ai.wayfinding import known_stairs
from roguelike.base.geometry import Cell, Mask, grown, sign
from roguelike.model.commands import Climb, Command, step_between
from roguelike.model.world import World


def travel(world: World, errand: Travel) -> Command | Stop:
    level, grid, here = world.level, world.level.grid, world.hero.cell
    if errand.depth is not None and (way := sign(errand.depth - level.depth)):
        if not (stairs := known_stairs(level, way)):
            return Stop(f"You know of no stairs {'down' if way > 0 else 'up'} from this depth.")
        return Climb(way) if here in stairs else _walk(world, errand, grid.mask_of(stairs))
    beside = level.known.flat[errand.goal] and not level.memory.at(errand.goal).passable
    if grid.distance(here, errand.goal) > int(beside):
        goal = grid.mask_of([errand.goal])
        return _walk(world, errand, grown(goal) if beside else goal, errand.goal)
    if errand.enter and level.memory.at(errand.goal).sells:
        errand.enter = False
        return step_between(grid, here, errand.goal)
    return Stop("You have arrived.")


def _walk(world: World, errand: Travel, goals: Mask, chosen: Cell | None = None) -> Command | Stop:
    step = carry_on(world, errand) or head_for(world, errand, goals, chosen)
    return step or Stop(obstacle(world, errand, goals) or "You know of no way there.")
