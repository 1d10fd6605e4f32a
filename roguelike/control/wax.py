"""How activities deal with wax: they rest where it will not melt, and wait for it to set."""

from roguelike.base.geometry import Mask, grown
from roguelike.control.pathfinding import next_along, route_to, safe_ground, step_along
from roguelike.model.commands import WAIT, Command, Step
from roguelike.model.world import World
from roguelike.rules.wax import is_firm

FIRM_WITHIN = 6  # Steps.


def would_melt_footing(world: World) -> bool:
    """Whether the hero's flame would melt wax under or onto them, if they stayed."""
    hero, level = world.hero, world.level
    heats = level.terrain.warmable and (hero.has_flame or hero.traits.hot)
    return heats and not hero.traits.flies and not is_firm(level.memory, hero.cell)


def step_to_firm_ground(world: World) -> Step | None:
    """A step towards the nearest cell where a flame can be kept, if there is one close by."""
    memory = world.level.memory
    wax = memory.where("warms_to")
    route = route_to(world, ~wax & ~grown(wax & ~memory.where("walkable")))
    near = len(route) <= FIRM_WITHIN and not world.hero.traits.holds
    return step_along(world, route) if near else None


def wait_for_wax(world: World, goals: Mask) -> Command | None:
    """With only molten wax barring the way, walk up to it and let it set."""
    level = world.level
    molten = level.memory.where("sets") & level.known
    if not molten.any():
        return None
    route = route_to(world, goals, (safe_ground(world) | molten).astype("int8"))
    if not (molten.take(route).any() if route else False) or not next_along(world, route):
        return None
    if not molten.item(route[-1]):
        return step_along(world, route)
    return None if would_melt_footing(world) and level.memory.at(world.hero.cell).cools_to else WAIT
