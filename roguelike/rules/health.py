"""Wounds, healing and death."""

from roguelike.model.actor import Actor
from roguelike.model.world import Ending, Trigger, World
from roguelike.rules.awareness import alert
from roguelike.rules.narration import narrate


def hurt(world: World, victim: Actor, amount: int, cause: str) -> None:
    if not victim.alive:
        return
    could_warn = victim is world.hero and not is_badly_hurt(victim)
    if not victim.invulnerable:
        victim.hp = max(victim.hp - amount, 0)
    if victim.alive:
        alert(world, victim)
        if could_warn and is_badly_hurt(victim):
            world.say("You are badly hurt!", "bad")
    else:
        _die(world, victim, cause)


def is_badly_hurt(actor: Actor) -> bool:
    return actor.hp * 3 <= actor.max_hp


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
