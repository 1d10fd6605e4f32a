"""What happens once a turn, whoever acts."""

from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import effects, fire, health, statuses, torches
from roguelike.rules.outcomes import Events


def end_turn(world: World) -> Events:
    level = world.level
    turn = world.tick // TICKS_PER_TURN
    if level.terrain.fading:
        fire.burn_terrain(world)
    torches.burn_on_floor(world)
    for actor in (world.hero, *level.monsters):
        if actor.pack:
            torches.burn_carried(world, actor)
        if actor.statuses:
            statuses.endure(world, actor)
        pace = actor.kind.heals_every
        if pace and turn % pace == 0 and actor.alive and not any(s.damage for s in actor.statuses):
            health.heal(actor, max(actor.max_hp // 30, 1))
    if world.triggers:
        yield from effects.settle(world)
