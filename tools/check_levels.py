"""Check that generated levels can be finished, in two ways that share no code.

python tools/check_levels.py [--seeds 1..1000] [--depths 1..20] [--jobs N]

The generator already rejects whatever `level_faults` objects to, so that alone would prove little.
The second way uses nothing of maps/reach.py: it wrecks the level with the game's own rules, and
then walks what is left in plain Python, spending keys in every order that a player could.
"""

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.base.rng import Stream
from roguelike.cli.options import add_route_option
from roguelike.content.catalogue import Content
from roguelike.content.effects import Signal
from roguelike.content.loading import standard_content
from roguelike.content.omens import Omen
from roguelike.content.regions import Place
from roguelike.content.side_levels import SideLevel
from roguelike.content.terrain import TerrainKind
from roguelike.mapgen.generate import generate
from roguelike.mapgen.omens import ordinary_depths
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.side_levels import make_side_level, place_door
from roguelike.mapgen.spawn_tables import spawn_table
from roguelike.maps.check import level_faults
from roguelike.maps.document import parse_range
from roguelike.maps.omens import lay_omen
from roguelike.maps.vaults import standard_vaults
from roguelike.model.actor import HERO_ID, Actor
from roguelike.model.level import Level
from roguelike.model.world import Trigger, World
from roguelike.rules.reactions import react
from roguelike.rules.triggers import resolve_triggers

K = TypeVar("K", Omen, SideLevel)
MISHAPS = ("tramples_to", "burns_to", "melts_to", "breaks_to")
MAX_ROUNDS = 60
MOST_LIT = 16  # In one region.


def wreck(level: Level) -> None:
    """Spring, tip, burn, melt and break everything, until the level has nothing left to lose."""
    terrain, grid = level.terrain, level.grid
    hero = Actor.new(HERO_ID, terrain.content.monsters["hero"], level.entrance)
    world = World(0, Stream(0, "wreck"), hero, "", None, level)
    level.occupants.clear()  # Only the terrain is on trial.
    level.monsters.clear()

    def cells(key: str) -> list[Cell]:
        return grid.cells_where(terrain.where(key))

    for key, change in (("on_enter", "tramples_to"), ("on_push", "pushes_to")):
        for cell in cells(change):
            kind = terrain.at(cell)
            if kind.disguise or change == "pushes_to":
                world.triggers.append(Trigger(getattr(kind, key), kind, cell))
        terrain.transform(cells(change), change)
    terrain.transform(cells("on_take"), "signals_to")
    for _ in range(MAX_ROUNDS):
        before = terrain.layers.copy()
        list(resolve_triggers(world))
        react(world)
        terrain.gases.clear()
        for key in ("fades_to", *MISHAPS):
            terrain.transform([c for c in cells(key) if not _sets_again(terrain.at(c))], key)
        if not world.triggers and np.array_equal(before, terrain.layers):
            return
    raise RuntimeError("the level never came to rest")


def _sets_again(kind: TerrainKind) -> bool:
    """A wax floor melts and sets as often as it is heated, and is a floor again each time."""
    return kind.walkable and kind.warms_to is not None


