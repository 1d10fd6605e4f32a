"""Hunger never kills. It stops a hero healing, so that resting has a price."""

from roguelike.model.actor import Actor
from roguelike.model.world import Trigger, World
from roguelike.rules.narration import narrate
from roguelike.rules.statuses import inflict

HUNGRY = 300


def digest(world: World, actor: Actor) -> None:
    """Plain food is eaten when it is needed, in passing."""
    before = actor.food or 0
    actor.food = max(before - world.accrued(100 + actor.traits.appetite), 0)
    if actor.food > HUNGRY or not actor.alive:
        return
    if meal := next((item for item in actor.pack if item.kind.staple), None):
        narrate(world, actor, f"eat {actor.part_with(meal, 1).name} as you go", cue="use")
        world.triggers.append(Trigger(meal.kind.effects, actor, actor.cell))
    elif before > HUNGRY:
        narrate(world, actor, "are hungry, and have no plain food left", "bad", cue="danger")
    elif not actor.food:
        inflict(world, actor, world.content.statuses["famished"], 2)
