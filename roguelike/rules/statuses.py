"""Conditions that last some turns. They work alike on the hero and on monsters."""

from roguelike.content.effects import StatusKind
from roguelike.content.kind import MAX_SPEED
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.rules.health import hurt
from roguelike.rules.narration import narrate


def inflict(world: World, actor: Actor, status: StatusKind, turns: int) -> None:
    if status in actor.kind.immune or (status.aflame and world.level.terrain.at(actor.cell).wet):
        return
    for opposite in status.cancels:
        cure(world, actor, opposite)
    if status not in actor.statuses:
        narrate(world, actor, status.begins, "notice")
    actor.statuses[status] = max(turns, actor.statuses.get(status, 0))
    _update_speed(actor)


def cure(world: World, actor: Actor, status: StatusKind) -> None:
    if actor.statuses.pop(status, None) is not None:
        narrate(world, actor, status.ends)
        _update_speed(actor)


def endure(world: World, actor: Actor) -> None:
    """One turn of each of the actor's statuses."""
    for status in list(actor.statuses):
        if status.damage:
            hurt(world, actor, status.damage, status.about)
        if not actor.alive:
            return
        actor.statuses[status] -= 1
        if actor.statuses[status] <= 0:
            cure(world, actor, status)


def _update_speed(actor: Actor) -> None:
    speed = actor.base_speed
    for status in actor.statuses:
        speed = speed * status.speed // 100
    actor.speed = min(max(speed, 1), MAX_SPEED)