class Walk:
    """A hero with no gear, who trusts only cells that were safe both before and after the wreck."""

    def __init__(self, level: Level) -> None:
        """This wrecks the level."""
        self.grid, self.entrance = level.grid, level.entrance
        kinds = level.terrain.content.terrain_kinds
        self.kinds = [kinds[index] for index in level.terrain.indexes.reshape(-1).tolist()]
        self.items = {cell: [(i.kind, i.count) for i in pile] for cell, pile in level.items.items()}
        wreck(level)
        after = [kinds[index] for index in level.terrain.indexes.reshape(-1).tolist()]
        safe = {kind for kind in kinds if _is_safe(kind)}
        cells = list(enumerate(self.kinds))
        self.safe = {cell for cell, kind in cells if kind in safe and after[cell] in safe}
        self.locks = [cell for cell, kind in cells if kind.key]
        self.gates = [cell for cell, kind in cells if kind.signals_to and not kind.walkable]
        self.stairs = [cell for cell, kind in cells if kind.stairs]
        self.is_climb, self.door = level.place.climb, level.door
        self.visited = [cell for cell, kind in cells if kind.sells or kind.lights_to]
        self.switches = [
            (cell, effect)
            for cell, kind in cells
            if kind.on_push or kind.on_enter
            for effect in (*kind.on_push, *kind.on_enter)
            if isinstance(effect, Signal)
        ]

    def faults(self) -> list[str]:
        faults, tried = set[str](), [frozenset[Cell]()]
        for unlocked in tried:
            reached = self._explore(unlocked)
            choices = [unlocked | {lock} for lock in self._openable(reached, unlocked)]
            tried += [choice for choice in choices if choice not in tried]
            if not choices:
                faults.update(self._missed(reached))
        return sorted(faults)

    def _explore(self, unlocked: frozenset[Cell]) -> set[Cell]:
        ground, offsets = self.safe | unlocked, tuple(self.grid.offsets.values())
        reached, frontier = {self.entrance}, [self.entrance]
        while frontier:
            for cell in frontier:
                for offset in offsets:
                    if (near := cell + offset) in ground and near not in reached:
                        reached.add(near)
                        frontier.append(near)
            raised = [
                gate
                for switch, signal in self.switches
                if self._touches(reached, switch)
                for gate in self.gates
                if gate not in ground
                and self.kinds[gate].channel == signal.channel
                and self.grid.distance(switch, gate) <= signal.radius
            ]
            ground.update(raised)
            frontier = list(reached) if raised else []
        return reached

    def _openable(self, reached: set[Cell], unlocked: frozenset[Cell]) -> Iterator[Cell]:
        found = [entry for cell, pile in self.items.items() if cell in reached for entry in pile]
        for lock in self.locks:
            key = self.kinds[lock].key
            spent = sum(self.kinds[cell].key is key for cell in unlocked)
            held = sum(count for kind, count in found if kind is key) - spent
            if held > 0 and lock not in unlocked and self._touches(reached, lock):
                yield lock

    def _missed(self, reached: set[Cell]) -> Iterator[str]:
        missed = {cell: self.kinds[cell].id for cell in self.stairs + self.locks}
        missed |= {c: self.kinds[c].id for c in self.visited if not self._touches(reached, c)}
        for cell, pile in self.items.items():
            # An altar is caged only once another has been robbed, so to get to it is enough.
            if not (self.kinds[cell].on_take and self._touches(reached, cell)):
                missed[cell] = pile[0][0].id
        for cell, name in missed.items():
            if cell not in reached:
                yield f"{name} at {self.grid.xy(cell)} is out of reach"
        prize = any(kind.wins for pile in self.items.values() for kind, _ in pile)
        ways = {self.kinds[cell].stairs for cell in self.stairs if cell != self.door}
        if self.is_climb and ways != {-1}:
            yield "the way home must lead up, and only up"
        if not (self.is_climb or prize or 1 in ways):
            yield "there is no way down, and no prize"

    def _touches(self, reached: set[Cell], cell: Cell) -> bool:
        return not reached.isdisjoint(self.grid.neighbours(cell))


def _is_safe(kind: TerrainKind) -> bool:
    swaps = kind.beats_to is not None and kind.beats_to.walkable
    opens = swaps or (kind.opens_to is not None and kind.key is None)
    return not kind.hazard and (kind.walkable or opens)


@dataclass
class Tally:
    faults: list[str] = field(default_factory=list)
    rejections: list[str] = field(default_factory=list)
    vaults: list[str] = field(default_factory=list)
    seconds: float = 0


def places_at(depths: range, route: Sequence[str] = ()) -> list[Place]:
    """Those depths, and the way home from each, in every region that the route leaves open."""
    content = standard_content()
    taken = content.route_of(route)
    shut = [rival for each in taken for rival in content.rivals(each) if rival is not each]
    return [p for p in content.every_place() if p.depth in depths and p.region not in shut]


def _in_turn(content: Content, sort: type[K], seed: int, depth: int) -> K | None:
    """One that suits the depth. Consecutive seeds go through them all."""
    suited = [kind for kind, _ in spawn_table(content, sort, depth)]
    return suited[(seed + depth) % len(suited)] if suited else None


