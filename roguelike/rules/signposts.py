"""Telling the hero what lies beyond stairs, before they are taken."""

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.content.omens import Omen
from roguelike.model import events
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.side_doors import side_beyond


def omen_beyond(world: World, cell: Cell) -> Omen | None:
    """The omen of the level to which the stairs down on this cell lead."""
    level = world.level
    leads_down = level.terrain.at(cell).stairs > 0 and not world.hero.ember
    return world.omens.get(level.exit_at(cell) or "") if leads_down else None


def note_stairs_to_announce(world: World) -> None:
    """Note the stairs of a new level that will have something to tell when they are seen."""
    level = world.level
    stairs = level.grid.cells_where(level.terrain.where("stairs"))
    level.unheralded = [
        cell for cell in stairs if omen_beyond(world, cell) or cell in (level.door, *level.forks)
    ]


def announce_stairs_in_view(world: World) -> None:
    """Tell of those that have come into view. Of two ways to one level, only the first tells."""
    level = world.level
    while cell := next((c for c in level.unheralded if level.view.visible_at[c]), None):
        announce_stairs(world, cell)


def announce_stairs(world: World, cell: Cell) -> None:
    """Tell what lies beyond the stairs on this cell, if there is anything to tell."""
    level, beyond = world.level, world.level.exit_at(cell)
    level.unheralded = [each for each in level.unheralded if level.exit_at(each) != beyond]
    if cell in level.forks:
        _show_forks(level, cell)
        usual, *others = level.forks.values()
        for other in others:
            world.emit(events.ForkFound(usual, other))
    if omen := omen_beyond(world, cell):
        world.emit(events.OmenForetold(omen))
    elif cell == level.door and (side := side_beyond(level)):
        world.emit(events.SideDoorFound(side))


def _show_forks(level: Level, seen: Cell) -> None:
    """Make every way down known, with a path to it, so that none is missed in the dark."""
    grid, terrain = level.grid, level.terrain
    out = steps_from(grid.mask_of([seen]), terrain.routes)
    shown = grid.mask_of(list(level.forks))
    for stairs in level.forks:
        if (length := out.item(stairs)) != UNREACHED:
            back = steps_from(grid.mask_of([stairs]), terrain.routes)
            shown |= (out <= length) & (back == length - out)
    level.make_known(shown & ~level.known)
