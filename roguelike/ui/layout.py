"""Where things are on the play screen."""

from collections.abc import Iterable

from msgspec import Struct

from roguelike.base.geometry import Box, Cell, Grid
from roguelike.engine.widgets import Rect

SIDEBAR_WIDTH = 31
LOG_HEIGHT = 6
SCROLL_MARGIN = 8
HERO_MARGIN = 2  # The least that is left around the hero, to bring something else on screen.


def map_size(console_size: tuple[int, int]) -> tuple[int, int]:
    """Return the map's size on screen in map cells, each two console cells wide."""
    return (console_size[0] - SIDEBAR_WIDTH) // 2, console_size[1] - LOG_HEIGHT


class Camera(Struct):
    """The map coordinates at the screen's top left."""

    x: int = 0
    y: int = 0
    size: tuple[int, int] | None = None  # Of the console, when it last followed anything.

    def follow(
        self, grid: Grid, cell: Cell, size: tuple[int, int], margin: int = SCROLL_MARGIN
    ) -> None:
        """Scroll to a cell once it nears an edge. Not sooner, as a scroll redraws every cell."""
        width, height = map_size(size)
        x, y = grid.xy(cell)
        if self.size not in (None, size):
            self.x, self.y = x - width // 2, y - height // 2
        self.size = size
        self.x = _scrolled(self.x, x, width, grid.width, margin)
        self.y = _scrolled(self.y, y, height, grid.height, margin)

    def include(self, grid: Grid, hero: Cell, cells: Iterable[Cell], size: tuple[int, int]) -> None:
        """Shift just enough to show each cell that fits with the hero and those before it."""
        width, height = map_size(size)
        x, y = grid.xy(hero)
        left, right = max(x - HERO_MARGIN, 0), min(x + HERO_MARGIN, grid.width - 1)
        top, bottom = max(y - HERO_MARGIN, 0), min(y + HERO_MARGIN, grid.height - 1)
        for x, y in map(grid.xy, cells):
            if max(right, x) - min(left, x) < width and max(bottom, y) - min(top, y) < height:
                left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        self.x = min(max(self.x, right - width + 1), left)
        self.y = min(max(self.y, bottom - height + 1), top)

    def box(self, grid: Grid, size: tuple[int, int]) -> Box:
        """The part of the level that is on screen."""
        width, height = map_size(size)
        return grid.widened((slice(self.y, self.y + height), slice(self.x, self.x + width)), 0)

    def to_screen(self, grid: Grid, cell: Cell, size: tuple[int, int]) -> tuple[int, int] | None:
        """Return where a map cell is on the console, if it is in view."""
        x, y = grid.xy(cell)
        if not Rect(self.x, self.y, *map_size(size)).contains(x, y):
            return None
        return 2 * (x - self.x), y - self.y

    def to_cell(self, grid: Grid, x: int, y: int, size: tuple[int, int]) -> Cell | None:
        """Return the map cell at a place on the console, if there is one."""
        point = (self.x + x // 2, self.y + y)
        on_map = Rect(self.x, self.y, *map_size(size)).contains(*point) and grid.contains(*point)
        return grid.cell(*point) if on_map else None


def _scrolled(start: int, focus: int, span: int, extent: int, margin: int) -> int:
    if extent <= span:
        return (extent - span) // 2
    margin = min(margin, span // 3)
    if not margin <= focus - start < span - margin:
        start = focus - span // 2
    return min(max(start, 0), extent - span)
