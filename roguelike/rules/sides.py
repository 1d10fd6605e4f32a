"""Changing sides."""

from roguelike.model.actor import Actor, Mind
from roguelike.model.world import World
from roguelike.rules.narration import narrate


def recruit(world: World, monster: Actor) -> None:
    narrate(world, monster, "join you", "notice", cue="growth")
    enlist(world, monster)


def enlist(world: World, monster: Actor) -> None:
    monster.ally, monster.mind, monster.relentless = True, Mind.WANDERING, False
    monster.goal = monster.windup = None
    world.level.note_sides()
