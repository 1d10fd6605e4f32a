"""What happens once a turn, whoever acts."""

from roguelike.model.actor import Actor
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import aftermath, fire, footing, gas, health, statuses, torches
from roguelike.rules.outcomes import Events
from roguelike.rules.reactions import react


def end_turn(world: World) -> Events:
    level, terrain = world.level, world.level.terrain
    if terrain.restless:
        react(world)
        for cell in list(level.items):  # The bridge or the ice may have gone from under them.
            footing.swallow_items(world, cell)
    if terrain.gases:
        yield from aftermath.ignite_gases(world)
        gas.diffuse(terrain)
    torches.burn_on_floor(world)
    for actor in (world.hero, *level.monsters):
        ground = terrain.at(actor.cell)
        if ground.eventful:
            footing.stand(world, actor, ground)
        if actor.submerged and not ground.deep:
            actor.submerged = 0
        if terrain.gases:
            footing.breathe(world, actor)
        if actor.pack:
            torches.burn_carried(world, actor)
        if actor.statuses:
            if ground.burns_to and any(status.aflame for status in actor.statuses):
                fire.kindle(world, actor.cell)
            statuses.endure(world, actor)
        if actor.kind.heals_every and actor.hp < actor.max_hp:
            _mend(world, actor)
    if world.triggers or world.sparks:
        yield from aftermath.settle(world)


def _mend(world: World, actor: Actor) -> None:
    due = world.tick // TICKS_PER_TURN % actor.kind.heals_every == 0
    if due and actor.alive and not any(status.damage for status in actor.statuses):
        health.heal(actor, max(actor.max_hp // 30, 1))
