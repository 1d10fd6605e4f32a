"""Anything can be thrown, and what a bow shoots flies harder."""

from roguelike.base.grammar import capitalised
from roguelike.model.actor import Actor
from roguelike.model.commands import Throw
from roguelike.model.events import Flew, Struck
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import effects, fire, health, odds, terrain_effects
from roguelike.rules.awareness import make_noise, provoke
from roguelike.rules.equipment import change_time, identify, refusal_to_part
from roguelike.rules.narration import for_damage, narrate, the
from roguelike.rules.outcomes import DONE, NOT_CARRIED, Action, Done, Events, Refused
from roguelike.rules.perception import is_seen
from roguelike.rules.trajectory import flight

CLATTER = 6


def throw(world: World, actor: Actor, command: Throw) -> Action:
    level = world.level
    held = actor.item(command.letter)
    if held is None:
        return NOT_CARRIED
    if refusal := refusal_to_part(held):
        return refusal
    # A thrown thing comes down on its target, where a bolt would fly on.
    reach = min(level.grid.distance(actor.cell, command.target), odds.missile_range(actor, held))
    path = flight(level, actor.cell, command.target, reach)
    if not path:
        return Refused("There is no room to throw there.")
    time = throw_time(actor, held)
    item = actor.part_with(held, 1)
    seems, cell = world.apparent(item), path[-1]
    verb = "shoot" if odds.bow_for(actor, item) else "throw"
    narrate(world, actor, f"{verb} {seems.name}", cue="throw")
    for length in range(1, len(path) + 1):
        yield Flew(tuple(path[:length]), seems.kind.glyph, seems.kind.colour, glows=item.lit)
    if item.kind.shatters:
        terrain_effects.spring(world, cell)
        if is_seen(world, cell):
            world.say(f"The {seems.kind.name} shatters.", cue="shatter")
            identify(world, item)
        yield from effects.apply(world, item.kind.shatters, actor, cell)
        return DONE
    victim = level.occupants.get(cell)
    if victim:
        yield from _land_on(world, actor, victim, item)
    else:
        make_noise(world, cell, CLATTER, wakes=False)
    if not (victim and item.kind.fragile and world.rng.chance(item.kind.fragile)):
        terrain_effects.lay_down(world, item, cell)
    return Done(time)


def throw_time(actor: Actor, item: Item) -> int:
    """Armour that is being worn must come off first."""
    return change_time(item) if item.worn else odds.missile_time(actor, item)


def _land_on(world: World, actor: Actor, victim: Actor, item: Item) -> Events:
    seems, cell = world.apparent(item), victim.cell
    hits = world.rng.chance(odds.dodged(odds.THROWN_ACCURACY, victim))
    roll = odds.missile_damage(actor, item).roll(world.rng) if hits else 0
    amount = odds.wound(roll, actor, victim)
    if is_seen(world, cell):
        told = f"{'hits' if hits else 'misses'} {the(world, victim)}{for_damage(amount)}"
        world.say(capitalised(f"the {seems.kind.name} {told}."), cue="hit" if hits else "miss")
    if not hits:
        provoke(world, victim, actor)
        return
    yield Struck(cell)
    health.hurt(world, victim, amount, item.name, actor)
    if item.lit and victim.alive:
        fire.set_alight(world, victim)
    if not item.kind.family:  # A ring's power is in the wearing.
        yield from effects.apply(world, item.kind.on_hit, actor, cell)
