"""Learning what things are."""

from roguelike.model.item import Item
from roguelike.model.world import World


def is_mysterious(world: World, item: Item) -> bool:
    return item.veiled or item.kind in world.unknown


def identify(world: World, item: Item) -> None:
    if not is_mysterious(world, item):
        return
    before = world.apparent(item).kind.name
    item.veiled = False
    if look := world.unknown.pop(item.kind, None):
        world.discovered[item.kind] = look
    world.say(f"The {before} is {item.copy(1).name}.", "notice", "discovery")
