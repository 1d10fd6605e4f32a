"""Finding what would spoil a level or a vault.

The way through must be sure. Anything else need only be possible, at a risk or by a trick.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from roguelike.base.geometry import Cell, Mask, grown
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ItemKind
from roguelike.maps.building import build_level
from roguelike.maps.bypasses import bypassed_locks
from roguelike.maps.dead_ends import shut_in_faults, why_stuck
from roguelike.maps.findings import Fault, Findings, goals_of
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.orientation import ORIENTATIONS, UPRIGHT, MapTransform, Orientation
from roguelike.maps.reach import always_passable, missing_keys
from roguelike.maps.reading import MapFile
from roguelike.maps.route import Route
from roguelike.maps.walkthrough import Walkthrough
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.terrain import KindMap, Kinds

CHOICE_SEEDS = range(1, 41)
MAX_VAULT_SIDE = 32  # What a generated level has room for, whichever way the vault is turned.


class MapFault(NamedTuple):
    """Something wrong at a point of a map file, and how to build the map so that it shows."""

    x: int
    y: int
    cause: str
    seed: int
    orientation: Orientation


def level_faults(level: Level, starts: list[Cell], optional: Mask | None = None) -> Iterator[Fault]:
    """Whatever cannot be reached from `starts`, or is somewhere that it cannot be.

    Everything must be sure, but for what is `optional`, which stairs and the prize never are.
    """
    findings = Findings(
        Route({level.id: level}, {level.id: starts}, {}, has_throwables=True, is_partial=True)
    )
    return findings.faults(level, None if optional is None else optional & ~goals_of(level))


def map_faults(
    map_file: MapFile,
    seeds: range = CHOICE_SEEDS,
    abandoned: Callable[[], bool] | None = None,
    bypasses: bool = True,
) -> list[MapFault]:
    """A map's faults, each with the first seed and orientation that shows it.

    Without `bypasses` it passes over locks that can be walked round, which spoil no game.
    """
    if map_file.is_person:  # There is no ground to cross.
        return []
    faults: dict[tuple[int, int, str], MapFault] = {}
    for seed in seeds if map_file.has_choices else seeds[:1]:
        for orientation in ORIENTATIONS if map_file.depths else [UPRIGHT]:
            if abandoned and abandoned():
                return []
            these = list(_faults(map_file, seed, orientation, bypasses))
            for fault in these:
                faults.setdefault(fault[:3], fault)
            if these:  # Turned another way, an area would only be named by another of its cells.
                break
    return list(faults.values())


def _faults(
    map_file: MapFile, seed: int, orientation: Orientation, bypasses: bool
) -> Iterator[MapFault]:
    level, hero, _ = build_level(map_file, seed, orientation, needs_hero=False)
    transform, outside = MapTransform(level.grid, orientation), None
    if map_file.depths:
        outside = np.pad(orientation.array(map_file.glyphs == OUTSIDE), 1, constant_values=True)
        faults = list(_vault_faults(level, outside))
    else:
        faults = list(_whole_level_faults(level, hero))
    if bypasses and orientation is UPRIGHT:
        faults += bypass_faults(level, outside)
    for cell, cause in faults:
        yield MapFault(*transform.point(cell), cause, seed, orientation)


def bypass_faults(level: Level, outside: Mask | None = None) -> Iterator[Fault]:
    """The locks and gates of an upright level that can be walked round."""
    for lock, gap in bypassed_locks(level, outside):
        x, y = MapTransform(level.grid).point(gap)
        name = level.terrain.at(lock).id
        yield Fault(lock, f"{name} can be walked round, by a diagonal step from {x},{y}")


def kit_of(hero: Actor, content: Content) -> Counter[ItemKind]:
    """What a hero starts with."""
    kit = +Counter({content.items["gold"]: hero.gold})
    for item in hero.pack:
        kit[item.kind] += item.count
    return kit


def _whole_level_faults(level: Level, hero: Actor) -> Iterator[Fault]:
    if not level.entrance:
        yield Fault(level.grid.cell(1, 1), "there is nowhere for the hero to stand")
        return
    starts, kits = {level.id: [level.entrance]}, {level.id: kit_of(hero, level.terrain.content)}
    findings = Findings(Route({level.id: level}, starts, kits))
    stuck = next((end for end in findings.ends if not (end.won or _goes_down(end, level))), None)
    faults = list(findings.faults(level, optional_cells(level, stuck is not None)))
    if stuck and (stuck.choices.answers or not any(goals_of(level).item(f.cell) for f in faults)):
        yield why_stuck(stuck, level) or Fault(level.entrance, "the level has no stairs down")
    yield from faults
    yield from shut_in_faults(findings.ends[0], level)


def optional_cells(level: Level, stuck: bool) -> Mask:
    """All of a level that has a sure way through. On another, what may be in the way is not."""
    needed = goals_of(level) | level.terrain.where("key")
    return ~needed if stuck else np.ones(level.grid.shape, np.bool_)


def _goes_down(walk: Walkthrough, level: Level) -> bool:
    return any(walk.surveys[level.id].stairs[cell] > 0 for _, cell in walk.stairs_taken)


def _vault_faults(level: Level, outside: Mask) -> Iterator[Fault]:
    """A vault is checked as it will be placed: with every one of its exits joined outside."""
    if max(level.grid.shape) - 2 > MAX_VAULT_SIDE:
        yield Fault(level.grid.cell(1, 1), f"a vault can be at most {MAX_VAULT_SIDE} cells a side")
        return
    exits = level.grid.cells_where(exits_of(level.terrain, level.terrain.layers, outside))
    if not exits:
        first = max(int((~outside).argmax()), level.grid.cell(1, 1))
        yield Fault(first, "the vault has no exit: nothing passable on its edge")
        return
    route = Route(
        {level.id: level},
        {level.id: exits},
        {level.id: missing_keys(level)},
        has_throwables=True,
        is_partial=True,
    )
    yield from Findings(route).faults(level, ~goals_of(level))


def exits_of(top: KindMap, layers: Kinds, outside: Mask) -> Mask:
    """The cells on a vault's edge by which it can be entered, locked doors included."""
    usable = always_passable(top.content, layers) | top.where("key")
    return usable & ~outside & grown(outside)
