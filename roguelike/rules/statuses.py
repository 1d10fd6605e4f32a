"""Conditions that last some turns. They work alike on the hero and on monsters."""

from roguelike.content.traits import StatusKind
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.world import Trigger, World
from roguelike.rules.perception import ref

BOSS_SHRUGS_OFF = 3  # A harmful status lasts on a boss for this fraction of its turns.


def inflict(world: World, actor: Actor, status: StatusKind, turns: int, told: bool = True) -> None:
    """Give an actor a status for so many turns, unless it is immune."""
    if status in actor.traits.immune or (status.aflame and world.level.terrain.at(actor.cell).wet):
        return
    if status.helpless and not rob_of_turn(actor):
        return
    turns = lasting(actor, status, turns)
    for opposite in status.cancels:
        cure(world, actor, opposite)
    fresh = status not in actor.statuses
    if fresh and told:
        world.emit(events.StatusBegan(ref(world, actor), status))
    actor.statuses[status] = max(turns, actor.statuses.get(status, 0))
    if fresh:
        _refresh(world, actor)
    if status.helpless or status.silenced:
        interrupt(world, actor)


def lasting(actor: Actor, status: StatusKind, turns: int) -> int:
    """How long a status that is inflicted for so many turns lasts on this actor."""
    return -(-turns // BOSS_SHRUGS_OFF) if status.harmful and actor.kind.boss else turns


def cure(world: World, actor: Actor, status: StatusKind) -> None:
    """End a status, if the actor has it."""
    if actor.statuses.pop(status, None) is not None:
        _refresh(world, actor)
        world.emit(events.StatusEnded(ref(world, actor), status))
        if status.flies:
            world.level.terrain.unsettled.append(actor.cell)


def expire(world: World, actor: Actor, moment: str) -> None:
    """End the statuses that last only `until` this moment."""
    for status in [status for status in actor.statuses if status.until == moment]:
        cure(world, actor, status)


def rob_of_turn(actor: Actor) -> bool:
    """Take the actor's next turn if that is allowed. Nobody loses two running."""
    allowed, actor.robbed_of_turn = not actor.robbed_of_turn, True
    return allowed


def interrupt(world: World, actor: Actor) -> None:
    """Spoil the actor's wind-up, if it has one."""
    if actor.windup:
        world.emit(events.WindupSpoiled(ref(world, actor), actor.windup.ability))
        if backfire := actor.windup.ability.backfire:
            world.triggers.append(Trigger(backfire, actor, actor.cell))
        actor.windup = None


def _refresh(world: World, actor: Actor) -> None:
    actor.refresh()
    world.level.note_sides()
