"""Where things are on the play screen, and which part of the level it shows."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from roguelike.base.geometry import Box, Cell, Grid
from roguelike.engine.input import MIDDLE
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.engine.widgets import Rect

SIDEBAR_WIDTH = 31
LOG_HEIGHT = 6
SCROLL_MARGIN = 9  # Cells that are kept between the hero and the edge, if there is room.
FIGHT_MARGIN = 2  # The least that is left around the hero and foes.
FITTED_ROWS = 14  # The default zoom is the closest that shows this many, which a torch fills.
FEWEST_ROWS = 7
MOST_ZOOM = 8


def map_size(console_size: tuple[int, int]) -> tuple[int, int]:
    """Return the map's size on screen in map cells, if each is two console cells wide."""
    return (console_size[0] - SIDEBAR_WIDTH) // 2, console_size[1] - LOG_HEIGHT


def map_area(console_size: tuple[int, int]) -> Rect:
    """Return the map's part of the console."""
    return Rect(0, 0, console_size[0] - SIDEBAR_WIDTH, console_size[1] - LOG_HEIGHT)


def zoom_step(tiles: bool, font_size: int) -> float:
    """Return the rows of text that a map cell grows by. Either art is only ever multiplied."""
    return CELL / font_size if tiles else 1


def zoom_level(wanted: int, step: float, rows: int) -> int:
    """Return how many steps to zoom by: those `wanted` if there is room, or with 0 what fits."""
    most = int(rows / step / (FEWEST_ROWS if wanted else FITTED_ROWS) + 1e-6)
    return max(min(most, wanted or MOST_ZOOM), 1)


class Projection(NamedTuple):
    """How a level is laid on an area of the console, for one frame."""

    area: Rect
    x: float = 0  # The map coordinates at the area's top left.
    y: float = 0
    zoom: float = 1  # A cell is so many rows high, and twice as many columns wide.

    @property
    def span(self) -> tuple[float, float]:
        """How many cells across and down are shown."""
        return self.area.width / 2 / self.zoom, self.area.height / self.zoom

    def box(self, grid: Grid) -> Box:
        """Return the part of the level that is on screen, even in part."""
        rows, columns = (
            slice(max(math.floor(start), 0), max(math.ceil(start + span), 0))
            for start, span in zip((self.y, self.x), self.span[::-1], strict=True)
        )
        return grid.widened((rows, columns), 0)

    def shows(self, x: float, y: float) -> bool:
        """Return whether the middle of a map cell is on screen."""
        width, height = self.span
        return 0 <= x + 0.5 - self.x < width and 0 <= y + 0.5 - self.y < height

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        """Return the console cell in the middle of a map cell, or just left of and above that."""
        across, down = (x + 0.5 - self.x) * 2 * self.zoom, (y + 0.5 - self.y) * self.zoom
        return self.area.x + math.ceil(across) - 1, self.area.y + math.ceil(down) - 1

    def to_point(self, x: int, y: int, within: tuple[float, float] = MIDDLE) -> tuple[int, int]:
        """Return the map coordinates at a place on the console."""
        across, down = (x - self.area.x + within[0]) / 2, y - self.area.y + within[1]
        return math.floor(self.x + across / self.zoom), math.floor(self.y + down / self.zoom)


class Camera(Struct):
    """The map coordinates that the screen's top left is at, or is gliding to."""

    x: int = 0
    y: int = 0
    size: tuple[int, int] | None = None  # Of the console, when it last followed anything.
    zoom: float = 1
    ceded: int = 0  # Rows at the map's foot that a long log, a tip or a boss's bar has taken.

    def projection(self, size: tuple[int, int]) -> Projection:
        """Return how the level lies on a console of this size."""
        area = map_area(size)
        return Projection(area._replace(height=area.height - self.ceded), self.x, self.y, self.zoom)

    def span(self, size: tuple[int, int]) -> tuple[int, int]:
        """Return how many whole cells across and down are shown."""
        width, height = self.projection(size).span
        return int(width + 1e-6), int(height + 1e-6)

    def set_zoom(self, zoom: float) -> None:
        """Change the zoom. What is next followed will be in the middle."""
        if zoom != self.zoom:
            self.zoom, self.size = zoom, None

    def follow(
        self, grid: Grid, cell: Cell, size: tuple[int, int], margin: int = SCROLL_MARGIN
    ) -> None:
        """Scroll as far as keeps a cell a margin from the edges."""
        width, height = self.span(size)
        x, y = grid.xy(cell)
        if self.size != size:
            self.x, self.y, self.size = x - width // 2, y - height // 2, size
        self.x = _scrolled(self.x, x, width, grid.width, margin)
        self.y = _scrolled(self.y, y, height, grid.height, margin)

    def include(self, grid: Grid, hero: Cell, cells: Iterable[Cell], size: tuple[int, int]) -> None:
        """Shift just enough to show each cell that fits with the hero and those before it."""
        width, height = self.span(size)
        left, top = right, bottom = grid.xy(hero)
        for x, y in map(grid.xy, cells):
            wide, tall = max(right, x) - min(left, x), max(bottom, y) - min(top, y)
            if wide + 2 * FIGHT_MARGIN < width and tall + 2 * FIGHT_MARGIN < height:
                left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        if width < grid.width:
            self.x = min(max(self.x, right + FIGHT_MARGIN - width + 1), left - FIGHT_MARGIN)
        if height < grid.height:
            self.y = min(max(self.y, bottom + FIGHT_MARGIN - height + 1), top - FIGHT_MARGIN)

    def to_screen(self, grid: Grid, cell: Cell, size: tuple[int, int]) -> tuple[int, int] | None:
        """Return where a map cell is on the console, if it is in view."""
        projection, point = self.projection(size), grid.xy(cell)
        return projection.to_screen(*point) if projection.shows(*point) else None

    def to_cell(
        self,
        grid: Grid,
        x: int,
        y: int,
        size: tuple[int, int],
        within: tuple[float, float] = MIDDLE,
    ) -> Cell | None:
        """Return the map cell at a place on the console, if there is one."""
        point = self.projection(size).to_point(x, y, within)
        on_map = self.projection(size).area.contains(x, y) and grid.contains(*point)
        return grid.cell(*point) if on_map else None


def _scrolled(start: int, focus: int, span: int, extent: int, margin: int) -> int:
    """A level that fits is centred. Past the edge of one that does not, little is shown."""
    if extent <= span:
        return (extent - span) // 2
    margin = min(margin, max((span - 3) // 2, 0))
    start = min(max(start, focus + margin - span + 1), focus - margin)
    return min(max(start, -FIGHT_MARGIN), extent - span + FIGHT_MARGIN)
