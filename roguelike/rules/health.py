"""Wounds, healing and death."""

from roguelike.model.actor import Actor
from roguelike.model.world import Ending, Trigger, World
from roguelike.rules.awareness import alert
from roguelike.rules.narration import narrate


def hurt(world: World, victim: Actor, amount: int, cause: str) -> None:
    if not victim.alive:
        return
    if not victim.invulnerable:
        victim.hp = max(victim.hp - amount, 0)
    if victim.alive:
        alert(world, victim)
    else:
        _die(world, victim, cause)


def heal(actor: Actor, amount: int) -> None:
    actor.hp = min(actor.hp + amount, actor.max_hp)


def _die(world: World, victim: Actor, cause: str) -> None:
    narrate(world, victim, "die", "bad")
    if victim is world.hero:
        world.ending = world.ending or Ending(won=False, cause=cause)
        return
    level = world.level
    level.dismiss(victim)
    for item in victim.pack:
        level.put(item.copy(item.count), victim.cell)
    world.kills += 1
    if victim.kind.on_death:
        # Queued, because effects cause deaths: calling them from here would be a circle.
        world.triggers.append(Trigger(victim.kind.on_death, victim, victim.cell))
