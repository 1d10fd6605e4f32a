"""What the map shows, which is only what the hero knows. Its two subclasses say how."""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from itertools import product
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Box, Cell, Mask, inside
from roguelike.content.kinds import ActorKind, ItemKind
from roguelike.content.visuals import Visual
from roguelike.control.draughts import blown_harm
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import World
from roguelike.rules.beat import cells_due
from roguelike.rules.draughts import sparks
from roguelike.rules.perception import can_see, marked_cells, seen_at
from roguelike.rules.trajectory import Surroundings
from roguelike.ui import theme
from roguelike.ui.layout import Projection
from roguelike.ui.map.eyes import eyes_in, restless_dark, swell
from roguelike.ui.map.moment import Burst, Missile, Moment, Number, Pose
from roguelike.ui.map.revealed import RevealedWorld

Badge: TypeAlias = Literal["", "windup", "ally", "captive", "talks", "sensed", "asleep"]
AT_REST = Pose()
ASIDE = (0, 1, -1, 2, -2, 3, -3)  # Cells that an arrow may move along the edge.
SPENT = theme.VOID, 0.6
ABOUT_TO_MOVE = theme.GOLD, 0.3  # Machinery that will do the hero no harm.
SWELLS = (0, 0.6, 1.2)  # Each is tinted over the last, so that their edges are soft.
BLOWN_HARM = (255, 110, 20)


class Figure(NamedTuple):
    """An actor as it is shown. One that has just died has no `actor`."""

    id: int
    kind: ActorKind
    cell: Cell
    pose: Pose
    actor: Actor | None = None
    badge: Badge = ""
    health: float = 1  # The share to show in a bar, which a full one does without.


