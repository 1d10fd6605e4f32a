"""Anything can be thrown."""

from roguelike.model.actor import Actor
from roguelike.model.commands import Throw
from roguelike.model.events import Flew, Struck
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import combat, effects, fire, footing, health
from roguelike.rules.awareness import alert
from roguelike.rules.narration import for_damage, is_seen, narrate, the
from roguelike.rules.outcomes import DONE, NOT_CARRIED, Action, Events, Refused
from roguelike.rules.trajectory import flight, throw_reach

THROWN_ACCURACY = 95


def throw(world: World, actor: Actor, command: Throw) -> Action:
    level = world.level
    held = actor.item(command.letter)
    if held is None:
        return NOT_CARRIED
    reach = throw_reach(level.grid, actor.cell, command.target)
    path = flight(level, actor.cell, command.target, reach)
    if not path:
        return Refused("There is no room to throw there.")
    item = actor.part_with(held, 1)
    narrate(world, actor, f"throw {item.name}")
    for length in range(1, len(path) + 1):
        yield Flew(tuple(path[:length]), item.kind.glyph, item.kind.colour, glows=item.lit)
    cell = path[-1]
    if item.kind.shatters:
        footing.spring(world, cell)
        if is_seen(world, cell):
            world.say(f"The {item.kind.name} shatters.")
        yield from effects.apply(world, item.kind.shatters, actor, cell)
        return DONE
    if victim := level.occupants.get(cell):
        yield from _land_on(world, victim, item)
    footing.lay_down(world, item, cell)
    return DONE


def _land_on(world: World, victim: Actor, item: Item) -> Events:
    hits = world.rng.chance(combat.dodged(THROWN_ACCURACY, victim))
    amount = combat.wound(item.kind.thrown.plus(item.bonus).roll(world.rng), victim) if hits else 0
    if is_seen(world, victim.cell):
        verb = "hits" if hits else "misses"
        world.say(f"The {item.kind.name} {verb} {the(world, victim)}{for_damage(amount)}.")
    if not hits:
        alert(world, victim)
        return
    yield Struck(victim.cell)
    health.hurt(world, victim, amount, item.name)
    if item.lit and victim.alive:
        fire.set_alight(world, victim)
