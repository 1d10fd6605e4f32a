"""Running: straight across a room, or along a passage, as far as anything of interest."""

from roguelike.base.geometry import Cell
from roguelike.control.intents import RunAhead, Stop
from roguelike.control.walking import why_barred
from roguelike.model.commands import STEPS, Command
from roguelike.model.level import Level
from roguelike.model.world import World

DIAGONALS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def run(world: World, activity: RunAhead) -> Command | Stop:
    """The run's next step, or why it stops."""
    level, grid, here, trail = world.level, world.level.grid, world.hero.cell, activity.trail
    if trail[-1:] != [here]:  # Opening a door or struggling leaves the hero in place.
        trail.append(here)
    ahead = here + grid.offsets[activity.direction]
    if len(trail) > 1:
        onward = _onward(level, trail, ahead)
        if stop := _sight(world, here, trail[-2], onward):
            return stop
        if isinstance(onward, Stop):
            return onward
        ahead = onward
    if ahead in trail:
        return Stop("You have come full circle.")
    if why := why_barred(world, ahead):
        return Stop(why)
    ground = level.memory.at(ahead)
    if ground.moves_actors or (ground.on_stand and not level.memory.at(here).on_stand):
        return Stop(f"You stop short of the {ground.name}.")
    activity.direction = grid.direction(here, ahead)
    return STEPS[activity.direction]


def _onward(level: Level, trail: list[Cell], ahead: Cell) -> Cell | Stop:
    last, here = trail[-2:]
    ways = _ways(level, here)
    behind = [last] if last in ways else level.grid.neighbours(last)
    ways = [cell for cell in ways if cell not in behind]
    if _is_passage(level, here):
        if len(ways) == 1:
            return ways[0]
        return Stop("The way forks." if ways else "This is a dead end.")
    if len(trail) > 2 and _is_passage(level, last):
        return Stop("The way opens out.")
    if any(cell != ahead and _is_passage(level, cell) for cell in ways):
        return Stop("You stop beside an opening.")
    return ahead


def _sight(world: World, here: Cell, last: Cell, onward: Cell | Stop) -> Stop | None:
    """Something underfoot, or newly alongside. What lies on the way is run onto first."""
    level = world.level
    passed = [last, *level.grid.neighbours(last)]
    for cell in [here, *(cell for cell in level.grid.neighbours(here) if cell not in passed)]:
        ground, place = level.memory.at(cell), "at" if cell == here else "beside"
        if cell == onward and ground.walkable:
            continue
        if kind := level.remembered_items.get(cell):
            return Stop(f"You stop {place} the {world.apparent_kind(kind).name}.")
        if ground.stairs or ground.sells or ground.opens_to or ground.pushes_to:
            return Stop(f"You stop {place} the {ground.name}.")
    return None


def _is_open(level: Level, cell: Cell) -> bool:
    ground = level.memory.at(cell)
    return bool(level.known.flat[cell] and (ground.walkable or ground.opens_to))


def _ways(level: Level, cell: Cell) -> list[Cell]:
    """Open neighbours, less the diagonals that only cut a corner."""
    width = level.grid.width
    ways = [cell + step for step in (1, -1, width, -width) if _is_open(level, cell + step)]
    return ways + [
        corner
        for dx, dy in DIAGONALS
        if _is_open(level, corner := cell + dx + dy * width)
        and cell + dx not in ways
        and cell + dy * width not in ways
    ]


def _is_passage(level: Level, cell: Cell) -> bool:
    """Whether it is part of no open square of four cells."""
    width = level.grid.width
    return not any(
        all(_is_open(level, cell + step) for step in (dx, dy * width, dx + dy * width))
        for dx, dy in DIAGONALS
    )
