"""The small pictures that stand for things among text. In glyphs there are none."""

from functools import lru_cache

from roguelike.base.geometry import Cell
from roguelike.content.kinds import ActorKind, Drawn, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.engine.tiles.scene import Picture
from roguelike.model.world import World
from roguelike.rules.perception import seen_at
from roguelike.ui.map.art import art_of

LARGEST_ICON = 22  # Pixels.


def icon_of(world: World, kind: Drawn) -> Picture:
    """Return a kind's picture, for a small square. An item's must be the kind it appears to be."""
    return _cropped(portrait_of(world, kind))


def portrait_of(world: World, kind: Drawn) -> Picture:
    """Return the whole of that picture, for a large square."""
    art = art_of(world.content)
    if kind is world.hero.kind:
        return art.hero(world.hero_class, world.hero).icon
    if isinstance(kind, ActorKind):
        return art.monster(kind).icon
    if isinstance(kind, ItemKind):
        return art.item(kind).icon
    assert isinstance(kind, TerrainKind)
    return art.prop(kind).icon


@lru_cache(maxsize=256)
def _cropped(picture: Picture) -> Picture:
    """The head and chest of a boss, or a hero less the tips of what is held: all would be tiny."""
    margin = max(picture.width - LARGEST_ICON + 1, 0) // 2
    return Picture(picture.pixels[:LARGEST_ICON, margin : picture.width - margin])


def icon_name(kind: Drawn | None) -> str:
    """Return a name for a kind's picture, which a screen can save. A look differs by colour."""
    group = next((each for each in (ActorKind, ItemKind) if isinstance(kind, each)), TerrainKind)
    return f"{group.__name__} {kind.id} {kind.colour}" if kind else ""


def icon_named(world: World, name: str) -> Picture | None:
    """Return the portrait that `icon_name` named, if there still is one."""
    content, kind_id = world.content, "".join(name.split()[1:2])
    tables = content.monsters, content.items, content.terrain
    kinds = [*(table.get(kind_id) for table in tables), *map(world.apparent_kind, world.unknown)]
    found = (kind for kind in kinds if kind and kind.id == kind_id and icon_name(kind) == name)
    return next((portrait_of(world, kind) for kind in found), None)


def kind_at(world: World, cell: Cell) -> Drawn | None:
    """Return the topmost thing that the hero knows to be on a cell, other than the hero."""
    level = world.level
    if (actor := seen_at(world, cell)) and actor is not world.hero:
        return actor.kind
    if item := level.remembered_items.get(cell):
        return world.apparent_kind(item)
    if level.view.visible_at[cell] and (gases := level.terrain.gases_at(cell)):
        return gases[-1]
    return level.memory.at(cell) if level.known.flat[cell] else None
