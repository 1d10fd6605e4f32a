"""Who will act before the hero's next turn, of those that the hero can see.

The clock is the scheduler's own, run on copies of the actors. What a monster will choose to do is
not known, so this assumes that a wind-up lands as soon as it may, that a foe beside the hero
strikes at its blow time, that a hunter closes in over plain floor, and that nobody dies or wakes.
"""

from typing import NamedTuple

from msgspec import structs

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted, so_many
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effects, Inflict, Quicken
from roguelike.loop.scheduler import pass_ticks
from roguelike.model.actor import Actor, AiState
from roguelike.model.item import Item
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import odds
from roguelike.rules.combat import foe_at
from roguelike.rules.equipment import change_time
from roguelike.rules.movement import struck_by_step
from roguelike.rules.perception import can_see, is_seen
from roguelike.rules.throwing import throw_time

MOST_ACTS = 60  # No more could be shown, and a crawling hero must not stall the frame.
HOW_OFTEN = {0: "no move", 1: "", 2: "acts twice"}


class PlannedAction(NamedTuple):
    """An action that the hero is considering."""

    verb: str
    time: int
    to: Cell | None = None  # Where it leaves the hero, if that is elsewhere.
    effects: Effects = ()  # On the hero, since a draught of haste pays for itself at once.


class ForecastEntry(NamedTuple):
    actor: Actor
    lands: bool  # Whether it is a wind-up landing.


def forecast(world: World, plan: PlannedAction) -> list[ForecastEntry]:
    """Who acts before the hero's next turn, in order, less the turns that are lost."""
    level, tick, acts = world.level, world.tick, list[ForecastEntry]()
    awake = [m for m in level.monsters if m.mind not in (AiState.ASLEEP, AiState.CAPTIVE)]
    copies = {_copy(monster): monster for monster in awake if can_see(world, monster)}
    hero = _after(world, plan)
    gaps = {copy: level.grid.distance(copy.cell, hero.cell) for copy in copies}
    while copies and len(acts) < MOST_ACTS:
        ready = [copy for copy in copies if copy.energy >= 0]
        for copy in ready:
            time = 100
            if not copy.traits.helpless:
                held = copy.windup and copy.windup.not_before > world.hero.actions + 1
                acts.append(ForecastEntry(copies[copy], copy.windup is not None and not held))
                time = time if held else _act(world, copy, gaps)
            copy.energy -= time * TICKS_PER_TURN
        if not ready and hero.energy < 0:
            tick = pass_ticks((hero, *copies), tick)
            if tick % TICKS_PER_TURN == 0:
                for copy in (hero, *copies):
                    _wear_off(copy)
        if hero.energy >= 0:
            break
    return acts


def _copy(actor: Actor) -> Actor:
    return structs.replace(actor, statuses=dict(actor.statuses))


def _after(world: World, plan: PlannedAction) -> Actor:
    hero = _copy(world.hero)
    hero.cell = plan.to or hero.cell
    hero.energy -= plan.time * TICKS_PER_TURN
    for effect in plan.effects:
        if isinstance(effect, Quicken):
            hero.energy += effect.time * TICKS_PER_TURN
        elif isinstance(effect, Inflict) and effect.status not in hero.traits.immune:
            status = world.content.statuses[effect.status.id]
            hero.statuses = {s: n for s, n in hero.statuses.items() if s not in status.cancels}
            hero.statuses[status] = max(effect.turns, hero.statuses.get(status, 0))
            hero.refresh()
    return hero


def _act(world: World, monster: Actor, gaps: dict[Actor, int]) -> int:
    """The time that its next action is assumed to take."""
    if windup := monster.windup:
        monster.windup = None
        return windup.ability.time
    hostile = world.hero.opposes(monster)
    if hostile and gaps[monster] <= 1:
        return odds.blow_time(monster)
    if hostile and monster.stance == "hunting":
        gaps[monster] -= 1
    return odds.step_time(monster, world.level.terrain.floor)


def _wear_off(actor: Actor) -> None:
    if before := len(actor.statuses):
        actor.statuses = {status: n - 1 for status, n in actor.statuses.items() if n > 1}
        if len(actor.statuses) < before:
            actor.refresh()


