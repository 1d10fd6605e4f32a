"""An activity's way to its goal, and what to blame when there is none."""

import numpy as np

from roguelike.base.geometry import Cell, Mask
from roguelike.base.grammar import capitalised
from roguelike.content.terrain import GROUND, TerrainKind
from roguelike.control.intents import BaseActivity
from roguelike.control.pathfinding import is_in_the_way, route_to, safe_ground, step_along
from roguelike.control.warnings import peril_at
from roguelike.describe.events import the
from roguelike.model.actor import Actor
from roguelike.model.commands import Step
from roguelike.model.world import World
from roguelike.rules.movement import struck_by_step
from roguelike.rules.perception import seen_at

SNAG_COST = 4  # A web or a heap of bones is worth a short way round.
HAZARD_COST = 20


def follow_route(world: World, activity: BaseActivity) -> Step | None:
    """The next step of the route, if it is still safe and would strike nobody."""
    step = step_along(world, activity.route)
    if step is None or foes_struck(world, activity.route[-1]):
        return None
    return None if len(activity.route) > 1 and _is_plate(world, activity.route[-1]) else step


def plan_route(
    world: World, activity: BaseActivity, goals: Mask, chosen: Cell | None = None
) -> Step | None:
    """Find a new route. It treads on no pressure plate but one that the player has `chosen`."""
    level, grid, memory = world.level, world.level.grid, world.level.memory
    safe = safe_ground(world)
    blocked = level.view.visible & ~safe & (memory.where("passable") | memory.where("boiling"))
    activity.shunned = list(dict.fromkeys(activity.shunned + grid.cells_where(blocked)))
    ground = safe.astype(np.int8)
    for cell in grid.cells_where(safe & memory.where("on_enter")):
        ground.flat[cell] = 0 if _is_plate(world, cell) and cell != chosen else SNAG_COST
    while True:
        ground.put(activity.shunned, 0)
        activity.route = route_to(world, goals, ground)
        if (step := follow_route(world, activity)) or not activity.route:
            return step
        activity.shunned.append(activity.route[-1])


def foes_struck(world: World, cell: Cell) -> list[Actor]:
    """Whom a step to this neighbouring cell would attack, with a spear, a rapier or a flail."""
    free = world.level.memory.at(cell).walkable and not seen_at(world, cell)
    return struck_by_step(world, world.hero, cell) if free else []


def why_no_route(world: World, goals: Mask) -> str:
    """A sentence on what bars the way to the goals. It is empty if no way is known at all."""
    level, memory = world.level, world.level.memory
    passable = level.known & memory.where("passable")
    ground = passable + np.int8(HAZARD_COST) * (level.known & ~passable & memory.where("walkable"))
    route = route_to(world, goals, ground)
    for cell in reversed(route):
        if why := why_barred(world, cell):
            return why
    return "The way was blocked when you last saw it." if route else ""


def why_barred(world: World, cell: Cell) -> str:
    """A sentence on why no activity enters this cell, if none does."""
    level, ground = world.level, world.level.memory.at(cell)
    other, peril = seen_at(world, cell), peril_at(world, cell)
    if other and is_in_the_way(other):
        name = the(world, other)
    elif peril:
        name = peril.name
    elif not ground.passable or _is_plate(world, cell):
        name = f"the {ground.name}"
    elif world.hero.has_flame and level.fumes.flat[cell]:
        name = "explosive gas"
    elif level.grid.distance(world.hero.cell, cell) == 1 and (foes := foes_struck(world, cell)):
        return f"Another step would strike {the(world, foes[0])}."
    else:
        return ""
    return capitalised(f"your way is barred by {name}.")


def is_plate(ground: TerrainKind) -> bool:
    """Whether it is a pressure plate or a trap, which no activity treads on unasked."""
    return bool(ground.on_enter) and ground.height == GROUND


def _is_plate(world: World, cell: Cell) -> bool:
    return is_plate(world.level.memory.at(cell))
