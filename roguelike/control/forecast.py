"""What the monsters in view will do before the hero's next turn, and the most that it could cost.

The real rules and AI are run on what the hero knows (see `lookahead.py`). So it knows nothing of
the unseen, and is never wrong for want of a rule.
"""

from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.content.abilities import Ability
from roguelike.control.known_world import is_in_fog
from roguelike.control.lookahead import look_ahead
from roguelike.control.plans import PlannedAction
from roguelike.control.rehearsal import Moment, Rehearsal
from roguelike.model import events as e
from roguelike.model.actor import Actor
from roguelike.model.commands import (
    Shove,
    Unleash,
    Wait,
)
from roguelike.model.world import World
from roguelike.rules.perception import can_see, marked_cells, visible_foes

JOSTLES_WITHIN = 3  # Whatever moves or appears at random may get in the way of those so near.


class ForecastEntry(NamedTuple):
    """One action of one monster."""

    actor: Actor
    # One of: strike, lunge, step, flee, use, wind up, hold, land, shove, open, break, wake, wait.
    intent: str
    ability: Ability | None = None
    may: bool = False  # The dice decide whether it does this, or something else, or nothing.

    @property
    def lands(self) -> bool:
        """Whether it is a wind-up landing."""
        return self.intent == "land"


class Forecast(NamedTuple):
    """The time until the hero's next turn."""

    acts: list[ForecastEntry]  # In order, as they go at worst. Turns that are lost are left out.
    intents: dict[Actor, list[ForecastEntry]]  # Of each monster that could get to act.
    harm: dict[Actor, int]  # The most that each could do to the hero.
    slain: set[Actor]  # Those that die or fall, however the dice go.
    spoiled: set[Actor]  # Those whose wind-up is spoiled, likewise.
    loss: int  # The most that the hero could lose.
    fatal: bool  # Whether the hero could die.
    bounded: bool  # Or else `loss` is only the worst that was found, and there may be worse.
    rehearsed: bool = True


NOTHING = Forecast([], {}, {}, set(), set(), 0, fatal=False, bounded=True, rehearsed=False)


def is_wanted(world: World) -> bool:
    """Whether there is anything to forecast: a foe in view, or a mark or a machine underfoot."""
    here = world.hero.cell
    underfoot = world.level.memory.at(here).moves_actors or here in marked_cells(world)
    return not world.ending and bool(underfoot or visible_foes(world))


def forecast(world: World, plan: PlannedAction) -> Forecast:
    """What would follow from a plan. It changes nothing, and draws none of the game's dice."""
    rehearsals, complete = look_ahead(world, plan.command, plan.time)
    rehearsals.sort(key=lambda each: (not each.fatal, -each.loss, -len(each.moments)))
    worst, orders = rehearsals[0], [_entries(world, each, complete) for each in rehearsals]
    harm: dict[Actor, int] = {}
    for rehearsal in rehearsals:
        for monster, amount in _harm_by_monster(rehearsal).items():
            harm[monster] = max(amount, harm.get(monster, 0))
    slain = set.intersection(*(_undergo(each, e.Died, e.Fell) for each in rehearsals))
    spoiled = set.intersection(*(_undergo(each, e.WindupSpoiled) for each in rehearsals))
    marked = any(_marked_by_unseen(world, each) or _rides_blind(world, each) for each in rehearsals)
    known = not (plan.blind or marked or is_in_fog(world))
    bounded = complete and known and all(each.finished for each in rehearsals)
    intents = _merged(orders)
    queues = {monster: iter(entries) for monster, entries in intents.items()}
    acts = [next(queues[entry.actor]) for entry in orders[0]]
    return Forecast(acts, intents, harm, slain, spoiled, worst.loss, worst.fatal, bounded)