def _add_omen_and_door(level: Level, plan: LevelPlan, seed: int) -> None:
    """As a run would, but on every depth that could have them."""
    content = plan.content
    if side := _in_turn(content, SideLevel, seed, level.depth):
        place_door(level, plan, side, seed)
        assert level.door, f"seed {seed}: depth {level.depth} has no room for a side door"
    if omen := _in_turn(content, Omen, seed, level.depth):
        lay_omen(level, omen, seed, plan.reserved)


def _side_faults(content: Content, seed: int, outside: Place) -> list[str]:
    """Every item of the side level can be got at, and its way out survives a wreck."""
    if not (side := _in_turn(content, SideLevel, seed, outside.depth)):
        return []
    place = content.places[side.level_at(outside.depth)]._replace(region=outside.region)
    level = make_side_level(content, seed, place)
    terrain, grid = level.terrain, level.grid
    crossed = terrain.routes | terrain.where("signals_to")
    if terrain.where("rolls").any():
        crossed |= terrain.where("breaks_to")
    reached = steps_from(grid.mask_of([level.entrance]), crossed) != UNREACHED
    causes = [
        f"{p[0].kind.id} is out of reach" for c, p in level.items.items() if not reached.item(c)
    ]
    causes += ["it has no reward"] * (not level.items)
    if level.entrance not in Walk(level).safe or terrain.at(level.entrance).stairs != -1:
        causes.append("its way out does not last")
    return [f"seed {seed}, {place.id} in {place.region.id}: {cause}" for cause in causes]


def check_seed(seed: int, depths: range, route: Sequence[str] = ()) -> Tally:
    tally, content = Tally(), standard_content()
    standard_vaults(content)  # Reading them is no part of a level's time.
    for place in places_at(depths, route):
        lamps = Stream(seed, place.id).between(0, MOST_LIT) if place.climb else 0
        start = time.process_time()
        level, plan, rejections = generate(content, seed, place, lamps=lamps)
        tally.seconds += time.process_time() - start
        if place.depth in ordinary_depths(content) and not place.climb:
            _add_omen_and_door(level, plan, seed)
        causes = [fault.cause for fault in level_faults(level, [level.entrance])]
        causes += Walk(level).faults()
        if (burning := int(level.terrain.where("snuffs_to").sum())) != lamps and place.climb:
            causes.append(f"{burning} lamps burn, of {lamps} that were lit")
        where = f"seed {seed}, {place.region.id} {'climb' if place.climb else place.depth}"
        where += f" ({level.omen.id})" if level.omen else ""
        tally.faults += [f"{where}: {cause}" for cause in causes]
        tally.rejections += [f"{where}: {cause}" for cause in rejections]
        tally.vaults += plan.vaults
        if place.id == str(place.depth) and place.depth in ordinary_depths(content):
            tally.faults += _side_faults(content, seed, place)
    return tally


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check that generated levels can be finished.")
    parser.add_argument("--seeds", type=lambda text: parse_range(text, "seeds"), default="1..1000")
    parser.add_argument("--depths", type=lambda text: parse_range(text, "depths"), default="1..20")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    add_route_option(parser)
    arguments = parser.parse_args(argv)
    placed = Counter(dict.fromkeys(standard_vaults(standard_content()), 0))
    with ProcessPoolExecutor(arguments.jobs) as pool:
        results = pool.map(
            partial(check_seed, depths=arguments.depths, route=arguments.route), arguments.seeds
        )
        tallies = list(tqdm(results, total=len(arguments.seeds), unit="seed", disable=None))

    levels = len(arguments.seeds) * len(places_at(arguments.depths, arguments.route))
    faults = [fault for tally in tallies for fault in tally.faults]
    rejections = [cause for tally in tallies for cause in tally.rejections]
    placed.update(name for tally in tallies for name in tally.vaults)
    for line in [*(f"retried {cause}" for cause in rejections), *(f"FAULT {f}" for f in faults)]:
        print(line)
    rarest = ", ".join(f"{name} {count}" for name, count in placed.most_common()[:-4:-1])
    print(f"{len(+placed)} of {len(placed)} vaults turned up, {placed.total()} times in all")
    print(f"The rarest: {rarest}")
    print(f"{1000 * sum(tally.seconds for tally in tallies) / levels:.1f} ms of CPU for a level")
    print(f"{len(faults)} faults in {levels} levels; {len(rejections)} attempts were retried")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
