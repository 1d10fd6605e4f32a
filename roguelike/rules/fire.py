"""Setting things alight, and putting them out."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules.statuses import cure, inflict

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


def snuff(world: World, actor: Actor) -> None:
    for item in actor.pack:
        if item.lit:
            item.lit = False
            if actor is world.hero:
                world.say(f"Your {item.kind.name} is snuffed out!", "bad", "douse")
