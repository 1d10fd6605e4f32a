"""The cells that a missile or a blast covers. Aiming previews use the same functions."""

from collections.abc import Callable
from itertools import islice
from math import isqrt

from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Cell, Grid, Mask
from roguelike.content.effects import Bolt
from roguelike.model.level import Level

LEANS = sorted(range(-15, 16), key=abs)


def trace(
    grid: Grid, is_open: Callable[[Cell], bool], start: Cell, target: Cell, reach: int
) -> list[Cell]:
    """The open cells along a line through `target`, leaning round a corner if that gets there."""
    paths = []
    for lean in LEANS:
        path = []
        for cell in islice(grid.ray(start, target, lean), reach):
            if not is_open(cell):
                break
            path.append(cell)
        if target in path:
            return path
        paths.append(path)
    return paths[0]


def flight(level: Level, start: Cell, target: Cell, reach: int) -> list[Cell]:
    """The path of a missile, which ends at a wall or in the first actor."""
    path = trace(level.grid, level.is_open, start, target, reach)
    for index, cell in enumerate(path):
        if cell in level.occupants:
            return path[: index + 1]
    return path


def is_in_line(level: Level, start: Cell, target: Cell, reach: int) -> bool:
    """Whether only actors stand between two cells that are within reach of each other."""
    gap = level.grid.distance(start, target)
    return 0 < gap <= reach and target in trace(level.grid, level.is_open, start, target, gap)


def bolt_reach(bolt: Bolt, grid: Grid, start: Cell, target: Cell) -> int:
    return min(grid.distance(start, target), bolt.range) if bolt.stops else bolt.range


def blast_rings(grid: Grid, clear: Mask, centre: Cell, radius: int) -> list[tuple[Cell, ...]]:
    """The cells in line of `centre`, with the walls that face it, grouped by distance."""
    box, in_line = field_of_view(grid, clear, centre, radius)
    rings: list[list[Cell]] = [[] for _ in range(radius + 1)]
    for cell in grid.cells_where(in_line, box):
        dx, dy = grid.delta(centre, cell)
        ring = (isqrt(4 * (dx * dx + dy * dy)) + 1) // 2  # The distance, rounded.
        if ring <= radius:
            rings[ring].append(cell)
    return [tuple(ring) for ring in rings if ring]
