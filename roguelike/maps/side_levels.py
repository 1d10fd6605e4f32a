"""The maps of side levels, and the doors that lead to them."""

from roguelike.base.errors import InputError
from roguelike.base.geometry import Cell
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.side_levels import SideLevel
from roguelike.maps.reading import MapFile, parse_map
from roguelike.model.level import Level

DOOR = "side_door"


@content_cache(maxsize=128)
def side_map(content: Content, side: SideLevel) -> MapFile:
    """A side level's map. Raises InputError."""
    path, text = content.side_files[side.id]
    map_file = parse_map(text, path, content)
    map_file.require_map()
    ways = {kind.stairs for each in map_file.possible_contents for kind in each.layers} - {0}
    if ways != {-1} or map_file.side:
        raise InputError(f"{path}:1: a side level needs stairs up, and may have none down")
    return map_file


def hang_door(level: Level, cell: Cell, side: SideLevel) -> None:
    """Make a cell the way into a side level."""
    level.terrain.set(cell, level.terrain.content.terrain[DOOR])
    level.terrain.unsettled.clear()
    level.door, level.exits[cell] = cell, side.level_at(level.depth)
