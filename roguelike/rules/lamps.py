"""Lamps that are lit at a price in fuel, and what they are worth afterwards."""

from roguelike.base.geometry import Cell
from roguelike.content.regions import Region
from roguelike.content.terrain import TerrainKind
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.events import Refused
from roguelike.model.world import Trigger, World
from roguelike.rules import fire, gloom, odds
from roguelike.rules.actions import DONE, Outcome
from roguelike.rules.perception import is_seen, ref


def cost(hero: Actor, lamp: TerrainKind) -> int:
    """The fuel that a lamp takes. One who burns less of it also fills a lamp with less."""
    fuel = lamp.fuel * hero.omen.lamp_cost // 100 if hero.omen else lamp.fuel
    return fuel and odds.boosted(fuel, fire.fuel_rate(hero) - 100)


def why_unlightable(hero: Actor, lamp: TerrainKind) -> Refused | None:
    """Why the hero cannot light a lamp now, if they cannot."""
    if not hero.flame:
        return Refused("lamp_needs_flame", lamp)
    if (hero.ember.fuel if hero.ember else fire.fuel_carried(hero)) <= cost(hero, lamp):
        return Refused("too_little_fuel", lamp, detail=cost(hero, lamp))
    return None


def light(world: World, actor: Actor, cell: Cell) -> Outcome:
    """Light a lamp. The hero pays for it, and is rid of the Gloom; a monster does neither."""
    level, lamp = world.level, world.level.terrain.at(cell)
    assert lamp.lights_to
    if actor is world.hero and (refusal := why_unlightable(actor, lamp)):
        return refusal
    level.terrain.set(cell, lamp.lights_to)
    world.emit(events.LampLit(cell, is_seen(world, cell), ref(world, actor), lamp))
    if actor is world.hero:
        fire.spend_fuel(world, actor, cost(actor, lamp))
        credit(world, cell)
    return DONE


def credit(world: World, cell: Cell, eases: bool = True) -> None:
    """Count a lamp as the hero's, for the way home. If it `eases`, it clears the Gloom."""
    level, hero = world.level, world.hero
    if eases:
        gloom.ease(world, gloom.FULL)
    if cell not in level.lamps_lit and not level.place.climb:
        level.lamps_lit.append(cell)
        world.triggers.append(Trigger(hero.traits.on_lamp, hero, hero.cell))


def put_out(world: World, actor: Actor, cell: Cell) -> Outcome:
    """Put a lamp out. It can be lit again, but will no longer feed the prize."""
    lamp = world.level.terrain.at(cell)
    assert lamp.snuffs_to
    world.emit(events.LampSnuffed(cell, is_seen(world, cell), ref(world, actor), lamp))
    world.level.terrain.set(cell, lamp.snuffs_to)
    if cell in world.level.lamps_waiting:
        world.level.lamps_waiting.remove(cell)
    return DONE


def lit_in(world: World, region: Region | None = None) -> int:
    """How many lamps the hero has lit on the way down: in one region, or in all."""
    levels = world.levels.values()
    places = ((level.place, len(level.lamps_lit) + level.lamps_granted) for level in levels)
    return sum(count for place, count in places if region in (None, place.region))
