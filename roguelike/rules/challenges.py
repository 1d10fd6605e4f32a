"""What a run's challenges do besides lend traits."""

from roguelike.content.challenges import Challenge
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import Trigger, World


def take_on(world: World, rung: int, only: Challenge | None = None) -> None:
    """Put a new world on a rung of the ladder. A map may ask for `only` one of its rules."""
    world.challenge = rung
    impose(world.level, (only,) if only else world.content.challenges_at(rung))
    world.hero.take_on(world.level.challenges)


def impose(level: Level, challenges: tuple[Challenge, ...]) -> None:
    """Make them the rules of a level, for those who are on it and those who come later."""
    level.challenges = challenges
    for monster in level.monsters:
        monster.take_on(challenges)


def reprieve_of(hero: Actor) -> Challenge | None:
    """The rule that grants reprieves, if the run has one."""
    return next((each for each in hero.challenges if each.reprieve_every), None)


def reprieve(world: World) -> bool:
    """Bring back a hero whose health has just run out, if a reprieve is in hand."""
    hero = world.hero
    if hero.reprieve_in or not (rule := reprieve_of(hero)):
        return False
    hero.hp = max(hero.max_hp * rule.reprieve_health // 100, 1)
    hero.reprieve_in = rule.reprieve_every
    world.emit(events.Reprieved(hero.hp))
    world.triggers.append(Trigger(rule.on_reprieve, hero, hero.cell))
    return True


def count_new_level(world: World) -> None:
    """Bring a spent reprieve one level nearer."""
    if world.hero.reprieve_in:
        world.hero.reprieve_in -= 1
        if not world.hero.reprieve_in:
            world.emit(events.ReprieveRenewed())


def punish_caught_hero(world: World, foe: Actor) -> None:
    """Queue what follows when a foe's wind-up lands on the hero."""
    for each in world.hero.challenges:
        if each.on_caught:
            world.triggers.append(Trigger(each.on_caught, foe, world.hero.cell))