class MapView(ABC):
    """The map's part of one frame."""

    def __init__(
        self, console: Console, world: World, projection: Projection, moment: Moment | None = None
    ) -> None:
        self.console, self.world, self.projection = console, world, projection
        self.level, self.moment = world.level, moment or Moment()
        self.box = projection.box(self.level.grid)
        self.revealed = isinstance(world, RevealedWorld)
        self.marked = set(marked_cells(world))
        self.figures: list[Figure] = []  # Once it is drawn.
        self.flickers = False  # Whether a later frame would differ, even if nothing happened.

    def draw(self, every_hazard: bool = False) -> None:
        """Draw the level and what is on it, with a sign on `every_hazard` if that is wanted."""
        world, level = self.world, self.level
        self._draw_terrain(every_hazard)
        if not self.revealed:
            self._mark_lamps()
            self._draw_gloom()
            for cell in cells_due(world):
                if cell not in self.marked and self.shows(cell):
                    self.tint(cell, *ABOUT_TO_MOVE)
            if level.terrain.draughty:
                self._draw_sparks()
        if level.view.beams.rays:
            self._draw_beams()
        falling = {dying.cell for dying in self.moment.dying}
        for cell, look in level.remains.items():
            if self.shows(cell) and cell not in falling and level.memory.at(cell).bare:
                self._draw_remains(cell, look)
        for cell, remembered in level.remembered_items.items():
            if self.shows(cell):
                self._draw_item(cell, world.apparent_kind(remembered))
        figures = self.figures = self._figures()
        self._draw_figures([figure for figure in figures if self.shows(figure.cell, margin=1)])
        for _, _, cell, _, actor, *_ in () if self.revealed else figures:
            if actor and not self.projection.shows(*level.grid.xy(cell)):
                self._point_to(actor)

    def draw_effects(self) -> None:
        """Draw what is passing, over all else."""
        cells: dict[int | None, Cell] = {figure.id: figure.cell for figure in self.figures}
        for burst in self.moment.bursts:
            if self.shows(cell := cells.get(burst.actor, burst.cell)):
                self._draw_burst(burst._replace(cell=cell))
        for missile in self.moment.missiles:
            self._draw_missile(missile)
        if self.moment.numbers:
            numbers = [n._replace(cell=cells.get(n.actor, n.cell)) for n in self.moment.numbers]
            self._draw_numbers([number for number in numbers[::-1] if self.shows(number.cell)])

    def shows(self, cell: Cell, margin: int = 0) -> bool:
        """Return whether any of a cell is on screen, or within a margin of it."""
        (rows, columns), (y, x) = self.box, divmod(cell, self.level.grid.width)
        across = columns.start - margin <= x < columns.stop + margin
        return bool(across and rows.start - margin <= y < rows.stop + margin)

    def _draw_sparks(self) -> None:
        """Show where a draught is carrying sparks: gold for the hero's own, and orange for harm."""
        level, harm = self.level, blown_harm(self.world)
        for cell in sparks(Surroundings(self.world, known=True)) | harm:
            if self.shows(cell) and level.view.visible_at[cell] and level.seems_open(cell):
                self.tint(cell, *((BLOWN_HARM, 0.4) if cell in harm else (theme.GOLD, 0.22)))

    def is_plain(self, cell: Cell) -> bool:
        """Return whether a mark may cover a cell, and hide nothing that the player needs to see."""
        level = self.level
        ground = level.memory.at(cell)
        plain = level.seems_open(cell) and not (ground.hazard or ground.stairs)
        return plain and cell not in level.remembered_items and not seen_at(self.world, cell)

    def widened(self, of: NDArray[Any]) -> NDArray[Any]:
        """Return the part of an array that is on screen, with a cell more all round, or zeros."""
        shape, on_level, within = self._margined
        part = np.zeros(shape + of.shape[2:], of.dtype)
        part[within] = of[on_level]
        return part

    @cached_property
    def _margined(self) -> tuple[tuple[int, int], Box, Box]:
        """The shape that `widened` gives, the level's part of that, and where in it that goes."""
        rows, columns = (slice(side.start - 1, side.stop + 1) for side in self.box)
        on_level = self.level.grid.widened(self.box, 1)
        shape = rows.stop - rows.start, columns.stop - columns.start
        return shape, on_level, inside(on_level, (rows, columns))

    def edge_towards(self, cell: Cell) -> tuple[float, float]:
        """Return the nearest point to a cell on the screen's edge, or one that hides nobody."""
        (x, y), (width, height) = self.level.grid.xy(cell), self.projection.span
        left, top = self.projection.x, self.projection.y
        right, bottom = left + width - 1, top + height - 1
        across, down = min(max(x, left), right), min(max(y, top), bottom)
        places = [(across + n, down) for n in ASIDE if down != y and left <= across + n <= right]
        places += [(across, down + n) for n in ASIDE if across != x and top <= down + n <= bottom]
        free = (place for place in places if not self._covers_anyone(*place))
        return next(free, (across, down))

    def _covers_anyone(self, x: float, y: float) -> bool:
        columns, rows = {math.floor(x), math.ceil(x)}, {math.floor(y), math.ceil(y)}
        return not self._standing.isdisjoint(product(columns, rows))

    @cached_property
    def _standing(self) -> set[tuple[int, int]]:
        """Where the figures on screen are."""
        points = (self.level.grid.xy(figure.cell) for figure in self.figures)
        return {point for point in points if self.projection.shows(*point)}

    def _mark_lamps(self) -> None:
        """On the way home, those that have yet to feed the Ember shine, even from memory."""
        level = self.level
        if level.place.climb:
            lamps = (level.known & level.memory.where("snuffs_to"))[self.box]
            for cell in level.grid.cells_where(lamps, self.box):
                self.tint(cell, *((theme.GOLD, 0.5) if cell in level.lamps_waiting else SPENT))

    def _draw_beams(self) -> None:
        """A ray runs from the middle of one cell to that of the next, where each is seen."""
        level, sides = self.level, dict[Cell, tuple[Colour, list[tuple[int, int]]]]()
        visible, beams = level.view.visible_at, level.view.beams
        shown = set(level.grid.cells_where(level.view.visible[self.box], self.box))
        for (cell, step), status in beams.rays.items():
            before = cell - step
            if cell in shown:
                _, ways = sides.setdefault(cell, (status.colour, []))
                ways.append(level.grid.delta(cell, before))
            # Light that leaves an open cell or a mirror shows, even if it goes out of view.
            if before in shown and (visible[cell] or before in beams.cells):
                _, ways = sides.setdefault(before, (status.colour, []))
                ways.append(level.grid.delta(before, cell))
        for cell, (colour, ways) in sides.items():
            ground = level.memory.at(cell)
            if ground.walkable or ground.optic not in (None, "prism"):  # A prism would be hidden.
                self._draw_beam(cell, tuple(sorted(set(ways))), colour)

    def _draw_gloom(self) -> None:
        """Under all that is real. It moves by itself only if both flicker and motion are on."""
        world, box, moment = self.world, self.box, self.moment
        if (dark := restless_dark(world, box)) is None:
            return
        clock = moment.clock if moment.motion else None
        self.flickers |= clock is not None
        waves, corner = swell(box, clock), (box[1].start, box[0].start)
        for height in SWELLS:
            self.tint_where(dark & (waves > height), corner, theme.STIRRING, 0.09)
        for cell, frame in eyes_in(world, box, dark, clock):
            taken = cell in self.marked or cell in self.level.remembered_items
            if not (taken or seen_at(world, cell)):
                self._draw_eyes(cell, frame)

    def _figures(self) -> list[Figure]:
        """From the back of the screen to the front."""
        world, poses = self.world, self.moment.poses
        figures = [
            Figure(d.id, d.kind, d.cell, poses.get(d.id, AT_REST)) for d in self.moment.dying
        ]
        for actor in self.level.occupants.values():
            if self.revealed or can_see(world, actor):
                health = 1 if actor is world.hero else actor.hp / actor.max_hp
                pose, badge = poses.get(actor.id, AT_REST), self._badge(actor)
                figures.append(Figure(actor.id, actor.kind, actor.cell, pose, actor, badge, health))
        return sorted(figures, key=lambda figure: figure.cell)

    def _badge(self, actor: Actor) -> Badge:
        if actor is self.world.hero:
            return ""
        if actor.ally or actor.mind is AiState.CAPTIVE:
            return "ally" if actor.ally else "captive"
        if actor.mind is AiState.PEACEFUL:
            return "talks"
        if actor.windup:
            return "windup"
        if actor.mind is AiState.ASLEEP and not self.revealed:
            return "asleep"
        return "" if self.level.view.visible_at[actor.cell] else "sensed"

    @abstractmethod
    def tint(self, cell: Cell, colour: Colour, strength: float) -> None:
        """Blend a colour into a cell, by a strength from 0 to 1."""

    @abstractmethod
    def tint_where(
        self, where: Mask, corner: tuple[int, int], colour: Colour, strength: float
    ) -> None:
        """Likewise for many cells. The mask starts at the map coordinates `corner`."""

    @abstractmethod
    def highlight(self, cell: Cell) -> None:
        """Mark the cell that the cursor is on, as nothing else on the map is marked."""

    @abstractmethod
    def aim(self, cell: Cell, area: bool) -> None:
        """Mark a cell as on the path of an aim, or in its `area`."""

    @abstractmethod
    def label(self, cell: Cell, text: str, colour: Colour) -> None:
        """Write one glyph, or up to two digits, on a cell."""

    @abstractmethod
    def _draw_terrain(self, every_hazard: bool) -> None: ...

    @abstractmethod
    def _draw_eyes(self, cell: Cell, frame: int) -> None: ...

    @abstractmethod
    def _draw_beam(self, cell: Cell, sides: tuple[tuple[int, int], ...], colour: Colour) -> None:
        """Light that runs between a cell's middle and these of its sides."""

    @abstractmethod
    def _draw_remains(self, cell: Cell, look: Visual) -> None: ...

    @abstractmethod
    def _draw_item(self, cell: Cell, seems: ItemKind) -> None: ...

    @abstractmethod
    def _draw_figures(self, figures: list[Figure]) -> None:
        """And the marks of wind-ups, which must never be hidden."""

    @abstractmethod
    def _point_to(self, actor: Actor) -> None:
        """Show, at the edge, that there is someone in sight beyond it."""

    @abstractmethod
    def _draw_burst(self, burst: Burst) -> None: ...

    @abstractmethod
    def _draw_missile(self, missile: Missile) -> None: ...

    @abstractmethod
    def _draw_numbers(self, numbers: list[Number]) -> None:
        """The newest first, since one that finds no room is left out."""
