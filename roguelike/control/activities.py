"""Stepping an activity, and the checks that they all make first."""

from math import hypot

from roguelike.content.terrain import TerrainKind
from roguelike.control.disturbance import disturbance, note_surroundings
from roguelike.control.exploring import explore
from roguelike.control.fighting import can_engage
from roguelike.control.flames import manage_flame
from roguelike.control.intents import Activity, Explore, Rest, RunAhead, Stop, Travel
from roguelike.control.pacing import paced
from roguelike.control.pickup import pick_up
from roguelike.control.resting import rest
from roguelike.control.running import run
from roguelike.control.threats import could_strike, snipers, threats
from roguelike.control.travel import travel
from roguelike.control.warnings import enters
from roguelike.control.wax import why_held
from roguelike.control.way_out import caught_in, way_out
from roguelike.describe.events import the
from roguelike.model.actor import AiState
from roguelike.model.commands import STEPS, WAIT, Command, Step
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import FLAME_WAKES_WITHIN
from roguelike.rules.beat import is_pressed
from roguelike.rules.perception import visible_foes, windup_cells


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
        return rest(world, activity, relight)
    caught = caught_in(world)
    hurried = bool(caught) or is_pressed(world, world.hero.cell)
    if not hurried and (first := manage_flame(world, activity, relight, rest=0)):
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
    """Why it cannot go on. Travel or a run may be an escape, so a known foe forbids neither."""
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
    """Stop before a step that would let a foe strike, unless it leads away from that foe."""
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
