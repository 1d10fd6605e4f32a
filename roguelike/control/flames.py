"""How an activity handles the hero's flame, so that light is never a chore."""

from roguelike.control.intents import Activity, Explore, Rest, Stop
from roguelike.control.pathfinding import is_near_explosive
from roguelike.model.commands import Use
from roguelike.model.item import Item
from roguelike.model.world import World
from roguelike.rules import gloom
from roguelike.rules.light import is_lit_by_terrain

BRIEF_FUEL = 100  # What burns for less, such as a flare, is no light to walk by.
GAS_MARGIN = 2
WORTH_DOUSING = 12  # Turns of rest.
WARY = 90  # The Gloom at which no activity goes on in the dark unasked.


def manage_flame(world: World, activity: Activity, relight: bool, rest: int) -> Use | Stop | None:
    """Light or douse a torch, or stop, if the light calls for it.

    With `relight`, the hero did not choose to be in the dark. A `rest` is to last so many turns.
    """
    hero, had_flame = world.hero, activity.flames > 0
    activity.flames = sum(item.lit for item in hero.pack)
    flame = hero.flame
    if isinstance(activity, Rest) and flame and _can_spare(world, flame, rest):
        activity.flames, activity.doused = 0, True
        return Use(flame.letter)
    if flame or (isinstance(activity, Rest) and activity.doused and world.level.view.hero_is_lit):
        return None
    pressed = gloom.is_rising(world) and gloom.gloom(world) >= WARY
    was_pressed, activity.pressed = activity.pressed, pressed
    if not (had_flame or pressed or (relight and isinstance(activity, Explore))):
        return None
    if light := light_again(world, activity):
        return light
    if pressed and (was_pressed is False or isinstance(activity, Rest)):
        return Stop("The Gloom is nearly upon you, and you have no flame to hold it.")
    return Stop("You stop as the light fails.") if had_flame else None


def light_again(world: World, activity: Activity) -> Use | None:
    """The command to light a torch, unless there is none that is safe, or it will not stay lit."""
    hero, torch = world.hero, torch_to_tend(world)
    if not torch or torch.lit or not _may_light(world, torch):
        return None
    if activity.lit_at == hero.actions - 1:
        return None
    activity.lit_at = hero.actions
    return Use(torch.letter)


def _can_spare(world: World, flame: Item, rest: int) -> bool:
    """A long rest by another light burns no fuel. Where there is no Gloom, none is metered."""
    needed = world.hero.ember or world.hero.traits.shaded
    long = rest >= WORTH_DOUSING and world.gloom_acts and not needed
    return long and not is_brief(flame) and is_lit_by_terrain(world.level, world.hero.cell)


def _may_light(world: World, torch: Item) -> bool:
    hero = world.hero
    swimming = world.level.memory.at(hero.cell).deep
    no_room = torch.count > 1 and hero.pack_is_full
    return not (is_brief(torch) or swimming or no_room or is_near_explosive(world, GAS_MARGIN))


def torch_to_tend(world: World) -> Item | None:
    """The torch that is lit, or else the stub that is nearest to being used up.

    It is never the prize, which is fed the others.
    """
    torches = [item for item in world.hero.pack if item.kind.fuel and not item.kind.wins]
    return min(torches, key=lambda item: (not item.lit, is_brief(item), item.fuel), default=None)


def is_brief(torch: Item) -> bool:
    """Whether it burns too briefly to walk by, as a flare does."""
    return torch.kind.fuel < BRIEF_FUEL
