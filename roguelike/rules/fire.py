"""Fire on the ground, and water's answer to it."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules.statuses import cure, inflict

SPREAD_CHANCE = 45
BURNING_TURNS = 4


def kindle(world: World, cell: Cell) -> None:
    """Set the ground alight, if it burns."""
    terrain = world.level.terrain
    if flames := terrain.at(cell).burns_to:
        terrain.set(cell, flames)


def set_alight(world: World, actor: Actor) -> None:
    inflict(world, actor, world.content.statuses["burning"], BURNING_TURNS)


def put_out(world: World, actor: Actor) -> None:
    for status in [status for status in actor.statuses if status.aflame]:
        cure(world, actor, status)


def burn_terrain(world: World) -> None:
    """One turn of fire: it catches on neighbours and whoever stands in it, and dies down."""
    level = world.level
    terrain = level.terrain
    # Sorted, because a loaded level does not know the order in which its fires began.
    for cell in sorted(terrain.fading):
        kind = terrain.at(cell)
        if kind.aflame:
            if actor := level.occupants.get(cell):
                set_alight(world, actor)
            for neighbour in level.grid.neighbours(cell):
                if terrain.at(neighbour).burns_to and world.rng.chance(SPREAD_CHANCE):
                    kindle(world, neighbour)
        if kind.fades_to and world.rng.chance(kind.fade_chance):
            terrain.set(cell, kind.fades_to)
