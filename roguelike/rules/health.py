"""Wounds, healing and death."""

from roguelike.model.actor import Actor
from roguelike.model.item import Item
from roguelike.model.world import Ending, Trigger, World
from roguelike.rules.awareness import provoke
from roguelike.rules.narration import narrate
from roguelike.rules.statuses import expire


def hurt(world: World, victim: Actor, amount: int, cause: str, by: Actor | None = None) -> None:
    """What follows from a wound is queued: effects cause wounds, so calling them is a circle."""
    if not victim.alive:
        return
    could_warn = victim is world.hero and not is_badly_hurt(victim)
    if not victim.invulnerable:
        victim.hp = max(victim.hp - amount, 0)
    if not victim.alive:
        _die(world, victim, cause, by)
        return
    provoke(world, victim, by)
    if victim.statuses and amount:
        expire(world, victim, "hurt")
    if could_warn and is_badly_hurt(victim):
        world.say("You are badly hurt!", "bad", "danger")
    for phase in victim.kind.phases[victim.phase :]:
        if victim.hp * 100 <= victim.max_hp * phase.below:
            victim.phase += 1
            narrate(world, victim, phase.says, "notice", cue="phase")
            world.triggers.append(Trigger(phase.effects, victim, victim.cell))


def is_badly_hurt(actor: Actor) -> bool:
    return actor.hp * 3 <= actor.max_hp


def heal(actor: Actor, amount: int) -> None:
    if actor.alive:
        actor.hp = min(actor.hp + amount, actor.max_hp)


def _die(world: World, victim: Actor, cause: str, by: Actor | None) -> None:
    narrate(world, victim, "die", "bad", cue="died" if victim is world.hero else "slain")
    if victim is world.hero:
        world.ending = world.ending or Ending(won=False, cause=cause)
        return
    level = world.level
    level.dismiss(victim)
    for item in victim.pack:
        level.put(item.copy(item.count), victim.cell)
    if victim.gold:
        level.put(Item.new(world.content.items["gold"], victim.gold), victim.cell)
    if by and by.ally and not victim.ally:
        world.slain[victim.kind] = world.slain.get(victim.kind, 0) + 1
    if victim.kind.boss and not level.guarded:
        world.say("Somewhere near, a seal cracks.", "notice", "phase")
    if victim.traits.on_death:
        world.triggers.append(Trigger(victim.traits.on_death, victim, victim.cell))
    if by and by.alive and by.traits.on_kill:
        world.triggers.append(Trigger(by.traits.on_kill, by, by.cell))
