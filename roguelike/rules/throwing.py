"""Anything can be thrown, and what a bow shoots flies harder."""

from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Throw
from roguelike.model.events import Refused
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import effects, fire, health, odds, terrain_effects
from roguelike.rules.actions import DONE, Done, Events, PausingOutcome, handles
from roguelike.rules.awareness import provoke
from roguelike.rules.effects.footprint import throw_path
from roguelike.rules.equipment import change_time, identify, refusal_to_part
from roguelike.rules.noise import make_noise
from roguelike.rules.perception import is_seen, item_ref, ref
from roguelike.rules.trajectory import Surroundings

CLATTER = 6


@handles(Throw)
def throw(world: World, actor: Actor, command: Throw) -> PausingOutcome:
    """Throw or shoot one item, which shatters, hits whoever is in the way, or falls."""
    level = world.level
    held = actor.item(command.letter)
    if held is None:
        return Refused("not_carried")
    if refusal := refusal_to_part(held):
        return refusal
    path = throw_path(Surroundings(world), actor, held, command.target)
    if not path:
        return Refused("no_room_to_throw")
    time = throw_time(actor, held)
    item = actor.part_with(held, 1)
    seems, cell = item_ref(world, item), path[-1]
    world.emit(events.Threw(ref(world, actor), seems, shot=bool(odds.bow_for(actor, item))))
    kind, by_hero = seems.kind, actor is world.hero
    for length in range(1, len(path) + 1):
        flown = tuple(path[:length])
        yield events.Flew(flown, kind.glyph, kind.colour, item.lit, thing=kind, by_hero=by_hero)
    if item.kind.shatters:
        terrain_effects.spring(world, cell)
        world.emit(events.ItemShattered(cell, is_seen(world, cell), seems))
        if is_seen(world, cell):
            identify(world, item)
        yield from effects.apply(world, item.kind.shatters + actor.traits.on_shatter, actor, cell)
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
    """How long a throw takes. Armour that is being worn must come off first."""
    return change_time(item) if item.worn else odds.missile_time(actor, item)


def _land_on(world: World, actor: Actor, victim: Actor, item: Item) -> Events:
    seems, cell = item_ref(world, item), victim.cell
    if not world.rng.chance(odds.dodged(odds.THROWN_ACCURACY, victim)):
        world.emit(events.MissileMissed(cell, is_seen(world, cell), ref(world, victim), seems))
        provoke(world, victim, actor)
        return
    amount = odds.wound(odds.missile_damage(actor, item).roll(world.rng), actor, victim)
    world.emit(events.MissileHit(cell, is_seen(world, cell), ref(world, victim), seems, amount))
    yield events.Struck(cell)
    health.hurt(world, victim, amount, "blow", seems.name, actor)
    if item.lit and victim.alive:
        fire.set_alight(world, victim)
    if not item.kind.family:  # A ring's power is in the wearing.
        yield from effects.apply(world, item.kind.on_hit, actor, cell)
    yield from effects.apply(world, actor.traits.on_shot, actor, cell)
    if actor.traits.on_bowshot and odds.bow_for(actor, item):
        yield from effects.apply(world, actor.traits.on_bowshot, actor, cell)
