"""The actions that the hero may be considering, each with the time that it would take."""

from typing import NamedTuple

from roguelike.base.geometry import Cell, Direction
from roguelike.content.abilities import Ability
from roguelike.control.threats import by_urgency
from roguelike.model.commands import (
    WAIT,
    Command,
    Drop,
    Invoke,
    Shove,
    Step,
    Throw,
    Use,
    step_between,
)
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.combat import foe_at
from roguelike.rules.equipment import change_time, is_mysterious
from roguelike.rules.movement import struck_by_step
from roguelike.rules.throwing import throw_time


class PlannedAction(NamedTuple):
    """An action that the hero is considering."""

    verb: str
    time: int
    command: Command | None = None  # With none, the time is spent where the hero stands.
    at: Cell | None = None  # Whoever is there is struck.
    blind: bool = False  # The hero cannot know what it does, as with an unknown potion.


def usual_plan(world: World) -> PlannedAction:
    """A blow at the most pressing foe beside the hero, or else a wait."""
    hero, cells = world.hero, world.level.grid.neighbours(world.hero.cell)
    beside = [foe for cell in cells if (foe := foe_at(world, hero, cell))]
    if len(beside) > 1:
        beside = [foe for foe in by_urgency(world) if foe in beside]
    return plan_at(world, beside[0].cell if beside else hero.cell)


def plan_at(world: World, cell: Cell) -> PlannedAction:
    """A blow at the foe there, or a step onto that ground. From afar, only its time is known."""
    hero, level = world.hero, world.level
    if cell == hero.cell:
        return PlannedAction("wait", 100, WAIT)
    beside = level.grid.distance(hero.cell, cell) == 1
    step: Step | None = step_between(level.grid, hero.cell, cell) if beside else None
    ground, blow = level.memory.at(cell), PlannedAction("strike", odds.blow_time(hero), step, cell)
    if foe_at(world, hero, cell):
        return blow
    if not level.known.flat[cell] or not (ground.walkable or ground.opens_to or ground.pushes_to):
        return usual_plan(world)
    if ground.opens_to:
        return PlannedAction("open it", ground.time, step)
    if not ground.walkable:
        return PlannedAction(f"{ground.verb} it", 100, step)
    if hero.traits.holds:
        return PlannedAction("struggle", 100, step)
    time = odds.step_time(hero, ground)
    if beside and (foes := struck_by_step(world, hero, cell)):
        if "reach" in hero.traits.styles and foes[0].cell == 2 * cell - hero.cell:
            return blow._replace(at=foes[0].cell)
        return PlannedAction("strike", max(time, blow.time), step, foes[0].cell)
    return PlannedAction("step there", time, step)


def plan_to_shove(direction: Direction) -> PlannedAction:
    """Shoving whatever is that way."""
    return PlannedAction("shove", 100, Shove(direction))


def plan_to_use(world: World, item: Item, target: Cell | None = None) -> PlannedAction:
    """Using, wearing or removing an item."""
    kind, blind = world.apparent(item).kind, is_mysterious(world, item)
    verb, time = "use it", 100
    if kind.slot:
        verb, time = "remove it" if item.worn else "equip it", change_time(item)
    ready = not blind and (target is not None or not kind.aimed)
    return PlannedAction(verb, time, Use(item.letter, target) if ready else None, blind=blind)


def plan_to_throw(world: World, item: Item, target: Cell | None = None) -> PlannedAction:
    """Throwing or shooting an item."""
    seems, blind = world.apparent(item), item.kind in world.unknown
    verb = "shoot" if odds.bow_for(world.hero, seems) else "throw it"
    time = 100 if seems.kind.shatters else throw_time(world.hero, seems)
    command = None if blind or target is None else Throw(item.letter, target)
    return PlannedAction(verb, time, command, blind=blind)


def plan_to_drop(item: Item) -> PlannedAction:
    """Dropping an item."""
    return PlannedAction("drop it", change_time(item) if item.worn else 100, Drop(item.letter))


def plan_to_invoke(ability: Ability, target: Cell | None = None) -> PlannedAction:
    """Using an ability."""
    ready = ability.aim == "self" or target is not None
    return PlannedAction("use it", ability.time, Invoke(ability.id, target) if ready else None)
