"""What is picked up unasked."""

from roguelike.ai.errands.walking import is_plate
from roguelike.ai.perils import peril_at
from roguelike.content.kinds import ItemKind
from roguelike.model.commands import Get
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes


def pick_up(world: World) -> Get | None:
    """After a step, if the pile underfoot is worth a turn and the hero has one to spare."""
    hero = world.hero
    if not has_pickings(world) or visible_foes(world) or peril_at(world, hero.cell):
        return None
    return None if any(status.damage for status in hero.statuses) else Get()


def has_pickings(world: World) -> bool:
    """Never what the hero dropped or left, nor what an altar or a pressure plate guards."""
    level, hero = world.level, world.hero
    return (
        hero.cell in level.items
        and hero.cell not in level.inspected
        and level.has_supplies_for(hero)
        and not is_plate(level.memory.at(hero.cell))
        and is_wanted(world, level.items[hero.cell][-1].kind)
    )


def is_wanted(world: World, kind: ItemKind) -> bool:
    """Any supply but ammunition that the hero neither carries nor has a bow for."""
    held = [item.kind for item in world.hero.pack]
    return not kind.ammo or kind in held or any(other.shoots == kind.ammo for other in held)
