"""Items that burn: in the hand and on the floor."""

from roguelike.model.actor import Actor
from roguelike.model.item import GUTTERING_FUEL, Item
from roguelike.model.world import World
from roguelike.rules.fire import kindle
from roguelike.rules.narration import is_seen, narrate
from roguelike.rules.outcomes import DONE, Outcome, Refused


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
    narrate(world, actor, f"{'light' if torch.lit else 'douse'} the {item.kind.name}")
    return DONE


def burn_carried(world: World, actor: Actor) -> None:
    for item in [item for item in actor.pack if item.lit]:
        item.fuel -= 1
        if item.fuel <= 0:
            actor.pack.remove(item)
        if actor is world.hero and item.fuel in (0, GUTTERING_FUEL):
            fate = "is burning low" if item.fuel else "burns out"
            world.say(f"Your {item.kind.name} {fate}.", "bad")


def burn_on_floor(world: World, turns: int = 1) -> None:
    level = world.level
    for cell, item in [(c, item) for c, pile in level.items.items() for item in pile if item.lit]:
        kindle(world, cell)
        item.fuel -= turns
        if item.fuel <= 0:
            level.remove(item, cell)
            if is_seen(world, cell):
                world.say(f"The {item.kind.name} burns out.")
