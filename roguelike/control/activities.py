"""Stepping an activity: the checks that they all make first, and resting."""

from math import hypot

from msgspec import structs

from roguelike.content.terrain import TerrainKind
from roguelike.control.disturbance import disturbance, note_surroundings
from roguelike.control.exploring import explore
from roguelike.control.fighting import can_engage
from roguelike.control.flames import light_again, mind_flame
from roguelike.control.intents import Activity, Explore, Rest, RunAhead, Stop, Travel
from roguelike.control.pacing import catches, paced
from roguelike.control.running import run
from roguelike.control.threats import could_strike, snipers, threats
from roguelike.control.travel import travel
from roguelike.control.walking import pick_up
from roguelike.control.warnings import about_hovering, enters, peril_at
from roguelike.control.wax import step_to_firm_ground, why_held, would_melt_footing
from roguelike.control.way_out import caught_in, way_out
from roguelike.describe.events import the
from roguelike.model.actor import Actor, AiState
from roguelike.model.commands import STEPS, WAIT, Command, Step
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import FLAME_WAKES_WITHIN
from roguelike.rules.beat import is_pressed
from roguelike.rules.footing import galls
from roguelike.rules.health import is_badly_hurt
from roguelike.rules.perception import visible_foes, windup_cells
from roguelike.rules.upkeep import mends_to

LONGEST_REST = 1000  # Turns. An ill that lasts longer is not a passing one.


def next_step(
    world: World, activity: Activity, gather: bool = True, alarm: str = "", relight: bool = False
) -> Command | Stop:
    """The activity's next command, or why it stops. Play each before asking for the next.

    Without `gather`, nothing is picked up. An `alarm` tells of an event since the last step.
    With `relight`, exploring lights a torch that went out before it began.
    """
    before, now = activity.check, note_surroundings(world, activity.check)
    activity.check = now
    if before and (stop := disturbance(world, before, now, patient=isinstance(activity, Rest))):
        return stop
    if before and alarm:
        return Stop(alarm)
    if before and before.level != now.level:
        if not isinstance(activity, Travel) or activity.level is None:
            return Stop("You have fallen, and stop.")
        activity.route, activity.shunned = [], []
    if refusal := _refusal(world, activity):
        return refusal
    if isinstance(activity, Rest):
        return _rest_by_light(world, activity, relight)
    caught = caught_in(world)
    hurried = bool(caught) or is_pressed(world, world.hero.cell)
    if not hurried and (first := mind_flame(world, activity, relight, rest=0)):
        return first
    if isinstance(activity, Explore):
        answer = explore(world, activity, gather and not hurried)
        if before and isinstance(answer, Step):  # So exploring afresh goes on past the warning.
            answer = _sleeper_ahead(world, answer) or answer
    elif gather and before and not caught and (get := pick_up(world)):
        return get
    else:
        answer = run(world, activity) if isinstance(activity, RunAhead) else travel(world, activity)
    if caught and not isinstance(activity, RunAhead):
        answer = _leaving(world, activity, answer, caught)
    if isinstance(answer, Step):
        answer = paced(world, activity.route, answer)
    return (_blow_ahead(world, answer) if isinstance(answer, Step) else None) or answer


def _leaving(
    world: World, activity: Activity, answer: Command | Stop, caught: TerrainKind
) -> Command | Stop:
    """With no safe route from inside gas, flames or molten wax, the first thing is to get out."""
    arrived = isinstance(activity, Travel) and activity.goal == world.hero.cell
    if arrived or not (isinstance(answer, Stop) or answer == WAIT):
        return answer
    if way := way_out(world):
        activity.route = []
        return STEPS[way.direction]
    return Stop(f"You are in the {caught.name}, and know of no way out of it.")


def _refusal(world: World, activity: Activity) -> Stop | None:
    """Travelling or running may be a flight, so a foe that is old news forbids neither."""
    verb, resting = activity.verb, isinstance(activity, Rest)
    if isinstance(activity, Explore) and world.hero.cell in windup_cells(world):
        return Stop("A wind-up is about to land here. Step aside first.")
    if isinstance(activity, Explore | Rest):
        for foe in threats(world) or (snipers(world) if resting else ()):
            if resting or can_engage(world, foe):  # Or neither chore would be left to the player.
                return Stop(f"You see {foe.one}, and cannot {verb} with it in view.")
    if not resting and (held := why_held(world)):
        return Stop(held)
    if world.hero.traits.staggers and not resting:
        return Stop(f"You cannot {verb} while your steps go astray.")
    return None


def _blow_ahead(world: World, step: Step) -> Stop | None:
    """A step away from a foe is a flight, and is allowed whatever that foe may do."""
    grid, hero = world.level.grid, world.hero
    ahead = hero.cell + grid.offsets[step.direction]
    for foe in threats(world):
        if hypot(*grid.delta(foe.cell, ahead)) > hypot(*grid.delta(foe.cell, hero.cell)):
            continue
        time = odds.step_time(hero, world.level.memory.at(ahead))
        if could_strike(world, foe, ahead if enters(world, ahead) else hero.cell, time):
            return Stop(f"You stop: {the(world, foe)} could strike after another step.")
    return None


def _sleeper_ahead(world: World, step: Step) -> Stop | None:
    grid, here = world.level.grid, world.hero.cell
    ahead = here + grid.offsets[step.direction]
    for foe in visible_foes(world) if world.hero.flame else ():
        nears = grid.distance(foe.cell, ahead) <= FLAME_WAKES_WITHIN < grid.distance(foe.cell, here)
        if nears and foe.mind is AiState.ASLEEP:
            return Stop(f"You stop: any nearer, and your flame may wake {the(world, foe)}.")
    return None


def _rest_by_light(world: World, activity: Rest, relight: bool) -> Command | Stop:
    """A flame that was put out for the rest is lit again at its end."""
    answer = _rest(world, activity)
    if not isinstance(answer, Stop):
        return mind_flame(world, activity, relight, _turns_to_rest(world.hero)) or answer
    doused, activity.doused = activity.doused, False
    return (light_again(world, activity) if doused else None) or answer


def _rest(world: World, activity: Rest) -> Command | Stop:
    hero, ground = world.hero, world.level.memory.at(world.hero.cell)
    if hovering := about_hovering(world, 100 * _turns_to_rest(hero)):
        return Stop(f"You cannot rest over the {ground.name}. {hovering}")
    if catches(world, hero.cell):
        return Stop(f"You cannot rest on the {ground.name}.")
    if peril := peril_at(world, hero.cell):
        return Stop(f"You cannot rest in {peril.name}.")
    if (ground.on_stand and ground.affects(hero.traits)) or galls(hero.traits, ground):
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
