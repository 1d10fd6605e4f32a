"""The items, places and hazards that the hero knows of, nearest first."""

from collections.abc import Callable, Iterable

import numpy as np

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted
from roguelike.content.terrain import GROUND, TerrainKind
from roguelike.describe.items import item_label, sort_of
from roguelike.describe.light import is_spent_lamp, place_name
from roguelike.model.item import Item
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules.perception import is_seen
from roguelike.text.parsing import Named, numbered

TerrainTest = Callable[[TerrainKind], object]
STUFFS = (" wax", " glass", " furniture")  # Solid, but with no article.


def nearest_first(world: World, cells: Iterable[Cell]) -> list[Cell]:
    """Cells by their distance from the hero, and then by how straight the way is."""
    grid, here = world.level.grid, world.hero.cell
    return sorted(cells, key=lambda c: (grid.distance(here, c), sum(map(abs, grid.delta(here, c)))))


def named_item(item: Item) -> Named[Item]:
    """An apparent item, under the name of one however many there are."""
    name = item.kind.name if item.kind.money else item_label(item.copy(1))
    return Named(name, item, also=f"{item.kind.plural} {sort_of(item.kind).removesuffix('s')}")


def items_at(world: World, cell: Cell) -> list[Item]:
    """A pile as it seems, topmost first. Out of sight, only the top kind is remembered."""
    if is_seen(world, cell):
        return [world.apparent(item) for item in reversed(world.level.items.get(cell, []))]
    kind = world.level.remembered_items.get(cell)
    return [Item(world.apparent_kind(kind))] if kind else []


def pile_text(world: World, cell: Cell) -> str:
    """A pile in words: '3 darts and 2 more on an altar'."""
    top, *rest = items_at(world, cell)
    name = "some gold" if top.kind.money and not is_seen(world, cell) else top.name
    ground = world.level.memory.at(cell)
    perch = f" on {counted(1, ground.name)}" if ground.on_take else ""
    return name + (f" and {len(rest)} more" if rest else "") + perch


def piles(world: World) -> list[Named[Cell]]:
    """Every remembered pile, named for its top item."""
    cells = nearest_first(world, world.level.remembered_items)
    tops = [(named_item(pile[0]), cell) for cell in cells if (pile := items_at(world, cell))]
    return numbered(
        Named(top.name, cell, also=f"{top.also} item {_amounts(top.thing)}") for top, cell in tops
    )


def _amounts(item: Item) -> str:
    """So that a pile answers to the name that was told: '60 gold', or 'some gold'."""
    return f"some {item.count}" if item.count > 1 or item.kind.money else ""


def is_landmark(kind: TerrainKind) -> bool:
    """Whether terrain is worth a word whenever it is found."""
    lever = kind.pushes_to and kind.verb == "pull"
    lamp = kind.lights_to or kind.snuffs_to
    return bool(
        kind.stairs or kind.sells or kind.key or kind.channel or kind.readable or lever or lamp
    )


def is_place(kind: TerrainKind) -> bool:
    """Whether terrain is something to go to or make use of."""
    fitting = kind.height == GROUND and (kind.on_enter or (kind.burns_to and kind.burns_to.on_fade))
    fitting = fitting or kind.beats_to
    return is_landmark(kind) or bool(kind.opens_to or kind.closes_to or kind.pushes_to or fitting)


def is_remarkable(kind: TerrainKind) -> bool:
    """Whether it is more than plain floor."""
    odd = kind.hazard or kind.eventful or kind.time != 100 or not kind.transparent
    return bool(odd or kind.blows or kind.burns_to or is_place(kind))


def known_cells(world: World, test: TerrainTest) -> list[Cell]:
    """The cells whose remembered terrain passes the test."""
    level = world.level
    passes = np.array([bool(test(kind)) for kind in world.content.terrain_kinds])
    return level.grid.cells_where(level.known & passes.take(level.memory.indexes))


def places(world: World, test: TerrainTest = is_place) -> list[Named[Cell]]:
    """The known cells whose terrain passes the test, by name. Spent lamps come last."""
    found = []
    cells = nearest_first(world, known_cells(world, test))
    for cell in sorted(cells, key=lambda cell: is_spent_lamp(world.level, cell)):
        kind = world.level.memory.at(cell)
        sort = "stairs" if kind.stairs else "shop" if kind.sells else ""
        found.append(Named(place_name(world.level, cell), cell, also=sort))
    return numbered(found)


def in_view(world: World, test: TerrainTest) -> dict[TerrainKind, list[Cell]]:
    """Terrain and gases that pass the test, with their cells. The nearest kind comes first."""
    level, box = world.level, world.level.view.box
    visible, indexes = level.view.visible[box], level.memory.indexes[box]
    kinds = [(world.content.terrain_kinds[index], index) for index in np.unique(indexes[visible])]
    masks = {kind: indexes == index for kind, index in kinds if test(kind)}
    masks |= {gas: d[box] >= GAS_FELT for gas, d in level.terrain.gases.items() if test(gas)}
    found = [
        (kind, nearest_first(world, cells))
        for kind, mask in masks.items()
        if (cells := level.grid.cells_where(mask & visible, box))
    ]
    return dict(sorted(found, key=lambda entry: level.grid.distance(world.hero.cell, entry[1][0])))


def is_danger(kind: TerrainKind) -> bool:
    """Whether terrain does harm, now, on the beat or when it fades."""
    return bool(kind.hazard or kind.moves_actors or kind.on_fade)


def terrain_name(kind: TerrainKind) -> str:
    """Its name, with an article if it takes one: 'a door', but 'lava'."""
    is_thing = is_place(kind) or kind.is_machine or not kind.walkable
    return counted(1, kind.name) if is_thing and not kind.name.endswith(STUFFS) else kind.name
