"""Lines and bursts of cells, over the true level or over what the hero knows of it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from math import isqrt
from typing import TypeAlias

from roguelike.base.fov import in_line_of
from roguelike.base.geometry import Cell, Grid, line_through
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.rules.perception import seen_at, visible_monsters

Line: TypeAlias = tuple[tuple[int, int], ...]
LEANS = sorted(range(-15, 16), key=abs)


class Surroundings:
    """The terrain and actors that a missile or a blast would meet.

    The rules use the level as it is. With `known`, it is as the hero knows it and the unexplored
    is taken to be open, since the real path would give away what the dark hides.
    """

    def __init__(self, world: World, known: bool = False) -> None:
        level = world.level
        self.world, self.known, self.grid = world, known, level.grid
        self.terrain = level.memory if known else level.terrain
        self.is_open = level.seems_open if known else level.is_open

    def actor_at(self, cell: Cell) -> Actor | None:
        """Whoever is on a cell."""
        return seen_at(self.world, cell) if self.known else self.world.level.occupants.get(cell)

    def actors(self) -> list[Actor]:
        """The hero and the monsters."""
        world = self.world
        return [world.hero, *(visible_monsters(world) if self.known else world.level.monsters)]

    def line(self, start: Cell, target: Cell, reach: int) -> list[Cell]:
        """The path through `target` and any actors, which ends at a wall or after `reach` cells."""
        return trace(self.grid, self.is_open, start, target, reach)

    def line_to(self, start: Cell, target: Cell, reach: int) -> list[Cell]:
        """The same as `line`, but going no further than `target`."""
        return self.line(start, target, min(self.grid.distance(start, target), reach))

    def flight(self, start: Cell, target: Cell, reach: int) -> list[Cell]:
        """The path of a missile, which ends at a wall or in the first actor."""
        return self.until_stopped(self.line(start, target, reach))

    def until_stopped(self, path: list[Cell]) -> list[Cell]:
        """A path as far as the first actor on it."""
        for index, cell in enumerate(path):
            if self.actor_at(cell):
                return path[: index + 1]
        return path

    def burst(self, centre: Cell, radius: int) -> list[tuple[Cell, ...]]:
        """The cells in line of `centre`, with the walls that face it, in rings by distance."""
        grid, box = self.grid, self.grid.around(centre, radius)
        clear = self.terrain.where("passes_blasts", box)
        if self.known:
            clear |= ~self.world.level.known[box]
        rings: list[list[Cell]] = [[] for _ in range(radius + 1)]
        for cell in grid.cells_where(in_line_of(clear, grid.within(box, centre), radius), box):
            dx, dy = grid.delta(centre, cell)
            ring = (isqrt(4 * (dx * dx + dy * dy)) + 1) // 2  # The distance, rounded.
            if ring <= radius:
                rings[ring].append(cell)
        return [tuple(ring) for ring in rings if ring]

    def burst_cells(self, centre: Cell, radius: int) -> list[Cell]:
        """The same cells in one list, nearest first."""
        return [cell for ring in self.burst(centre, radius) for cell in ring]


def trace(
    grid: Grid, is_open: Callable[[Cell], bool], start: Cell, target: Cell, reach: int
) -> list[Cell]:
    """The open cells along a line through `target`, leaning round a corner if that gets there."""
    (x, y), (width, height) = grid.xy(start), (grid.width, grid.height)

    def open_part(line: Line) -> list[Cell]:
        path = []
        for dx, dy in line:
            cell = start + dy * width + dx
            if not (0 <= x + dx < width and 0 <= y + dy < height and is_open(cell)):
                break
            path.append(cell)
        return path

    across, down = grid.delta(start, target)
    straight = open_part(_line(across, down, reach, 0))
    if target in straight or reach < max(abs(across), abs(down)):
        return straight
    leaning = map(open_part, _leaning_lines(across, down, reach))
    return next((path for path in leaning if target in path), straight)


@lru_cache(maxsize=4096)
def _line(dx: int, dy: int, reach: int, lean: int) -> Line:
    return tuple(islice(line_through(dx, dy, lean), reach))


@lru_cache(maxsize=4096)
def _leaning_lines(dx: int, dy: int, reach: int) -> list[Line]:
    """The other lines through a point, straightest first. Most leans give the same few."""
    return list(dict.fromkeys(_line(dx, dy, reach, lean) for lean in LEANS))[1:]


def is_in_line(level: Level, start: Cell, target: Cell, reach: int) -> bool:
    """Whether only actors stand between two cells that are within reach of each other."""
    gap = level.grid.distance(start, target)
    return 0 < gap <= reach and target in trace(level.grid, level.is_open, start, target, gap)
