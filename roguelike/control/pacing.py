"""Timing a route's steps, so that the beat never finds the hero in machinery."""

from itertools import groupby, takewhile

from roguelike.base.geometry import Cell
from roguelike.control.intents import Stop
from roguelike.control.pathfinding import is_safe
from roguelike.model.commands import WAIT, Command, Step, step_between
from roguelike.model.world import World
from roguelike.rules import beat, odds
from roguelike.rules.movement import struck_by_step

LONGEST_RUN = 16  # Cells of machinery that are planned for at once.
MOST_ACTIONS = 40


def paced(world: World, route: list[Cell], step: Step) -> Command | Stop:
    """A route's next `step`, or the wait or the step aside that must come first.

    The route, which is last cell first, is changed to match.
    """
    level, here = world.level, world.hero.cell
    if not route or not (level.memory.at(here).is_machine or level.memory.at(route[-1]).is_machine):
        return step
    ahead = route[: -LONGEST_RUN - 1 : -1]
    run = list(takewhile(lambda cell: level.memory.at(cell).is_machine, ahead))
    stretch = route[-len(run) - 1 :]
    if path := _timed_path(world, stretch):
        cells = [cell for cell, _ in groupby([here, *path])][1:]
        route[-len(stretch) :] = cells[::-1]
        return WAIT if path[0] == here else step_between(level.grid, here, path[0])
    if not any(beat.would_harm(world, cell, world.hero) for cell in run or stretch):
        return step  # A track that cannot be outrun only sets the hero back.
    return Stop("There is no time to get through the machinery between beats.")


def catches(world: World, cell: Cell) -> bool:
    """Whether the beat would crush or carry a hero who was there."""
    hero, memory = world.hero, world.level.memory
    if not memory.at(cell).moves_actors:
        return False
    return bool(beat.ride(memory, cell, hero.traits)) or beat.would_harm(world, cell, hero)


def _timed_path(world: World, stretch: list[Cell]) -> list[Cell]:
    """Where to be after each action, to reach the stretch's end soonest. It keeps beside it."""
    level, hero, goal = world.level, world.hero, stretch[0]
    near = [c for cell in stretch for c in (cell, *level.grid.neighbours(cell))]
    usable = {
        cell: catches(world, cell) for cell in near if cell in stretch or _is_clear(world, cell)
    }
    usable[hero.cell] = catches(world, hero.cell)
    queue: list[tuple[list[Cell], int, int]] = [([hero.cell], world.tick, hero.energy)]
    tried = {(hero.cell, world.tick)}
    for path, tick, energy in queue:
        at = path[-1]
        ways = sorted(level.grid.neighbours(at), key=lambda cell: cell not in stretch)
        for cell in (at, *ways) if len(path) <= MOST_ACTIONS else ():
            if cell not in usable or (cell != at and not _is_open(world, cell, tick)):
                continue
            time = 100 if cell == at else odds.step_time(hero, level.memory.at(cell))
            then, left = beat.ready_again(hero, tick, energy, time)
            if usable[cell] and beat.falls_between(tick, then):
                continue
            # To end in machinery, there must be a turn to spare for whatever is there.
            spare = not beat.falls_between(then, beat.ready_again(hero, then, left, 100)[0])
            if cell == goal and (spare or not usable[cell]):
                return [*path[1:], cell]
            if (cell, then) not in tried:
                tried.add((cell, then))
                queue.append(([*path, cell], then, left))
    return []


def _is_clear(world: World, cell: Cell) -> bool:
    """Whether it would do to stand aside on."""
    level, ground = world.level, world.level.memory.at(cell)
    is_floor = level.known.item(cell) and (ground.walkable or ground.beats_to)
    if not is_floor or ground.on_enter or ground.on_stand:
        return False
    beside = level.grid.distance(world.hero.cell, cell) == 1
    if beside and struck_by_step(world, world.hero, cell):
        return False
    return is_safe(world, cell, timed=True) and not (
        world.hero.has_flame and level.fumes.item(cell)
    )


def _is_open(world: World, cell: Cell, tick: int) -> bool:
    """Whether a shutter would be open by then. Anything else always is."""
    ground = world.level.memory.at(cell)
    if ground.beats_to is None:
        return True
    for _ in range(tick // beat.BAR_TICKS - world.tick // beat.BAR_TICKS):
        ground = ground.beats_to or ground
    return ground.walkable
