"""Which part of the map is on screen, and at what zoom."""

import math

from msgspec import Struct

from roguelike.engine.font import USUAL_SIZE
from roguelike.engine.input import MIDDLE
from roguelike.ui.layout import Projection, map_area, map_size, zoom_step
from roguelike_editor.document import MapDocument
from roguelike_editor.painting import Point

Size = tuple[int, int]
MAX_ZOOM = 5
FITTED_ROWS, MOST_ROWS = 2.5, 4  # Of text, for one cell.


class Viewport(Struct):
    """At zoom 0 a cell is a glyph. From 1 on it is a pixel, of which a console cell shows two."""

    x: int = 0
    y: int = 0
    zoom: int = 0
    rows: float = 1  # That a cell takes at zoom 0. A tile is a whole multiple of its art's size.
    steps: int = 0  # How far the art is enlarged past its least, as of the last frame.
    wanted_steps: int | None = None  # Until the user zooms, a small map is enlarged to fit.

    def fit_art(self, tiles: bool, font_size: int, doc: MapDocument, size: Size) -> None:
        """Size the cells: a whole multiple of the art, and no smaller than the text."""
        step = zoom_step(tiles, font_size or USUAL_SIZE)
        least, (width, height) = math.ceil(1 / step), map_size(size)
        fitting = min(width / doc.width, height / doc.height, FITTED_ROWS)
        wanted = int(fitting / step) - least if self.wanted_steps is None else self.wanted_steps
        self.steps = max(min(wanted, int(MOST_ROWS / step) - least), 0)
        self.rows = (least + self.steps) * step

    def zoom_out(self, by: int) -> None:
        """Zoom out a step, or with -1 in."""
        if self.zoom or (by > 0 and not self.steps):
            self.zoom, self.wanted_steps = min(max(self.zoom + by, 0), MAX_ZOOM), 0
        else:
            self.steps = self.wanted_steps = self.steps - by

    def projection(self, size: Size, left: int = 0, top: int = 0) -> Projection:
        """How a piece of the map, which starts at `left` and `top`, is laid out at zoom 0."""
        return Projection(map_area(size), self.x - left, self.y - top, self.rows)

    @property
    def stride(self) -> int:
        """How many cells a pixel stands for, each way."""
        return 1 << max(self.zoom - 1, 0)

    def span(self, size: Size) -> Size:
        """How many cells across and down a console of this size shows."""
        width, height = map_size(size)
        factor = 2 * self.stride if self.zoom else 1 / self.rows
        return int(width * factor + 1e-6), int(height * factor + 1e-6)

    def to_point(
        self, x: int, y: int, size: Size, within: tuple[float, float] = MIDDLE
    ) -> Point | None:
        """The map's point under a console cell, or None if that is on a panel."""
        width, height = map_size(size)
        if not (0 <= x < 2 * width and 0 <= y < height):
            return None
        if self.zoom:
            return self.x + x * self.stride, self.y + 2 * y * self.stride
        return self.projection(size).to_point(x, y, within)

    def to_screen(self, point: Point, size: Size) -> Point | None:
        """The console cell that shows a point, or None if it is out of view."""
        (width, height), x, y = self.span(size), point[0] - self.x, point[1] - self.y
        if not (0 <= x < width and 0 <= y < height):
            return None
        if self.zoom:
            return x // self.stride, y // self.stride // 2
        return self.projection(size).to_screen(*point)

    def centre_on(self, point: Point, size: Size) -> None:
        """Scroll so that the point is in the middle."""
        width, height = self.span(size)
        self.x, self.y = point[0] - width // 2, point[1] - height // 2

    def show(self, doc: MapDocument, point: Point, size: Size) -> None:
        """Bring a point into view, and scroll no more than it takes. A map that fits is centred."""
        width, height = self.span(size)
        self.x = _scrolled(self.x, point[0], width, doc.width)
        self.y = _scrolled(self.y, point[1], height, doc.height)


def _scrolled(start: int, focus: int, span: int, extent: int) -> int:
    if extent <= span:
        return (extent - span) // 2
    return min(max(start, focus - span + 1, 0), focus, extent - span)
