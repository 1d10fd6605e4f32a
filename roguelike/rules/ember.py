"""The prize that must be carried home: taking it, keeping it alive, and lighting the hearth."""

import math

from roguelike.base.geometry import Cell
from roguelike.model import events
from roguelike.model.actor import Actor, AiState
from roguelike.model.events import Refused
from roguelike.model.item import Item
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import World
from roguelike.rules import gloom, health, story
from roguelike.rules.actions import DONE, Events, Outcome, PausingOutcome
from roguelike.rules.awareness import alert
from roguelike.rules.perception import item_ref, ref
from roguelike.rules.sight import update_sight

FUEL_PER_TURN_FED = 12  # So a torch is worth much less to it than a lamp that was lit on the way.
LAMP_FEEDS, LAMP_EASES, LAMP_REACH = 45, 30, 4
LOW = 60
EATS_PERCENT = 2  # Of the bearer's full health, each turn that it has nothing else.
DAWN = (150, 112, 84)


def is_homeward(world: World, item: Item) -> bool:
    """Whether a prize must be carried home. Where there is no way home, it wins at once.

    There is none from an adventure, or from a drawn map that is played for its own sake and has no
    stairs up. A scenario's map, which is `barren`, stands for a level of the game.
    """
    if not item.kind.homeward or world.adventure or not world.content.has_hearth:
        return False
    return world.gloom_acts or world.barren or world.level.stairs(-1) is not None


def take(world: World, ember: Item) -> None:
    """Give the hero the prize, which puts out any other flame, and wakes the level."""
    hero = world.hero
    for item in hero.pack:
        item.lit = False
    ember.lit = True
    hero.receive(ember)
    hero.refresh()
    world.emit(events.EmberTaken(ref(world, hero), item_ref(world, ember), world.level.guarded))
    _wake_all(world, max(world.level.grid.shape))


def burn(world: World, ember: Item) -> None:
    """Give it its turn: it wakes all about, drinks from the hero's lamps, and dies a little."""
    level, hero = world.level, world.hero
    _wake_all(world, SIGHT_RADIUS)
    for cell in [c for c in level.lamps_waiting if level.grid.distance(c, hero.cell) <= LAMP_REACH]:
        level.lamps_waiting.remove(cell)
        _grow(world, ember, LAMP_FEEDS, "your lamp")
        gloom.ease(world, LAMP_EASES)
    if ember.fuel > 1:
        sap(world, hero, ember, 1)
    else:
        health.hurt(world, hero, max(hero.max_hp * EATS_PERCENT // 100, 1), "status", ember.name)


def sap(world: World, actor: Actor, flame: Item, turns: int) -> None:
    """Take fuel from a flame, but never its last. The prize warns as it sinks, however fast."""
    before, flame.fuel = flame.fuel, max(flame.fuel - turns, 1)
    if flame is actor.ember:
        world.ember_least = min(world.ember_least or flame.fuel, flame.fuel)
    if flame is actor.ember and any(flame.fuel <= mark < before for mark in (LOW, 1)):
        world.emit(events.EmberFailing(ref(world, actor), item_ref(world, flame)))


def worth_as_food(item: Item) -> int:
    """How many turns one of a stack of lights would add to it."""
    return max(item.fuel // FUEL_PER_TURN_FED, 1)


def why_not_feed(ember: Item, item: Item) -> Refused | None:
    """Why it would not take this light, if it would not."""
    if item is ember:
        return Refused("undying", ember.kind)
    if ember.fuel + worth_as_food(item) > ember.kind.fuel:
        return Refused("not_hungry", ember.kind)
    return None


def feed(world: World, ember: Item, item: Item) -> Outcome:
    """Feed it one of the hero's lights."""
    if refusal := why_not_feed(ember, item):
        return refusal
    eaten = world.hero.part_with(item, 1)
    _grow(world, ember, worth_as_food(eaten), f"the {eaten.kind.name}")
    return DONE


def _grow(world: World, ember: Item, turns: int, food: str) -> None:
    turns = min(turns, max(ember.kind.fuel - ember.fuel, 0))
    ember.fuel += turns
    world.emit(events.EmberFed(ref(world, world.hero), item_ref(world, ember), food, turns))


def _wake_all(world: World, reach: int) -> None:
    level, here = world.level, world.hero.cell
    for monster in level.monsters:
        unaware = monster.mind in (AiState.ASLEEP, AiState.WANDERING) and not monster.ally
        if unaware and level.grid.distance(here, monster.cell) <= reach:
            alert(world, monster)


def light_hearth(world: World, cell: Cell) -> Outcome | PausingOutcome:
    """Win the run, if the hero has brought the prize."""
    ember, hearth = world.hero.ember, world.level.terrain.at(cell)
    return _homecoming(world, cell, ember) if ember else Refused("needs_ember", hearth)


def _homecoming(world: World, cell: Cell, ember: Item) -> PausingOutcome:
    level, hero, hearth = world.level, world.hero, world.level.terrain.at(cell)
    assert hearth.lights_to
    hero.pack.remove(ember)
    hero.refresh()
    hero.gloom = 0
    level.terrain.set(cell, hearth.lights_to)
    update_sight(world)
    lit = events.HearthLit(cell, True, item_ref(world, ember))
    yield lit
    yield from _wake_town(world)
    story.win(world, story.ending_at_hearth(world), ember)
    return DONE


def _wake_town(world: World) -> Events:
    """The light grows, and someone comes out of each door, where the hero can see them."""
    level, here = world.level, world.hero.cell
    people = level.place.region.people
    doors = level.grid.cells_where(level.terrain.where("is_door")) if people else []
    doors.sort(key=lambda door: level.grid.distance(door, here))
    level.ambient, level.terrain.stale_lamps = DAWN, level.grid.whole
    level.terrain.stale_sight = True
    for number, door in enumerate(doors):
        level.terrain.transform([door], "opens_to")
        if steps := [cell for cell in level.grid.neighbours(door) if level.is_free(cell)]:
            street = min(steps, key=lambda cell: math.hypot(*level.grid.delta(cell, here)))
            person = level.spawn(people[number % len(people)], street)
            update_sight(world)
            yield events.CameOut(ref(world, person))
    update_sight(world)
    yield events.TownWoke()
