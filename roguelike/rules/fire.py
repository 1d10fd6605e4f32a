"""Flames: on actors, on the ground, and on the items that burn for light."""

from roguelike.base.geometry import Cell
from roguelike.model.actor import Actor
from roguelike.model.item import GUTTERING_FUEL, Item
from roguelike.model.world import World
from roguelike.rules.narration import narrate
from roguelike.rules.outcomes import DONE, Outcome, Refused
from roguelike.rules.perception import is_seen
from roguelike.rules.statuses import cure, inflict

BURNING_TURNS = 4


def kindle(world: World, cell: Cell) -> None:
    """Set the ground alight, if it burns."""
    terrain = world.level.terrain
    if flames := terrain.at(cell).burns_to:
        terrain.set(cell, flames)


def set_alight(world: World, actor: Actor) -> None:
    inflict(world, actor, world.content.statuses["burning"], BURNING_TURNS)


def put_out(world: World, actor: Actor) -> None:
    for status in [status for status in actor.statuses if status.aflame]:
        cure(world, actor, status)


def snuff(world: World, actor: Actor) -> None:
    for item in actor.pack:
        if item.lit:
            item.lit = False
            if actor is world.hero:
                world.say(f"Your {item.kind.name} is snuffed out!", "bad", "douse")


def light_or_douse(world: World, actor: Actor, item: Item) -> Outcome:
    if not item.lit and world.level.terrain.at(actor.cell).deep:
        return Refused("Nothing will light while you swim.")
    torch = item
    if item.count > 1:
        torch = item.copy(1)
        torch.lit = not item.lit
        if not actor.has_room_for(torch):
            return Refused("Your pack is full, and a lit one needs its own place.")
        item.count -= 1
        actor.receive(torch)
    else:
        item.lit = not item.lit
    if torch.lit:
        narrate(world, actor, f"light the {item.kind.name}", cue="kindle")
    else:
        narrate(world, actor, f"douse the {item.kind.name}", cue="douse")
    return DONE


def burn_carried(world: World, actor: Actor, item: Item) -> None:
    before = item.fuel
    item.fuel = max(before - world.accrued(100 + actor.traits.fuel_use), 0)
    if not item.fuel:
        actor.pack.remove(item)
    if actor is world.hero and (not item.fuel or item.fuel <= GUTTERING_FUEL < before):
        fate = "is burning low" if item.fuel else "burns out"
        world.say(f"Your {item.kind.name} {fate}.", "bad", "douse")


def burn_on_floor(world: World, turns: int = 1) -> None:
    level = world.level
    for cell, item in [(c, item) for c, pile in level.items.items() for item in pile if item.lit]:
        kindle(world, cell)
        item.fuel -= turns
        if item.fuel <= 0:
            level.remove(item, cell)
            if is_seen(world, cell):
                world.say(f"The {item.kind.name} burns out.")
