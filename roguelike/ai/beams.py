"""Monsters that make use of beams: they stand in them, swing them, shut them off or aim them."""

from roguelike.ai.pursuit import approach, can_enter
from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command, step_between
from roguelike.model.world import World
from roguelike.rules.abilities import why_unusable
from roguelike.rules.beams import beam_cells, flashed
from roguelike.rules.patience import is_impatient
from roguelike.rules.perception import can_see, is_seen
from roguelike.rules.trajectory import Surroundings, is_in_line

GOES_UP_TO = 6  # Cells, to a beam, a mirror or a lantern.
LEAVES_FOE_FROM = 2  # With a foe nearer than this, it has other things to do.
MOST_TRIED = 8


def use_beams(world: World, monster: Actor, foe: Actor) -> Command | None:
    """What a monster does about beams before it thinks of closing in, if anything."""
    gap = world.level.grid.distance(monster.cell, foe.cell)
    if monster.traits.holds or monster.fleeing or is_impatient(monster):
        return None
    if monster.kind.to_beams == "swings":
        return _swing(world, monster, foe, gap)
    if gap < LEAVES_FOE_FROM:
        return None
    if monster.kind.to_beams == "seeks":
        return _seek(world, monster, foe)
    if monster.kind.to_beams == "shutters":
        return _shutter(world, monster)
    return _line_up(world, monster, foe) if monster.kind.casts else None


def _seek(world: World, monster: Actor, foe: Actor) -> Command | None:
    """Make for a beam from which it could use an ability that needs one."""
    level = world.level
    if monster.cell in level.view.beams.cells:
        return None
    ready = [a for a in monster.abilities if a.needs and not why_unusable(world, monster, a)]
    cells = beam_cells(Surroundings(world), monster.cell, GOES_UP_TO) if ready else []
    for cell in [cell for cell in cells if can_enter(level, monster, cell)][:MOST_TRIED]:
        for ability in (a for a in ready if a.needs is level.view.beams.cells[cell]):
            far_enough = level.grid.distance(cell, foe.cell) > ability.beyond
            if far_enough and is_in_line(level, cell, foe.cell, ability.range):
                return approach(world, monster, cell)
    return None


def _swing(world: World, monster: Actor, foe: Actor, gap: int) -> Command | None:
    """Stand by a mirror that has a beam on it, and turn it when that would catch the foe.

    It does so only in the hero's sight, so that the forecast always has warning of it.
    """
    level, around, distance = world.level, Surroundings(world), world.level.grid.distance
    mirrors = [
        cell
        for cell in level.view.beams.cells
        if level.terrain.at(cell).is_mirror and distance(cell, monster.cell) <= GOES_UP_TO
    ]
    mirrors.sort(key=lambda cell: distance(cell, monster.cell))
    useful = [cell for cell in mirrors if foe in flashed(around, cell, monster)]
    if not mirrors:
        return None
    mirror = (useful or mirrors)[0]
    beside = distance(mirror, monster.cell) == 1
    if beside and useful and can_see(world, monster) and is_seen(world, mirror):
        return step_between(level.grid, monster.cell, mirror)
    if gap < LEAVES_FOE_FROM or distance(mirror, foe.cell) > 2 * GOES_UP_TO:
        return None
    return WAIT if beside else _go_beside(world, monster, mirror)


def _shutter(world: World, monster: Actor) -> Command | None:
    level, grid, here = world.level, world.level.grid, monster.cell
    box = grid.around(here, GOES_UP_TO)
    able = level.terrain.where("casts", box) & level.terrain.where("pushes_to", box)
    lanterns = grid.cells_where(able, box)
    if not lanterns:
        return None
    lantern = min(lanterns, key=lambda cell: grid.distance(cell, here))
    if grid.distance(lantern, here) == 1:
        return step_between(grid, here, lantern)
    return _go_beside(world, monster, lantern)


def _go_beside(world: World, monster: Actor, device: Cell) -> Command | None:
    """A step towards the nearest place that is beside it, and not in a beam if there is one."""
    level, here = world.level, monster.cell
    places = [cell for cell in level.grid.neighbours(device) if can_enter(level, monster, cell)]
    places.sort(key=lambda cell: (cell in level.view.beams.cells, level.grid.distance(cell, here)))
    near = (cell for cell in places if is_in_line(level, here, cell, GOES_UP_TO + 1))
    return approach(world, monster, place) if (place := next(near, None)) else None


def _line_up(world: World, monster: Actor, foe: Actor) -> Command | None:
    """One that casts beams closes in by a step that puts one on its foe, if there is such."""
    level, grid = world.level, world.level.grid
    gap = grid.distance(monster.cell, foe.cell)
    for cell in grid.neighbours(monster.cell):
        straight = 0 in grid.delta(cell, foe.cell) and grid.distance(cell, foe.cell) < gap
        if straight and can_enter(level, monster, cell) and is_in_line(level, cell, foe.cell, gap):
            return step_between(grid, monster.cell, cell)
    return None
