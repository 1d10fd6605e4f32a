"""The cells that a missile or a blast covers. Aiming previews use the same functions."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from math import isqrt

from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Cell, Grid, Mask, line_through
from roguelike.content.effects import Bolt
from roguelike.model.level import Level

LEANS = sorted(range(-15, 16), key=abs)


def trace(
    grid: Grid, is_open: Callable[[Cell], bool], start: Cell, target: Cell, reach: int
) -> list[Cell]:
    """The open cells along a line through `target`, leaning round a corner if that gets there."""
    (x, y), width, straightest = grid.xy(start), grid.width, None
    for line in _lines(*grid.delta(start, target), reach):
        path = []
        for dx, dy in line:
            cell = start + dy * width + dx
            if not (0 <= x + dx < width and 0 <= y + dy < grid.height and is_open(cell)):
                break
            path.append(cell)
        if target in path:
            return path
        straightest = path if straightest is None else straightest
    return straightest or []


@lru_cache(maxsize=4096)
def _lines(dx: int, dy: int, reach: int) -> list[tuple[tuple[int, int], ...]]:
    """Each different line through a point, straightest first. Most leans give the same few."""
    return list(dict.fromkeys(tuple(islice(line_through(dx, dy, lean), reach)) for lean in LEANS))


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