def usual_plan(world: World) -> PlannedAction:
    """A blow if a foe is beside the hero, or else an ordinary step."""
    hero, level = world.hero, world.level
    if any(foe_at(world, hero, cell) for cell in level.grid.neighbours(hero.cell)):
        return PlannedAction("strike", odds.blow_time(hero))
    return PlannedAction("step", odds.step_time(hero, level.terrain.floor))


def plan_at(world: World, cell: Cell) -> PlannedAction:
    """A blow at the foe there, or a step onto that ground."""
    hero, level = world.hero, world.level
    ground, blow = level.memory.at(cell), PlannedAction("strike", odds.blow_time(hero))
    if foe_at(world, hero, cell):
        return blow
    if cell == hero.cell:
        return PlannedAction("wait", 100)
    if not level.known.flat[cell] or not (ground.walkable or ground.opens_to):
        return usual_plan(world)
    if not ground.walkable:
        return PlannedAction("open it", ground.time)
    if hero.traits.holds:
        return PlannedAction("struggle", 100)
    time = odds.step_time(hero, ground)
    if level.grid.distance(hero.cell, cell) > 1:
        return PlannedAction("step there", time)
    if foes := struck_by_step(world, hero, cell):
        if "reach" in hero.traits.styles and foes[0].cell == 2 * cell - hero.cell:
            return blow
        return PlannedAction("strike", max(time, blow.time), cell)
    return PlannedAction("step there", time, cell)


def plan_to_use(world: World, item: Item) -> PlannedAction:
    """Using, wearing or removing an item."""
    kind = world.apparent(item).kind
    if kind.slot:
        return PlannedAction("remove it" if item.worn else "equip it", change_time(item))
    return PlannedAction("use it", 100, effects=() if kind.aimed else kind.effects)


def plan_to_throw(world: World, item: Item) -> PlannedAction:
    """Throwing or shooting an item."""
    seems = world.apparent(item)
    verb = "shoot" if odds.bow_for(world.hero, seems) else "throw it"
    return PlannedAction(verb, 100 if seems.kind.shatters else throw_time(world.hero, seems))


def plan_to_drop(item: Item) -> PlannedAction:
    """Dropping an item."""
    return PlannedAction("drop it", change_time(item) if item.worn else 100)


def plan_to_invoke(ability: Ability) -> PlannedAction:
    """Using an ability."""
    inward = ability.aim == "self" and ability.shape == "cell"
    return PlannedAction("use it", ability.time, effects=ability.effects if inward else ())


def plan_text(plan: PlannedAction) -> str:
    """'if you strike: 1.5 turns'."""
    return f"if you {plan.verb}: {so_many(plan.time / 100, 'turn')}"


def monster_note(world: World, monster: Actor, acts: list[ForecastEntry]) -> str:
    """'hunting · acts twice · poisoned'."""
    notes = [*state_of_mind(world, monster), how_often(monster, acts), *status_names(monster)]
    return " · ".join(filter(None, notes))


def state_of_mind(world: World, monster: Actor) -> list[str]:
    """What the monster is doing, and whether it is only sensed."""
    return [monster.stance] if is_seen(world, monster.cell) else ["sensed", monster.stance]


def how_often(monster: Actor, acts: list[ForecastEntry]) -> str:
    """How often a monster acts before the hero's next turn. Once is not worth saying."""
    if monster.mind in (AiState.ASLEEP, AiState.CAPTIVE) or monster.traits.helpless:
        return ""
    count = sum(act.actor is monster for act in acts)
    return HOW_OFTEN.get(count, f"acts {count}×")


def status_names(monster: Actor) -> list[str]:
    """The monster's statuses, by name."""
    return [status.name for status in monster.statuses]


def windup_notes(monster: Actor, acts: list[ForecastEntry]) -> list[str]:
    """What the monster is winding up, and whether it lands before the hero's turn."""
    if not monster.windup:
        return []
    lands = any(act.actor is monster and act.lands for act in acts)
    when = "lands before your turn!" if lands else "lands after your turn"
    return [f"winding up {counted(1, monster.windup.ability.name)}", when]
