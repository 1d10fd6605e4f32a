"""Supplies that were left for want of room, which exploring names and goes back for."""

from msgspec import Struct

from roguelike.base.geometry import Cell
from roguelike.content.regions import LevelId
from roguelike.model.level import Level
from roguelike.model.world import World


class PassedUp(Struct, frozen=True):
    level: LevelId
    cell: Cell
    kind: str  # Its id, so that what is dropped there later is not mistaken for it.

    def lies_on(self, level: Level) -> bool:
        """Whether it is still on top of its pile on this level, as far as the hero knows."""
        kind = level.remembered_items.get(self.cell) if level.id == self.level else None
        return kind is not None and kind.id == self.kind


def with_pile_underfoot(world: World, known: list[PassedUp]) -> list[PassedUp]:
    """Those that are `known` on this level, and the top of the pile that the hero stands on."""
    level, here = world.level, world.hero.cell
    others = [each for each in known if each.lies_on(level) and each.cell != here]
    tops = [item for item in level.items.get(here, [])[-1:] if item.kind.is_supply]
    return [*others, *(PassedUp(level.id, here, item.kind.id) for item in tops)]
