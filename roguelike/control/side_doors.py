"""When exploring or resting must end, if a side door's count is to be beaten."""

import numpy as np

from roguelike.base.grammar import so_many
from roguelike.control.pathfinding import known_stairs, route_to
from roguelike.model.world import World
from roguelike.rules.side_doors import TURNS_PER_STEP, side_beyond, turns_left

SPARE_TURNS = 15


def door_warning(world: World) -> str:
    """The warning that there is only just time to reach the door, from either side, if so."""
    level, left = world.level, turns_left(world)
    if left is None:
        return ""
    side = side_beyond(level)
    doors = [level.door] if side and level.door else known_stairs(level, -1)
    ground = (level.known & level.memory.where("passable")).astype(np.int8)
    steps = len(route_to(world, level.grid.mask_of(doors), ground))
    if not steps or left > TURNS_PER_STEP * steps + SPARE_TURNS:
        return ""
    turns, walk = so_many(left, "turn"), so_many(steps, "step")
    if side:
        count = f"The side door to {side.name} shuts in {turns}, and is {walk} away."
        return f"{count} Go there now, or carry on and let it shut."
    return f"You will be put out in {turns}, and the way out is {walk} away."
