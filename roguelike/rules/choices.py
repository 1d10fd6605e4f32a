"""The hero's choices, which wait until a command answers them."""

from roguelike.content.kinds import ItemKind
from roguelike.content.traits import Path, Talent
from roguelike.model.actor import Actor
from roguelike.model.commands import Choose
from roguelike.model.events import Refused
from roguelike.model.world import Choice, World
from roguelike.rules import growth
from roguelike.rules.actions import FREE, Outcome, handles
from roguelike.rules.equipment import enchant, identify, is_mysterious

DECLINE = "none"  # The answer that takes no relic.


def on_offer(world: World, choice: Choice) -> dict[str, Talent | ItemKind]:
    """The talents, paths or relics of a choice that the hero could still take, by id."""
    hero = world.hero
    kinds: list[Talent | ItemKind] = [*choice.talents, *choice.relics]
    kinds += () if hero.path else choice.paths
    return {kind.id: kind for kind in kinds if kind not in hero.build}


def options(world: World, choice: Choice) -> list[str]:
    """The answers that a choice takes: ids of what is on offer, or letters of the pack."""
    hero = world.hero
    if choice.what == "enchant":
        return [item.letter for item in hero.pack if item.kind.enchantable]
    if choice.what == "identify":
        return [item.letter for item in hero.pack if is_mysterious(world, item)]
    offered = list(on_offer(world, choice))
    return [*offered, DECLINE] if offered and choice.what == "relic" else offered


def choices_waiting(world: World) -> int:
    """How many choices there is any way to answer."""
    return sum(bool(options(world, choice)) for choice in world.choices) if world.choices else 0


def pending(world: World) -> Choice | None:
    """The newest choice that there is any way to answer."""
    return next((choice for choice in reversed(world.choices) if options(world, choice)), None)


@handles(Choose)
def choose(world: World, actor: Actor, command: Choose) -> Outcome:
    """Answer the choice that is waiting."""
    choice = pending(world)
    if choice is None or command.option not in options(world, choice):
        return Refused("not_on_offer")
    world.choices = [other for other in world.choices if other is not choice]
    match on_offer(world, choice).get(command.option):
        case Path() as path:
            growth.take_path(world, path)
        case Talent() as talent:
            growth.learn(world, talent)
        case ItemKind() as relic:
            growth.take_relic(world, relic)
        case None if item := actor.item(command.option):
            (enchant if choice.what == "enchant" else identify)(world, item)
    return FREE
