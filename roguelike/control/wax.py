"""How activities deal with wax: they rest where it will not melt, and wait for it to set."""

from roguelike.base.geometry import Mask, grown
from roguelike.control.pathfinding import next_along, route_to, safe_ground, step_along
from roguelike.model.commands import WAIT, Command, Drop, Get, Step, Use
from roguelike.model.world import World
from roguelike.rules.equipment import change_time
from roguelike.rules.perception import visible_foes
from roguelike.rules.wax import is_firm

FIRM_WITHIN = 6  # Steps.


def would_melt_footing(world: World) -> bool:
    """Whether the hero's flame would melt wax under or onto them, if they stayed."""
    hero, level = world.hero, world.level
    heats = level.terrain.warmable and (hero.has_flame or hero.traits.hot)
    return heats and not hero.traits.flies and not is_firm(level.memory, hero.cell)


def about_lingering(world: World, time: int = 100) -> str:
    """The warning against spending so much time here, if the hero would be in molten wax."""
    hero, memory = world.hero, world.level.memory
    if not world.level.terrain.warmable or hero.traits.flies:
        return ""
    if (ground := memory.at(hero.cell)).sets and ground.affects(hero.traits):
        return f"You are standing in {ground.name}."
    if not would_melt_footing(world):
        return ""
    walls = (memory.at(cell) for cell in world.level.grid.neighbours(hero.cell))
    for kind in (ground, *(wall for wall in walls if not wall.walkable)):
        after = kind
        for _ in range(-(-time // hero.speed)):
            after = after.warms_to or after
        if after.sets:
            way = "under" if kind is ground else "beside"
            return f"Your flame would melt the {kind.name} {way} you."
    return ""


def about_handling(world: World, command: Get | Drop | Use) -> str:
    """The same for a command of the pack's. A potion or a scroll in a fight gets no warning."""
    item = None if isinstance(command, Get) else world.hero.item(command.letter)
    if item and isinstance(command, Use):
        if item.lit or (visible_foes(world) and not item.kind.slot):
            return ""
        return about_lingering(world, change_time(item))
    return about_lingering(world, change_time(item) if item and item.worn else 100)


def why_held(world: World) -> str:
    """Why no walk can begin, if wax holds the hero. Struggling would only let a flame melt it."""
    hero, ground = world.hero, world.level.memory.at(world.hero.cell)
    if not (hero.traits.holds and (ground.sets or ground.warms_to)):
        return ""
    if ground.sets:
        return f"You are held in the {ground.name}. Wait to crack out, and then walk clear."
    if would_melt_footing(world):
        return "You are held, and your flame will melt the wax and scald you. Douse it, or wait."
    return ""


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