def _entries(world: World, rehearsal: Rehearsal, complete: bool) -> list[ForecastEntry]:
    """What each monster did in one rehearsal. Rolls that were not tried each way leave doubts."""
    rolls, moments = rehearsal.rolls, rehearsal.moments
    untried = rolls[0].moment if rolls and not complete else len(moments)
    burnt = next((roll.moment for roll in rolls if roll.kind == "terrain"), len(moments))
    dithered = {roll.moment for roll in rolls if roll.deciding}
    placed = {roll.moment for roll in rolls if roll.kind == "choice"}
    entries, astray, jostled = [], list[Actor](), list[Cell]()
    for index, moment in enumerate(moments):
        if moment.actor is None:
            continue
        monster = rehearsal.originals.get(moment.actor)
        if index in dithered or index in placed:
            jostled.append(moment.actor.cell)
        if monster and (index in dithered or monster.traits.staggers):
            astray.append(monster)
        if monster and (found := _intent(moment)):
            may = index >= untried or monster in astray
            if found[0] in ("step", "flee", "wait") and (jostled or index > burnt):
                gaps = (world.level.grid.distance(monster.cell, cell) for cell in jostled)
                may = may or index > burnt or min(gaps) <= JOSTLES_WITHIN
            entries.append(ForecastEntry(monster, *found, may))
    return entries


def _intent(moment: Moment) -> tuple[str, Ability | None] | None:
    """The name of what a monster did, or None if it slept on or lost its turn."""
    assert moment.actor
    own = {
        type(event): event
        for event in moment.events
        if isinstance(event, e.ActorEvent | e.WindupBegan) and event.actor.id == moment.actor.id
    }
    if moment.idle:
        return ("wake", None) if e.Woke in own else None
    if isinstance(began := own.get(e.WindupBegan), e.WindupBegan):
        return "wind up", began.ability
    if isinstance(used := own.get(e.AbilityUsed), e.AbilityUsed):
        return "land" if isinstance(moment.command, Unleash) else "use", used.ability
    match moment.command:
        case Unleash():
            intent = "hold"
        case Shove():
            intent = "shove"
        case Wait():
            intent = "wait"
        case _ if e.Hit in own or e.Missed in own:
            intent = "lunge" if isinstance(next(iter(own.values())), e.Moved) else "strike"
        case _ if e.Moved in own:
            intent = "flee" if moment.fleeing else "step"
        case _ if e.DoorOpened in own:
            intent = "open"
        case _:
            forcing = any(isinstance(x, e.DoorBattered | e.DoorBroken) for x in moment.events)
            intent = "break" if forcing else "wait"
    return intent, None


def _merged(orders: list[list[ForecastEntry]]) -> dict[Actor, list[ForecastEntry]]:
    """Each monster's actions at worst. Those that differ in another rehearsal are in doubt."""
    versions: dict[Actor, list[list[ForecastEntry]]] = {}
    for index, order in enumerate(orders):
        for entry in order:
            if entry.actor not in versions:
                versions[entry.actor] = [[] for _ in orders]
            versions[entry.actor][index].append(entry)
    if len(orders) == 1:
        return {monster: each[0] for monster, each in versions.items()}
    merged = {}
    for monster, each in versions.items():
        shown, may = list(next(filter(None, each))), False
        for index, entry in enumerate(shown):
            may = may or entry.may or any(other[index : index + 1] != [entry] for other in each)
            shown[index] = entry._replace(may=may)
        merged[monster] = shown
    return merged


def _harm_by_monster(rehearsal: Rehearsal) -> dict[Actor, int]:
    harm: dict[Actor, int] = {}
    for moment in rehearsal.moments:
        if moment.harm and moment.actor and (monster := rehearsal.originals.get(moment.actor)):
            harm[monster] = harm.get(monster, 0) + moment.harm
    return harm


def _undergo(rehearsal: Rehearsal, *kinds: type[e.ActorEvent]) -> set[Actor]:
    events = (event for moment in rehearsal.moments for event in moment.events)
    ids = {x.actor.id for x in events if isinstance(x, kinds)}
    return {monster for monster in rehearsal.originals.values() if monster.id in ids}


def _marked_by_unseen(world: World, rehearsal: Rehearsal) -> bool:
    """Whether the hero ends on a mark whose maker, and so whose harm, cannot be seen."""
    cell = rehearsal.world.hero.cell
    makers = (m for m in world.level.monsters if m.windup and cell in m.windup.cells)
    return any(not can_see(world, maker) for maker in makers) and cell in marked_cells(world)


def _rides_blind(world: World, rehearsal: Rehearsal) -> bool:
    """Whether a track carries the hero onto ground that is not known."""
    events = (event for moment in rehearsal.moments for event in moment.events)
    unknown = not world.level.known.item(rehearsal.world.hero.cell)
    return unknown and any(isinstance(event, e.Carried) for event in events)
