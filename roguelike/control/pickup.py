"""What the hero picks up without being asked."""

from roguelike.content.kinds import ItemKind
from roguelike.control.walking import is_plate
from roguelike.control.warnings import peril_at
from roguelike.control.wax import about_lingering
from roguelike.model.commands import Get
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes


def pick_up(world: World) -> Get | None:
    """The command to pick up supplies underfoot, if the hero has a turn to spare."""
    hero = world.hero
    if not has_supplies_underfoot(world) or visible_foes(world) or peril_at(world, hero.cell):
        return None
    return None if any(status.damage for status in hero.statuses) else Get()


def has_supplies_underfoot(world: World, even_if_left: bool = False) -> bool:
    """Whether there are any to take: not what was left, what a trap guards, or on melting wax."""
    level, hero = world.level, world.hero
    return (
        hero.cell in level.items
        and (even_if_left or hero.cell not in level.inspected)
        and level.has_supplies_for(hero)
        and not is_plate(level.memory.at(hero.cell))
        and is_wanted(world, level.items[hero.cell][-1].kind)
        and not about_lingering(world)
    )


def is_wanted(world: World, kind: ItemKind) -> bool:
    """Whether a supply is worth taking. Ammunition is only if the hero has some, or its bow."""
    held = [item.kind for item in world.hero.pack]
    return not kind.ammo or kind in held or any(other.shoots == kind.ammo for other in held)
