"""What the hero knows of a level, as arrays of numbers."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from roguelike.content.catalogue import Content
from roguelike.content.kinds import Family, ItemKind
from roguelike.model.actor import PACK_LETTERS, AiState
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.perception import can_see, marked_cells

LAYERS = ("terrain", "visible", "lit", "gas", "marked", "item", "monster", "health", "stance")
TERRAIN, VISIBLE, LIT, GAS, MARKED, ITEM, MONSTER, HEALTH, STANCE = range(len(LAYERS))
STANCES = ("", "ally", "fleeing", *(mind.value for mind in AiState))


def _numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}


_STANCE_NUMBERS = _numbered(STANCES)


class Legend:
    """What the numbers in the arrays stand for. In each list, 0 is nothing, or not known."""

    def __init__(self, content: Content) -> None:
        self.terrain = [kind.id for kind in content.terrain_kinds]
        self.monsters = ["", *content.monsters]
        looks = [look.name for family in content.families.values() for look in family.looks]
        self.items = ["", *content.items, *content.families, *looks]
        self.statuses = ["", *content.statuses]
        self.abilities = ["", *content.abilities]
        self.offers = ["", *content.paths, *content.talents, *content.relics, *PACK_LETTERS]
        self.stances = list(STANCES)
        self.monster_numbers = _numbered(self.monsters)
        self.status_numbers = _numbered(self.statuses)
        self.ability_numbers = _numbered(self.abilities)
        self._items = {kind: number for number, kind in enumerate(content.items.values(), 1)}

    def number_of(self, seems: ItemKind) -> int:
        """An item's place in `items`: that of its look, until it is identified."""
        if seems not in self._items:
            assert isinstance(seems, Family)
            name = seems.name if seems.name in self.items else seems.id
            self._items[seems] = len(self.items) - 1 - self.items[::-1].index(name)
        return self._items[seems]


legend_of = lru_cache(maxsize=8)(Legend)


def layers_of(world: World, left: int, top: int, width: int, height: int) -> NDArray[np.int16]:
    """`LAYERS`, by row and column, for a window that may overhang the level."""
    level, view, legend = world.level, world.level.view, legend_of(world.content)
    out, across = np.zeros((len(LAYERS), height, width), np.int16), level.grid.width
    rows = slice(max(top, 0), min(top + height, level.grid.height))
    columns = slice(max(left, 0), min(left + width, across))
    window = out[:, rows.start - top : rows.stop - top, columns.start - left : columns.stop - left]
    window[TERRAIN] = level.memory.indexes[rows, columns]
    window[VISIBLE] = visible = view.visible[rows, columns]
    window[LIT] = np.logical_and(view.light[rows, columns], visible)
    for gas, density in level.terrain.gases.items():
        felt = visible & (density[rows, columns] >= GAS_FELT)
        window[GAS][felt] = world.content.terrain_index[gas]

    numbers = out.data  # A memoryview writes one cell several times faster than numpy does.
    for cell in marked_cells(world):
        if 0 <= (x := cell % across - left) < width and 0 <= (y := cell // across - top) < height:
            numbers[MARKED, y, x] = 1
    for cell, kind in level.remembered_items.items():
        if 0 <= (x := cell % across - left) < width and 0 <= (y := cell // across - top) < height:
            numbers[ITEM, y, x] = legend.number_of(world.apparent_kind(kind))
    in_sight, senses = view.visible_at, world.hero.traits.senses
    for cell, actor in level.occupants.items():
        if not (in_sight[cell] or senses):
            continue
        x, y = cell % across - left, cell // across - top
        if 0 <= x < width and 0 <= y < height and can_see(world, actor):
            numbers[MONSTER, y, x] = legend.monster_numbers[actor.kind.id]
            numbers[HEALTH, y, x] = -(-100 * actor.hp // actor.max_hp) if actor.hp > 0 else 0
            numbers[STANCE, y, x] = _STANCE_NUMBERS[actor.stance]
    return out
