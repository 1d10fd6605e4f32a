"""Waiting until healed and free of passing ills."""

from msgspec import structs

from roguelike.ai.errands.kinds import Rest, Stop
from roguelike.ai.perils import peril_at
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command
from roguelike.model.world import World
from roguelike.rules.health import is_badly_hurt

LONGEST_REST = 1000  # Turns. An ill that lasts longer is not a passing one.


def rest(world: World, errand: Rest) -> Command | Stop:
    hero, ground = world.hero, world.level.memory.at(world.hero.cell)
    if peril := peril_at(world, hero.cell):
        return Stop(f"You cannot rest in {peril.name}.")
    if ground.on_stand and ground.affects(hero.traits):
        return Stop(f"You cannot rest in the {ground.name}.")
    for status in hero.statuses:
        if status.harmful and status.on_end:
            return Stop(f"You are {status.name}, and waiting will only bring it on.")
        if status.aflame and ground.burns_to:
            return Stop(f"You are {status.name}, and would set fire to the {ground.name}.")
    if reason := _why_too_costly(hero):
        return Stop(reason)
    ailing = any(s.harmful and turns < LONGEST_REST for s, turns in hero.statuses.items())
    if not ailing and hero.hp >= hero.max_hp:
        return Stop("You are rested.")
    if not ailing and (reason := _why_unhealing(world)):
        return Stop(reason)
    errand.waited += 1
    return WAIT if errand.waited <= LONGEST_REST else Stop("You have rested long, to little end.")


def _why_too_costly(hero: Actor) -> str:
    """Poison and the like are waited out, unless that would leave the hero badly hurt."""
    ills = {status: status.damage * turns for status, turns in hero.statuses.items()}
    cost = sum(ills.values())
    if not cost or not is_badly_hurt(structs.replace(hero, hp=hero.hp - cost)):
        return ""
    worst = max(ills, key=ills.__getitem__)
    return f"You are {worst.name}, and waiting it out would cost {cost} of your {hero.hp} health."


def _why_unhealing(world: World) -> str:
    hero = world.hero
    if hero.food == 0:
        return "You are famished, and will not heal until you eat."
    for status in hero.statuses:
        if status.unhealing:
            return f"You will not heal while you are {status.name}."
    traits = hero.traits
    if traits.unhealing or (traits.mending <= -100 and traits.regen <= 0):
        return "Something about you keeps your wounds from healing."
    return ""
