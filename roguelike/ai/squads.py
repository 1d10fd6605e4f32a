"""How a squad keeps together while it has nobody to hunt."""

from roguelike.ai.pursuit import can_enter
from roguelike.model.actor import WANDERING, Actor
from roguelike.model.commands import WAIT, Command, step_between
from roguelike.model.world import World
from roguelike.rules.awareness import squadmates

CLOSE = 2
STRAGGLING = 4


def keep_together(world: World, monster: Actor) -> Command | None:
    """Follow the squad's leader, or as leader go back for a straggler. None if free to wander.

    It steps straight at its mate, since a distance map for each squad would slow every turn.
    """
    level, here = world.level, monster.cell
    distance = level.grid.distance
    mates = [
        mate
        for mate in squadmates(world, monster)
        if mate.mind is WANDERING
        and not (mate.traits.holds or mate.kind.lurks or mate.kind.confined)
    ]
    if not mates:
        return None
    mate = min(mates, key=lambda each: each.id)
    if mate.id > monster.id:
        mate = max(mates, key=lambda each: distance(here, each.cell))
        if distance(here, mate.cell) < STRAGGLING:
            return None
    elif distance(here, mate.cell) <= CLOSE:
        return WAIT
    gap = distance(here, mate.cell)
    for cell in level.grid.neighbours(here):
        if distance(cell, mate.cell) < gap and can_enter(level, monster, cell):
            return step_between(level.grid, here, cell)
    return None
