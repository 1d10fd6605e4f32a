"""Blows, and the cells that each style of weapon covers."""

from roguelike.base.geometry import Cell
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Strike
from roguelike.model.events import Refused
from roguelike.model.world import World
from roguelike.rules import effects, odds
from roguelike.rules.actions import Done, Events, PausingOutcome, handles
from roguelike.rules.awareness import provoke
from roguelike.rules.health import heal, hurt
from roguelike.rules.noise import make_noise
from roguelike.rules.perception import can_see, ref
from roguelike.rules.statuses import expire

FIGHT_LOUDNESS = 5
LUNGE_PERCENT = 200


@handles(Strike)
def strike(world: World, actor: Actor, command: Strike) -> PausingOutcome:
    """Attack whoever is on a cell within reach."""
    defender = world.level.occupants.get(command.cell)
    reach = odds.reach(actor)
    if defender is None or not 1 <= world.level.grid.distance(actor.cell, command.cell) <= reach:
        return Refused("no_target")
    if actor.traits.afraid:
        return Refused("afraid")
    time = odds.blow_time(actor)
    yield from attack(world, actor, [defender, *also_caught(world, actor, command.cell)])
    return Done(time)


def also_caught(world: World, actor: Actor, cell: Cell) -> list[Actor]:
    """The other foes that a blow at `cell` falls on."""
    styles, level = actor.traits.styles, world.level
    if not styles:
        return []
    onward = (cell - actor.cell) // level.grid.distance(actor.cell, cell)
    cells = [cell + onward] if "pierce" in styles else []
    for near in level.grid.neighbours(actor.cell):
        if "whirl" in styles or ("sweep" in styles and level.grid.distance(near, cell) == 1):
            cells.append(near)
    others = (level.occupants.get(each) for each in cells if each != cell)
    return [other for other in others if other and actor.opposes(other)]


def foe_at(world: World, actor: Actor, cell: Cell) -> Actor | None:
    """The foe on a cell, if a step may attack it. The hero never attacks the unseen unasked."""
    foe = world.level.occupants.get(cell)
    if foe is None or not actor.opposes(foe) or actor.traits.afraid:
        return None
    return foe if actor is not world.hero or can_see(world, foe) else None


def attack(world: World, actor: Actor, defenders: list[Actor], percent: int = 100) -> Events:
    """Land or miss a blow on each defender, at a percentage of its usual damage."""
    for defender in defenders:
        if actor.alive and world.level.has_actor(defender):
            yield from _blow(world, actor, defender, percent)
    actor.frustration = 0
    if actor.statuses:
        expire(world, actor, "blow")
    if actor is world.hero and (loudness := blow_loudness(actor, not defenders[0].alive)):
        make_noise(world, defenders[0].cell, loudness)


def blow_loudness(actor: Actor, kills: bool = False) -> int:
    """How far the hero's blow is heard. A clean kill is a quiet one, unless the weapon is loud."""
    noise = actor.traits.blow_noise
    return 0 if kills and noise <= 0 else max(FIGHT_LOUDNESS + noise, 0)


def _blow(world: World, actor: Actor, defender: Actor, percent: int) -> Events:
    if not world.rng.chance(odds.hit_chance(actor, defender)):
        world.emit(events.Missed(ref(world, actor), ref(world, defender)))
        provoke(world, defender, actor)
        if defender.traits.on_dodge:
            yield from effects.apply(world, defender.traits.on_dodge, defender, actor.cell)
        return
    traits, cell = actor.traits, defender.cell
    amount = odds.wound(odds.blow(actor).roll(world.rng) * percent // 100, actor, defender)
    ambush = odds.is_unaware(defender, actor)
    world.emit(events.Hit(ref(world, actor), ref(world, defender), amount, ambush))
    yield events.Struck(cell)
    if traits.leech:
        heal(world, actor, (min(amount, defender.hp) * traits.leech + 50) // 100)
    hurt(world, defender, amount, "blow", by=actor)
    if defender.alive and defender.traits.on_struck:
        yield from effects.apply(world, defender.traits.on_struck, defender, actor.cell)
    if ambush and traits.on_ambush:
        yield from effects.apply(world, traits.on_ambush, actor, cell)
    if traits.on_hit:
        yield from effects.apply(world, traits.on_hit, actor, cell)
