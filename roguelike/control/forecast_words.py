"""The forecast in words, for the window and for text mode."""

from itertools import groupby

from roguelike.base.grammar import counted, so_many, third_person
from roguelike.control.forecast import Forecast, ForecastEntry
from roguelike.control.plans import PlannedAction
from roguelike.model.actor import IDLE, Actor, AiState
from roguelike.model.world import World
from roguelike.rules.perception import is_seen

NO_MOVE = "no move"
ACTIONS = {
    "use": "use {}", "wind up": "wind up {}", "land": "land {}", "hold": "keep winding up",
    "open": "open a door", "break": "batter a door",
}  # fmt: skip
MOST_ACTIONS = 3


def plan_text(plan: PlannedAction, whom: str = "") -> str:
    """'if you strike: 1.5 turns'."""
    return f"if you {f'{plan.verb} {whom}'.strip()}: {so_many(plan.time / 100, 'turn')}"


def loss_text(plan: PlannedAction, coming: Forecast) -> str:
    """'you could lose up to 12'. A plan that is only a span of time is spent 'here'."""
    you = "you" if plan.command or plan.blind else "here you"
    could = f"{you} could" if you == "you" else f"{you} may"  # To fit the sidebar.
    if coming.fatal:
        return f"{you} could die!"
    if not coming.bounded:
        return f"{could} lose {coming.loss}+" if coming.loss else "the risk is not known"
    return f"{could} lose up to {coming.loss}" if coming.loss else f"{you} lose nothing"


def action_text(act: ForecastEntry, count: int = 1) -> str:
    """'strikes twice', 'may flee', 'winds up a sweep'."""
    deed = ACTIONS.get(act.intent, act.intent)
    deed = deed.format(counted(1, act.ability.name)) if act.ability else deed
    times = {1: "", 2: " twice"}.get(count, f" {count} times")
    return (f"may {deed}" if act.may else third_person(deed)) + times


def intent_text(monster: Actor, coming: Forecast) -> str:
    """All that a monster means to do before the hero's next turn: 'steps, then strikes'."""
    acts = coming.intents.get(monster)
    if not acts and monster in coming.slain:
        return "dies first" if coming.bounded else "may die first"
    if not acts:
        inert = monster.mind in IDLE or monster.traits.helpless
        return "" if inert or not coming.rehearsed else NO_MOVE
    deeds = [action_text(act, len(list(run))) for act, run in groupby(acts)]
    if monster.mind is AiState.ASLEEP and acts[0].intent != "wake":  # A noise or a blow does it.
        deeds.insert(0, "may wake" if acts[0].may else "wakes")
    if len(deeds) > MOST_ACTIONS:
        deeds[MOST_ACTIONS - 1 :] = ["more"]
    return ", then ".join(deeds)


def state_of_mind(world: World, monster: Actor) -> list[str]:
    """What the monster is doing, and whether it is only sensed."""
    rooted = monster.traits.holds and monster.stance == "wandering"
    stance = "unaware" if rooted else monster.stance
    return [stance] if is_seen(world, monster.cell) else ["sensed", stance]


def status_names(monster: Actor) -> list[str]:
    """The monster's statuses, by name. That which all have on the way home is left to a look."""
    return [status.name for status in monster.statuses if status.id != "benighted"]


def windup_notes(monster: Actor, coming: Forecast) -> list[str]:
    """What the monster is winding up, and whether it lands before the hero's turn."""
    if not monster.windup:
        return []
    landing = next((act for act in coming.intents.get(monster, ()) if act.lands), None)
    if landing:
        when = "may land before your turn!" if landing.may else "lands before your turn!"
    elif monster in coming.spoiled or monster in coming.slain:
        when = "is spoiled first" if coming.bounded else "may be spoiled first"
    else:
        when = "lands after your turn"
    ability = monster.windup.ability
    notes = [f"winding up {counted(1, ability.name)}"]
    if monster.windup.follows:
        notes.append("follows you")
    if ability.fragile:
        notes.append("falters if hurt")
    return [*notes, when]


def after_windup_text(monster: Actor, coming: Forecast) -> str:
    """What a monster means to do once its wind-up is over: 'then strikes'."""
    acts = coming.intents.get(monster, [])
    while acts and acts[0].intent == "hold":
        acts = acts[1:]
    acts = acts[1:] if acts and acts[0].lands else acts
    later = coming._replace(intents={monster: acts})
    return f"then {intent_text(monster, later)}" if acts else ""
