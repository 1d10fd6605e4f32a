"""Waiting until healed, and the reasons not to."""

from msgspec import structs

from roguelike.control.flames import light_again, manage_flame
from roguelike.control.intents import Rest, Stop
from roguelike.control.pacing import catches
from roguelike.control.warnings import about_hovering, peril_at
from roguelike.control.wax import step_to_firm_ground, would_melt_footing
from roguelike.model.actor import Actor
from roguelike.model.commands import WAIT, Command
from roguelike.model.world import World
from roguelike.rules.footing import hurts_to_stand_on
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.recovery import mends_to

LONGEST_REST = 1000  # Turns. An ill that lasts longer is not a passing one.


def rest(world: World, activity: Rest, relight: bool) -> Command | Stop:
    """The rest's next command, or why it stops. A flame that was put out is lit at its end."""
    answer = _wait_or_stop(world, activity)
    if not isinstance(answer, Stop):
        return manage_flame(world, activity, relight, _turns_to_rest(world.hero)) or answer
    doused, activity.doused = activity.doused, False
    return (light_again(world, activity) if doused else None) or answer


def _wait_or_stop(world: World, activity: Rest) -> Command | Stop:
    hero, ground = world.hero, world.level.memory.at(world.hero.cell)
    if hovering := about_hovering(world, 100 * _turns_to_rest(hero)):
        return Stop(f"You cannot rest over the {ground.name}. {hovering}")
    if catches(world, hero.cell):
        return Stop(f"You cannot rest on the {ground.name}.")
    if peril := peril_at(world, hero.cell):
        return Stop(f"You cannot rest in {peril.name}.")
    if (ground.on_stand and ground.affects(hero.traits)) or hurts_to_stand_on(hero.traits, ground):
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
    if would_melt_footing(world):
        return step_to_firm_ground(world) or Stop(
            "Your flame would melt the wax. Douse it to rest."
        )
    activity.waited += 1
    return WAIT if activity.waited <= LONGEST_REST else Stop("You have rested long, to little end.")


def _turns_to_rest(hero: Actor) -> int:
    """About how long resting would take, with nothing to speed the healing."""
    ills = [turns for s, turns in hero.statuses.items() if s.harmful and turns < LONGEST_REST]
    healing = (hero.max_hp - hero.hp) * hero.kind.heals_every // max(hero.max_hp // 30, 1)
    return max(healing, *ills, 1)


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
    if hero.hp >= mends_to(hero):
        if hero.food != 0 and hero.challenges:
            rule = min(hero.challenges, key=lambda each: each.mends_to)
            return f"Rest will mend you no further: {rule.name}."
        return "You are famished, and will heal no further until you eat."
    for status in hero.statuses:
        if status.unhealing:
            return f"You will not heal while you are {status.name}."
    if hero.omen and hero.feels_omen and hero.omen.unhealing:
        return f"Rest mends nothing under this omen: {hero.omen.name}."
    traits = hero.traits
    if traits.unhealing or (traits.mending <= -100 and traits.regen <= 0):
        return "Something about you keeps your wounds from healing."
    return ""
