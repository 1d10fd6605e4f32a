"""What follows from a footprint before anyone can get clear: fire, gas, floods and kegs.

It goes by the same keys of terrain as `reactions.py`, supposing that all that is left to chance
happens. Only what the action itself starts is followed, so a fire that was already burning is
blamed on nobody.
"""

from itertools import islice

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask
from roguelike.content import effects
from roguelike.content.terrain import GAS, TerrainKind
from roguelike.model.terrain import GAS_FELT
from roguelike.rules.airflow import winds
from roguelike.rules.effects.footprint import Aim, Footprint
from roguelike.rules.gases import drift, gas_reach
from roguelike.rules.perception import is_seen
from roguelike.rules.trajectory import Surroundings

MOST_FOLLOWED = 20_000  # Effects. A mod can make a chain that feeds itself.


def add_aftermath(found: Footprint, around: Surroundings, turns: int) -> None:
    """Widen a footprint by all that it would set going within so many turns.

    Gas is given one turn more, since a new cloud spreads faster than anyone walks.
    """
    aftermath = _Aftermath(found, around, turns + 1)
    aftermath.follow()
    for _ in range(turns):
        aftermath.spread()
        aftermath.follow()


class _Aftermath:
    """The changes so far, laid over terrain that is left untouched."""

    def __init__(self, found: Footprint, around: Surroundings, gas_turns: int) -> None:
        self.found, self.around, self.gas_turns = found, around, gas_turns
        self.changed: dict[Cell, TerrainKind] = {}
        self.released: dict[TerrainKind, dict[Cell, int]] = {}  # All so far, as if at once.
        self.drifting: dict[TerrainKind, None] = {}  # Those whose cloud is yet to be worked out.
        self.sparks: set[Cell] = set()
        self.blown = np.zeros(around.grid.shape, np.bool_)  # No cell explodes twice.
        self.fumes = _known_fumes(around)
        self.followed = 0  # How many of the effects that have landed.
        for cell, kind in found.made.items():
            self.become(cell, kind)

    def at(self, cell: Cell) -> TerrainKind:
        if self.around.known and not self.around.world.level.known.item(cell):
            return self.changed.get(cell) or self.around.world.level.terrain.floor
        return self.changed.get(cell) or self.around.terrain.at(cell)

    def become(self, cell: Cell, kind: TerrainKind | None) -> None:
        before = self.at(cell)
        if kind is None or kind is before or not self.around.world.level.terrain.inner.item(cell):
            return
        if kind is self.around.world.content.terrain_kinds[0]:  # It uncovers what lay beneath.
            kind = before.under or self.around.world.level.terrain.floor
        self.changed[cell] = kind
        if kind.hazard:
            self.reach([cell], harms=True, cause=kind)
        if kind.lights_gas:
            self.sparks.add(cell)
        if kind.on_fade:  # A step is not enough to get clear of a keg, whenever it is lit.
            self.found.add(kind.on_fade, Aim(self.around, None, cell))

    def reach(self, cells: list[Cell], harms: bool, cause: TerrainKind | None = None) -> None:
        self.found.cells.update(cells)
        if harms:
            self.found.harm(cells, cause)

    def follow(self) -> None:
        """Follow the effects that have landed, and those that they set off."""
        landed = self.found.landed
        while True:
            while self.followed < min(len(landed), MOST_FOLLOWED):
                self.followed += 1
                self.land(*landed[self.followed - 1])
            while self.drifting:
                gas, _ = self.drifting.popitem()
                self.let_drift(gas, self.released[gas])
            if not self.explode():
                return

    def land(self, effect: effects.Effect, aim: Aim) -> None:
        cell, ground = aim.cell, self.at(aim.cell)
        terrain = self.around.world.content.terrain
        match effect:
            case effects.Ignite():
                self.sparks.add(cell)
                self.become(cell, ground.burns_to or ground.melts_to)
                if ground.wet and ground.boils_to:
                    self.release(cell, ground.boils_to, ground.amount)
            case effects.Break():
                self.become(cell, ground.breaks_to)
            case effects.Dig():
                for each in islice(self.around.grid.ray(aim.origin, cell), effect.range):
                    if not self.at(each).walkable:
                        self.become(each, self.at(each).breaks_to)
            case effects.Push() if self.around.actor_at(cell):
                self.slam(aim, effect.distance)
            case effects.Spill() if ground.bare and terrain[effect.terrain.id].height != GAS:
                self.become(cell, terrain[effect.terrain.id])
            case effects.Release():
                self.release(cell, terrain[effect.gas.id], effect.amount)

    def slam(self, aim: Aim, distance: int) -> None:
        """Whoever is pushed hurts the first one in the way, or bursts a barrel."""
        around = self.around
        for cell in around.grid.beyond(aim.origin, aim.cell, distance):
            if around.actor_at(cell):
                self.reach([cell], harms=True)
            elif self.at(cell).rolls:
                self.become(cell, self.at(cell).breaks_to)
            elif around.is_open(cell):
                continue
            return

    def spread(self) -> None:
        """Let flames and floods move on by one cell."""
        changes: dict[Cell, TerrainKind] = {}
        boiling: dict[Cell, TerrainKind] = {}
        for cell, kind in self.changed.items():
            for near in self.around.grid.neighbours(cell):
                ground = self.at(near)
                if kind.aflame and (after := ground.burns_to or ground.melts_to):
                    changes[near] = after
                elif kind.spreads and ground.bare and near not in self.changed:
                    changes.setdefault(near, kind.spreads)
                elif ground.aflame and kind.burns_to:  # Oil that is spilt beside a fire.
                    changes[cell] = kind.burns_to
                if kind.boiling and ground.wet and ground.boils_to:
                    boiling[near] = ground.boils_to
                elif kind.boiling and ground.fans_to:
                    boiling[near] = ground.fans_to
        for cell, gas in boiling.items():
            self.release(cell, gas, self.at(cell).amount)
        for cell, change in changes.items():
            self.become(cell, change)

    def release(self, cell: Cell, gas: TerrainKind, amount: int) -> None:
        amounts = self.released.setdefault(gas, {})
        amounts[cell] = amounts.get(cell, 0) + amount
        self.drifting[gas] = None

    def let_drift(self, gas: TerrainKind, amounts: dict[Cell, int]) -> None:
        around, grid = self.around, self.around.grid
        reach = gas_reach(around.world.level.terrain) * self.gas_turns + 1
        box = grid.widened(grid.bounds(list(amounts)), reach)
        airy = around.terrain.where("airy", box)
        if around.known:
            airy |= ~around.world.level.known[box]
        airy[[0, -1], :] = airy[:, [0, -1]] = False
        density, felt = np.zeros(airy.shape, np.int32), np.zeros(airy.shape, np.bool_)
        for cell, amount in amounts.items():
            density[grid.within(box, cell)] = amount
        wind = winds(around.terrain, box) * airy
        for _ in range(self.gas_turns):
            drift(gas, density, airy, wind if wind.any() else None)
            felt |= density >= GAS_FELT
        cloud = grid.cells_where(felt, box)
        self.reach(cloud, harms=gas.hazard and bool(gas.on_stand), cause=gas)
        if gas.explodes:
            fresh = grid.mask_of(cloud) & ~self.blown
            self.fumes = fresh if self.fumes is None else self.fumes | fresh
            self.sparks.update(cell for cell in cloud if self.has_flame(cell))

    def has_flame(self, cell: Cell) -> bool:
        world, actor = self.around.world, self.around.actor_at(cell)
        lying = world.level.has_lit_item(cell) and (is_seen(world, cell) or not self.around.known)
        return self.at(cell).lights_gas or lying or bool(actor and actor.has_flame)

    def explode(self) -> bool:
        """Set off the gas that a spark has touched. Returns whether there was any."""
        grid, fumes = self.around.grid, self.fumes
        if fumes is None or not (sparks := [cell for cell in self.sparks if fumes.item(cell)]):
            return False
        cloud = steps_from(grid.mask_of(sparks), fumes) != UNREACHED
        self.fumes = fumes & ~cloud
        self.blown |= cloud
        self.found.harm(grid.cells_where(cloud))
        for cell in grid.cells_where(cloud):
            self.found.add((effects.Ignite(),), Aim(self.around, None, cell))
        return True


def _known_fumes(around: Surroundings) -> Mask | None:
    """Where there is a gas that explodes, or None if there is none."""
    level = around.world.level
    fumes = level.fumes.copy() if around.known else np.zeros_like(level.fumes)
    for gas, density in level.terrain.gases.items():
        if gas.explodes:
            fumes |= (density >= GAS_FELT) & (level.view.visible if around.known else True)
    return fumes if fumes.any() else None
