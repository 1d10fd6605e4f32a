"""Wounds, healing and death."""

from roguelike.content.effects import Effect, Gloom, Refuel, unfolded
from roguelike.model import events
from roguelike.model.actor import HUNTING, Actor
from roguelike.model.events import Injury
from roguelike.model.item import Item
from roguelike.model.world import Ending, Trigger, World
from roguelike.rules.awareness import provoke
from roguelike.rules.challenges import reprieve
from roguelike.rules.growth import reward_boss
from roguelike.rules.perception import is_seen, ref
from roguelike.rules.statuses import expire, inflict, interrupt


def hurt(
    world: World,
    victim: Actor,
    amount: int,
    injury: Injury,
    cause: str = "",
    by: Actor | None = None,
) -> None:
    """Take health from an actor, and kill it if none is left. With no `cause`, `by` is to blame.

    The effects that follow are queued: effects cause wounds, so to call them would be a circle.
    """
    if not victim.alive:
        return
    if victim.traits.defers and injury in ("blow", "effect"):
        amount -= _defer(world, victim, amount)
    source = ref(world, by) if by else None
    world.emit(events.Damaged(ref(world, victim), source, amount, injury, cause))
    could_warn = victim is world.hero and not is_badly_hurt(victim)
    if not victim.invulnerable:
        victim.hp = max(victim.hp - amount, 0)
    if not victim.alive:
        if not (victim is world.hero and reprieve(world)):
            _die(world, victim, cause, by)
        return
    provoke(world, victim, by)
    if victim.statuses and amount:
        expire(world, victim, "hurt")
    if amount and victim.windup and victim.windup.ability.fragile:
        interrupt(world, victim)
    if could_warn and is_badly_hurt(victim):
        world.emit(events.BadlyHurt())
    for phase in victim.kind.phases[victim.phase :]:
        if victim.is_down_to(phase.below):
            victim.phase += 1
            world.emit(events.PhaseBegan(ref(world, victim), phase))
            world.triggers.append(Trigger(phase.effects, victim, victim.cell))


def _defer(world: World, victim: Actor, amount: int) -> int:
    """Add a share of a wound to the victim's debt, in whole turns of it, and return that share."""
    debt = world.content.statuses["in_debt"]
    turns = amount * min(victim.traits.defers, 100) // 100 // max(debt.damage, 1)
    if not turns or debt in victim.traits.immune:
        return 0
    inflict(world, victim, debt, victim.statuses.get(debt, 0) + turns)
    return turns * debt.damage


def is_badly_hurt(actor: Actor) -> bool:
    """Whether the actor has a third of its health or less."""
    return actor.hp * 3 <= actor.max_hp


def heal(world: World, actor: Actor, amount: int, sudden: bool = False) -> None:
    """Give back health, up to the actor's full amount. `sudden` is for a potion or a spell."""
    if actor.alive and (gained := min(amount, actor.max_hp - actor.hp)):
        actor.hp += gained
        world.emit(events.Healed(ref(world, actor), gained, sudden))


def _buys_time(effect: Effect) -> bool:
    return any(isinstance(each, Refuel | Gloom) for each in unfolded((effect,)))


def _die(world: World, victim: Actor, cause: str, by: Actor | None) -> None:
    world.emit(events.Died(ref(world, victim)))
    if victim is world.hero:
        if by and not cause:
            cause = "their own hand" if by is victim else by.one
        world.ending = world.ending or Ending(won=False, cause=cause)
        return
    level = world.level
    if victim.kind.remains and is_seen(world, victim.cell):
        # A new dict, since a rehearsal's level shares the real one's.
        level.remains = level.remains | {victim.cell: victim.kind.remains}
    level.dismiss(victim)
    for item in victim.pack:
        level.drop(item.copy(item.count), victim.cell)
    if victim.gold:
        level.drop(Item.new(world.content.items["gold"], victim.gold), victim.cell)
    # The dungeon is a weapon too, and so is whatever a hunter is led to do to itself.
    to_heros_credit = by.ally if by and by is not victim else victim.mind is HUNTING
    if (to_heros_credit or victim.kind.boss) and not (victim.ally or victim.summoned):
        world.slain[victim.kind.base] = world.slain.get(victim.kind.base, 0) + 1
    if victim.kind.boss and not level.guarded:
        world.emit(events.SealBroken())
        reward_boss(world)
    if victim.traits.on_death:
        world.triggers.append(Trigger(victim.traits.on_death, victim, victim.cell))
    if by and by.alive and by.traits.on_slay and not (victim.summoned or victim.ally):
        world.triggers.append(Trigger(by.traits.on_slay, by, victim.cell))
    if by and by.alive and by.traits.on_kill:
        # What is summoned has no end, so it must not be a mine of fuel, or hold off the Gloom.
        gains = (e for e in by.traits.on_kill if not (victim.summoned and _buys_time(e)))
        world.triggers.append(Trigger(tuple(gains), by, by.cell))
