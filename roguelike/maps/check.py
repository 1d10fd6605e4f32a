"""Finding what would spoil a level or a vault."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.maps.building import build_level
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.orientation import ORIENTATIONS, UPRIGHT, MapTransform, Orientation
from roguelike.maps.reach import Reach, always_passable, reach
from roguelike.maps.reading import MapFile
from roguelike.model.level import Level
from roguelike.model.terrain import Terrain

CHOICE_SEEDS = range(1, 41)
MAX_AREAS = 50
MAX_VAULT_SIDE = 32  # What a generated level has room for, whichever way the vault is turned.


class Fault(NamedTuple):
    """Something wrong at a cell of a level."""

    cell: Cell
    cause: str


class MapFault(NamedTuple):
    """Something wrong at a point of a map file, and how to build the map so that it shows."""

    x: int
    y: int
    cause: str
    seed: int
    orientation: Orientation


def level_faults(level: Level, starts: list[Cell], spare_keys: bool = False) -> Iterator[Fault]:
    """Whatever cannot be reached from `starts`, or is somewhere that it cannot be."""
    terrain, grid = level.terrain, level.grid
    extent = reach(level, starts, spare_keys)
    reached, beside = extent.reached.reshape(-1), grown(extent.reached).reshape(-1)
    for cell in grid.cells_where(terrain.where("key") & ~extent.ground):
        yield Fault(cell, f"{terrain.at(cell).id} has no key that is sure to be found before it")
    if not reached.any():
        yield Fault(starts[0], f"the way in is {terrain.at(starts[0]).id}, which cannot be crossed")
        return
    for cell in grid.cells_where(terrain.where("stairs") | terrain.where("sells")):
        if not (reached if terrain.at(cell).stairs else beside)[cell]:
            yield Fault(cell, f"{terrain.at(cell).id} cannot be reached")
    for cell, pile in level.items.items():
        ground, name = terrain.at(cell), pile[0].kind.id
        if not ground.walkable:
            yield Fault(cell, f"{name} is inside {ground.id}")
        elif not (beside if ground.on_take else reached)[cell]:
            yield Fault(cell, f"{name} cannot be reached, or not after every fire and trap")
    for monster in level.monsters:
        ground, kind = terrain.at(monster.cell), monster.kind
        if not ground.walkable or (ground.hazard and not kind.flies and ground not in kind.at_home):
            yield Fault(monster.cell, f"{kind.id} is inside {ground.id}")
    yield from _cut_off_areas(level, extent)


def _cut_off_areas(level: Level, extent: Reach) -> Iterator[Fault]:
    stranded = extent.ground & ~extent.reached
    for _ in range(MAX_AREAS):
        if not stranded.any():
            return
        cell = int(stranded.argmax())
        area = steps_from(level.grid.mask_of([cell]), stranded) != UNREACHED
        stranded &= ~area
        size = np.count_nonzero(area)
        yield Fault(cell, f"an area of {size} is cut off, now or after every fire and trap")


def map_faults(
    map_file: MapFile, seeds: range = CHOICE_SEEDS, abandoned: Callable[[], bool] | None = None
) -> list[MapFault]:
    """A map's faults, each with the first seed and orientation that shows it."""
    random = any(len(map_file.legend[glyph]) > 1 for glyph in map_file.counts)
    faults: dict[tuple[int, int, str], MapFault] = {}
    for seed in seeds if random else seeds[:1]:
        for orientation in ORIENTATIONS if map_file.depths else [UPRIGHT]:
            if abandoned and abandoned():
                return []
            these = list(_faults(map_file, seed, orientation))
            for fault in these:
                faults.setdefault(fault[:3], fault)
            if these:  # Turned another way, an area would only be named by another of its cells.
                break
    return list(faults.values())


def _faults(map_file: MapFile, seed: int, orientation: Orientation) -> Iterator[MapFault]:
    level = build_level(map_file, seed, orientation, needs_hero=False).level
    transform = MapTransform(level.grid, orientation)
    if map_file.depths:
        faults = _vault_faults(map_file, level, orientation)
    else:
        faults = _whole_level_faults(level)
    for cell, cause in faults:
        yield MapFault(*transform.point(cell), cause, seed, orientation)


def _whole_level_faults(level: Level) -> Iterator[Fault]:
    corner = level.grid.cell(1, 1)
    if not level.entrance:
        yield Fault(corner, "there is nowhere for the hero to stand")
        return
    prize = any(item.kind.wins for pile in level.items.values() for item in pile)
    if level.stairs(1) is None and not prize:
        yield Fault(level.entrance, "the level has no stairs down")
    yield from level_faults(level, [level.entrance])


def _vault_faults(map_file: MapFile, level: Level, orientation: Orientation) -> Iterator[Fault]:
    """A vault is checked as it will be placed: with every one of its exits joined outside."""
    terrain = level.terrain
    if max(map_file.glyphs.shape) > MAX_VAULT_SIDE:
        yield Fault(level.grid.cell(1, 1), f"a vault can be at most {MAX_VAULT_SIDE} cells a side")
        return
    outside = np.pad(orientation.array(map_file.glyphs == OUTSIDE), 1, constant_values=True)
    exits = level.grid.cells_where(exits_of(terrain, outside))
    if not exits:
        first = max(int((~outside).argmax()), level.grid.cell(1, 1))
        yield Fault(first, "the vault has no exit: nothing passable on its edge")
        return
    yield from level_faults(level, exits, spare_keys=True)


def exits_of(terrain: Terrain, outside: Mask) -> Mask:
    """The cells on a vault's edge by which it can be entered, locked doors included."""
    usable = always_passable(terrain.content, terrain.layers) | terrain.where("key")
    return usable & ~outside & grown(outside)
