"""Telling the player what the hero saw, and no more."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import capitalised, third_person
from roguelike.model.actor import Actor
from roguelike.model.world import Tone, World


def is_seen(world: World, cell: Cell) -> bool:
    return bool(world.level.view.visible_at[cell])


def the(world: World, actor: Actor) -> str:
    if actor is world.hero:
        return "you"
    return f"the {actor.kind.name}" if is_seen(world, actor.cell) else "something"


def for_damage(amount: int) -> str:
    return f" for {amount}" if amount else ""


def narrate(
    world: World,
    actor: Actor,
    deed: str,
    tone: Tone = "plain",
    target: Actor | None = None,
    damage: int = 0,
) -> None:
    """Log 'You <deed>' or 'The rat <deed>s', if the hero saw it or was its target.

    The `tone` is the deed's as the actor would have it, and is turned round for a monster.
    """
    if actor is not world.hero:
        if target is not world.hero and not is_seen(world, actor.cell):
            return
        deed = third_person(deed)
        tone = "bad" if tone == "good" else "good" if tone == "bad" else tone
    ending = f" {the(world, target)}{for_damage(damage)}." if target else "."
    world.say(capitalised(f"{the(world, actor)} {deed}{ending}"), tone)
