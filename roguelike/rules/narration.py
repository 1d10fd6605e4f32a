"""Telling the player what the hero saw, and no more."""

from roguelike.base.grammar import capitalised, third_person
from roguelike.model.actor import Actor
from roguelike.model.world import Cue, Tone, World
from roguelike.rules.perception import can_see


def the(world: World, actor: Actor) -> str:
    if actor is world.hero:
        return "you"
    if not can_see(world, actor):
        return "it"
    return f"{'your' if actor.ally else 'the'} {actor.kind.name}"


def for_damage(amount: int) -> str:
    return f" for {amount}" if amount else ""


def narrate(
    world: World,
    actor: Actor,
    deed: str,
    tone: Tone = "plain",
    target: Actor | None = None,
    damage: int = 0,
    cue: Cue = "",
) -> None:
    """Log 'You <deed>' or 'The rat <deed>s', if the hero sees the actor or its target.

    The `tone` is the deed's as the actor would have it, and is turned round for an enemy.
    """
    if actor is not world.hero:
        if not (can_see(world, actor) or (target and can_see(world, target))):
            return
        deed = third_person(deed)
        if not actor.ally:
            tone = "bad" if tone == "good" else "good" if tone == "bad" else tone
    ending = f" {the(world, target)}{for_damage(damage)}." if target else "."
    world.say(capitalised(f"{the(world, actor)} {deed}{ending}"), tone, cue)
