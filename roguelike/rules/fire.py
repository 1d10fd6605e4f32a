"""Flames: on actors, on the ground, and on the items that burn for light."""

from roguelike.base.geometry import Cell
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.events import Refused
from roguelike.model.item import GUTTERING_FUEL, Item
from roguelike.model.world import World
from roguelike.rules.actions import DONE, Outcome
from roguelike.rules.perception import is_seen, item_ref, ref
from roguelike.rules.statuses import cure, inflict

BURNING_TURNS = 4
LEAST_FUEL_RATE = 25


def kindle(world: World, cell: Cell) -> None:
    """Set the ground alight, if it burns."""
    terrain = world.level.terrain
    if flames := terrain.at(cell).burns_to:
        terrain.set(cell, flames)


def set_alight(world: World, actor: Actor) -> None:
    """Set an actor burning."""
    inflict(world, actor, world.content.statuses["burning"], BURNING_TURNS)


def is_fireproof(actor: Actor) -> bool:
    """Whether nothing can set an actor burning."""
    return any(status.id == "burning" for status in actor.traits.immune)


def put_out(world: World, actor: Actor) -> None:
    """Stop an actor burning."""
    for status in [status for status in actor.statuses if status.aflame]:
        cure(world, actor, status)


def snuff(world: World, actor: Actor) -> None:
    """Put out every flame that an actor carries."""
    for item in actor.pack:
        if item.lit and not item.kind.wins:
            item.lit = False
            world.emit(events.FlameSnuffed(ref(world, actor), item_ref(world, item)))


def why_not_tend(world: World, actor: Actor, item: Item) -> Refused | None:
    """Why it cannot be lit or doused, if it cannot."""
    if not item.lit and world.level.terrain.at(actor.cell).deep:
        return Refused("swimming")
    if item.count > 1 and not actor.has_room_for(_tended(item)):
        return Refused("no_room_for_flame")
    return None


def _tended(stack: Item) -> Item:
    torch = stack.copy(1)
    torch.lit = not stack.lit
    return torch


def light_or_douse(world: World, actor: Actor, item: Item) -> Outcome:
    """Light one item of a stack, or douse it."""
    if refusal := why_not_tend(world, actor, item):
        return refusal
    torch = item
    if item.count > 1:
        torch = _tended(item)
        item.count -= 1
        actor.receive(torch)
    else:
        item.lit = not item.lit
    change = events.FlameLit if torch.lit else events.FlameDoused
    world.emit(change(ref(world, actor), item_ref(world, torch)))
    return DONE


def fuel_rate(actor: Actor) -> int:
    """The percentage of the usual fuel that an actor burns. No thrift makes light free."""
    return max(100 + actor.traits.fuel_use, LEAST_FUEL_RATE)


def burn_carried(world: World, actor: Actor, item: Item) -> None:
    """Burn a turn's fuel from a lit item in a pack."""
    before = item.fuel
    item.fuel = max(before - world.accrued(fuel_rate(actor)), 0)
    if not item.fuel:
        _burn_out(world, actor, item)
    elif item.fuel <= GUTTERING_FUEL < before:
        world.emit(events.FlameLow(ref(world, actor), item_ref(world, item)))


def fuel_carried(actor: Actor) -> int:
    """The turns of fuel in all of an actor's lights."""
    return sum(item.fuel * item.count for item in actor.pack)


def spend_fuel(world: World, actor: Actor, amount: int) -> None:
    """Take fuel from an actor's flame. If that burns it out, the next is lit from it."""
    while (flame := actor.flame) and amount >= flame.fuel:
        amount -= flame.fuel
        _burn_out(world, actor, flame)
        spares = [item for item in actor.pack if item.fuel]
        if spares and not actor.flame:
            light_or_douse(world, actor, min(spares, key=lambda item: item.fuel))
    if flame:
        flame.fuel -= amount


def _burn_out(world: World, actor: Actor, item: Item) -> None:
    actor.pack.remove(item)
    world.emit(events.FlameSpent(ref(world, actor), item_ref(world, item)))
    if actor is world.hero and not fuel_carried(actor):
        world.ran_dry += 1
        world.emit(events.RanDry())


def burn_on_floor(world: World, turns: int = 1) -> None:
    """Burn the fuel of the lit items on the floor, which set light to what they lie on."""
    level = world.level
    for cell, item in [(c, item) for c, pile in level.items.items() for item in pile if item.lit]:
        kindle(world, cell)
        item.fuel -= 0 if item.kind.wins else turns
        if item.fuel <= 0:
            level.remove(item, cell)
            world.emit(events.FloorFlameSpent(cell, is_seen(world, cell), item_ref(world, item)))
