"""How much of one level has been got to, in a walkthrough of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.content.terrain import TerrainKind
from roguelike.maps.reach import always_passable, passable_at_a_risk, stays_passable
from roguelike.model.actor import PEACEFUL, Actor
from roguelike.model.level import Level
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.wiring import Clause, Wiring
from roguelike.rules.odds import THROW_RANGE
from roguelike.rules.trajectory import trace


@dataclass(eq=False)
class PlacedActor:
    """A monster or a person, where its map or an event puts it."""

    actor: Actor
    cell: Cell
    wiring: Wiring | None  # The map whose own it is,
    label: str  # and what that calls it.
    peaceful: bool
    beaten: bool = False  # Or sent away.

    def is_called(self, wiring: Wiring, who: str) -> bool:
        """Whether a map's events mean it by `who`."""
        if wiring is self.wiring:
            return who in (self.label, self.actor.kind.id)
        return not wiring.is_vault and who == self.actor.kind.id


class Survey:
    """The ground of a level, which only ever grows, and how much of it is joined to the ways in.

    If it is to be `sure`, the ground is only what lasts through every fire and trap.
    """

    def __init__(self, level: Level, sure: bool, opened: list[Cell]) -> None:
        terrain, grid = level.terrain, level.grid
        self.level, self.sure = level, sure
        self.ground = always_passable(terrain.content, terrain.layers)
        if not sure:
            self.ground |= passable_at_a_risk(terrain)
        self.ground.put(opened, True)
        self.ways_in, self.reached, self.beside = (grid.mask_of([]) for _ in range(3))
        self.is_stale = False
        self.worked: list[Cell] = []  # Levers and plates.
        # Each of these is what has yet to be dealt with.
        self.piles = [(cell, item) for cell, pile in level.items.items() for item in pile]
        self.switches = grid.cells_where(terrain.where("signals"))
        self.stairs = {c: terrain.at(c).stairs for c in grid.cells_where(terrain.where("stairs"))}
        self.locks = {
            cell: key
            for cell in grid.cells_where(terrain.where("key") & ~self.ground)
            if (key := terrain.at(cell).key)
        }
        self.figures = [self._figure(monster) for monster in level.monsters]

    def _figure(self, actor: Actor) -> PlacedActor:
        wiring = next((each for each in self.level.wirings if actor.id in each.roles), None)
        label = wiring.roles[actor.id][0] if wiring else ""
        return PlacedActor(actor, actor.cell, wiring, label, actor.mind is PEACEFUL)

    def enter(self, cells: list[Cell]) -> None:
        """Add ways in."""
        if not self.ways_in.take(cells).all():
            self.ways_in.put(cells, True)
            self.is_stale = True

    def open(self, cell: Cell, kind: TerrainKind) -> None:
        """Note that a cell can be turned into this terrain."""
        passes = stays_passable(kind) or (not self.sure and (kind.passable or kind.walkable))
        if passes and not self.ground.item(cell):
            self.ground.put(cell, True)
            self.locks.pop(cell, None)
            self.is_stale = True
        if kind.stairs:
            self.stairs[cell] = kind.stairs

    @property
    def free_ground(self) -> Mask:
        """The ground less where people stand. Killing one is a trick, and never the sure way."""
        standing = (each for each in self.figures if each.peaceful and not each.beaten)
        cells = [each.cell for each in standing if self.sure or each.actor.invulnerable]
        return self.ground & ~self.level.grid.mask_of(cells) if cells else self.ground

    def flood(self) -> None:
        """Bring `reached` and `beside` up to date, by searching on from where they end."""
        ground = self.free_ground
        if (self.reached & ~ground).any():  # Somebody has come to stand in the way.
            self.reached, self.beside = np.zeros_like(ground), self.ways_in
        ahead = ground & ~self.reached
        steps = steps_from((self.beside | self.ways_in) & ahead, ahead)
        self.reached = self.reached | (steps != UNREACHED)
        self.beside, self.is_stale = grown(self.reached) | self.ways_in, False

    def reaches(self, wiring: Wiring, area: Clause) -> bool:
        """Whether any cell of a clause's area has been reached."""
        return bool(self.reached[wiring.frame.box(self.level.grid, area)].any())

    def can_see(self, cell: Cell) -> bool:
        """Whether the cell is in line of sight from anywhere that has been reached."""
        clear = self.level.terrain.transparent | self.reached
        box, in_line = field_of_view(self.level.grid, clear, cell, SIGHT_RADIUS)
        return bool((in_line & self.reached[box]).any())

    def can_throw_to(self, cell: Cell) -> bool:
        """Whether something thrown from anywhere that has been reached could land there."""
        grid, box = self.level.grid, self.level.grid.around(cell, THROW_RANGE)
        if not self.reached[box].any():
            return False
        airway = self._walkable[box] | self.ground[box]
        near = self.reached[box] & (steps_from(grid.mask_within(box, cell), airway) <= THROW_RANGE)

        def is_open(each: Cell) -> bool:
            return bool(self._walkable.item(each) or self.reached.item(each) or each == cell)

        return any(
            cell in trace(grid, is_open, start, cell, grid.distance(start, cell))
            for start in grid.cells_where(near, box)
            if start != cell
        )

    @cached_property
    def _walkable(self) -> Mask:
        return self.level.terrain.where("walkable")
