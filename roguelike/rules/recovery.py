"""Healing over time, and the food that pays for it."""

from roguelike.model import events
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import Trigger, World
from roguelike.rules import (
    bosses,
    health,
    odds,
)
from roguelike.rules.perception import ref
from roguelike.rules.statuses import inflict

ALLIES_HEAL_EVERY = 6
HEALS_IN_TURNS = 40  # From nothing to full health, for a monster that has lost the hero.
HUNGRY = 300
FOOD_FOR_FULL_HEALTH = 500


def regenerate(world: World, actor: Actor) -> None:
    """Give a wounded actor a turn of natural healing."""
    if actor.kind.boss:
        bosses.mend(world, actor)
    elif actor.mind is AiState.WANDERING and not (actor.ally or actor.traits.unhealing):
        health.heal(world, actor, world.accrued(100 * actor.max_hp, HEALS_IN_TURNS))
    every = actor.kind.heals_every or (ALLIES_HEAL_EVERY if actor.ally else 0)
    if every and not actor.traits.unhealing:
        before, times = actor.hp, world.accrued(100 + actor.traits.mending, every)
        room = max(mends_to(actor) - actor.hp, 0)
        health.heal(world, actor, min(times * max(actor.max_hp // 30, 1), room))
        if actor.food:
            actor.food = max(actor.food - food_to_heal(actor, actor.hp - before), 0)


def mends_to(actor: Actor) -> int:
    """The most health that rest can bring an actor to: with no food, only half."""
    most = actor.max_hp // 2 if actor.food == 0 else actor.max_hp
    for challenge in actor.challenges:
        most = min(most, -(-actor.max_hp * challenge.mends_to // 100))
    return most


def food_to_heal(actor: Actor, health: int) -> int:
    """The food that it costs to mend so much by resting, besides that of the time it takes."""
    cost = odds.boosted(FOOD_FOR_FULL_HEALTH, actor.traits.appetite)
    return -(-cost * health // actor.max_hp)


def use_food(world: World, actor: Actor, before: int) -> None:
    """Use up a turn's food, eating plain food in passing. Hunger only limits healing."""
    actor.food = max((actor.food or 0) - world.accrued(100 + actor.traits.appetite), 0)
    if actor.food > HUNGRY or not actor.alive:
        return
    if meal := next((item for item in actor.pack if item.kind.staple), None):
        world.emit(events.Ate(ref(world, actor), actor.part_with(meal, 1)))
        world.triggers.append(Trigger(meal.kind.effects, actor, actor.cell))
    elif before > HUNGRY:
        world.emit(events.Hungry(ref(world, actor)))
    elif not actor.food:
        inflict(world, actor, world.content.statuses["famished"], 2)
