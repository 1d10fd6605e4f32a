"""The hero's choices, which wait until a command answers them, and the growth that offers them."""

from roguelike.base.rng import Stream
from roguelike.content.traits import Talent
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Choose
from roguelike.model.events import Refused
from roguelike.model.world import Choice, Trigger, World
from roguelike.rules.actions import FREE, Outcome, handles
from roguelike.rules.equipment import enchant, identify, is_mysterious

DEPTHS_PER_TALENT = 3
TALENTS_OFFERED = 3


def options(world: World, choice: Choice) -> list[str]:
    """The answers that a choice takes: talents' ids, or letters of the pack."""
    hero = world.hero
    if choice.what == "talent":
        return [talent.id for talent in choice.talents if talent not in hero.talents]
    if choice.what == "enchant":
        return [item.letter for item in hero.pack if item.kind.enchantable]
    return [item.letter for item in hero.pack if is_mysterious(world, item)]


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
    if choice.what == "talent":
        learn(world, world.content.talents[command.option])
    elif item := actor.item(command.option):
        (enchant if choice.what == "enchant" else identify)(world, item)
    return FREE


def learn(world: World, talent: Talent) -> None:
    """Give the hero a talent."""
    hero = world.hero
    hero.talents.append(talent)
    hero.refresh()
    world.emit(events.TalentLearned(talent))
    world.triggers.append(Trigger(talent.effects, hero, hero.cell))


def reach_depth(world: World) -> None:
    """Grow the hero if this is a new deepest level, and offer any talent that is due."""
    hero, hero_class, depth = world.hero, world.hero_class, world.level.depth
    if depth <= world.deepest:
        return
    world.deepest = depth
    if hero_class is None:
        return
    hero.max_hp += hero_class.growth
    hero.hp += hero_class.growth
    if hero_class.growth:
        world.emit(events.Grew(hero.max_hp))
    if depth % DEPTHS_PER_TALENT:
        return
    open_to = [
        talent
        for talent in sorted(hero_class.talents, key=lambda talent: talent.id)
        if talent not in hero.talents and talent.needs in (None, *hero.talents)
    ]
    rng = Stream(world.seed, f"talents {depth}")
    if offered := tuple(rng.take(open_to) for _ in range(min(TALENTS_OFFERED, len(open_to)))):
        world.choices.append(Choice("talent", offered))
        world.emit(events.TalentOffered())
