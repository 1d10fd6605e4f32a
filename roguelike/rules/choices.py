"""Choices that arise in mid-action. They wait in the world until a command answers them."""

from roguelike.content.traits import Talent
from roguelike.model.actor import Actor
from roguelike.model.commands import Choose
from roguelike.model.world import Choice, Trigger, World
from roguelike.rules.equipment import enchant
from roguelike.rules.knowledge import identify, is_mysterious
from roguelike.rules.outcomes import FREE, Outcome, Refused


def options(world: World, choice: Choice) -> list[str]:
    """Talents' ids, or letters of the pack."""
    hero = world.hero
    if choice.what == "talent":
        return [talent.id for talent in choice.talents if talent not in hero.talents]
    if choice.what == "enchant":
        return [item.letter for item in hero.pack if item.kind.enchantable]
    return [item.letter for item in hero.pack if is_mysterious(world, item)]


def pending(world: World) -> Choice | None:
    """The newest choice that there is any way to answer."""
    return next((choice for choice in reversed(world.choices) if options(world, choice)), None)


def choose(world: World, actor: Actor, command: Choose) -> Outcome:
    choice = pending(world)
    if choice is None or command.option not in options(world, choice):
        return Refused("That is not on offer.")
    world.choices = [other for other in world.choices if other is not choice]
    if choice.what == "talent":
        learn(world, world.content.talents[command.option])
    elif item := actor.item(command.option):
        (enchant if choice.what == "enchant" else identify)(world, item)
    return FREE


def learn(world: World, talent: Talent) -> None:
    hero = world.hero
    hero.talents.append(talent)
    hero.refresh()
    world.say(f"You learn {talent.name}.", "good", "growth")
    world.triggers.append(Trigger(talent.effects, hero, hero.cell))
