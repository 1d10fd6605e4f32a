"""Which part of the map is on screen, and at what zoom."""

from msgspec import Struct

from roguelike.ui.layout import map_size
from roguelike_editor.document import MapDocument
from roguelike_editor.painting import Point

Size = tuple[int, int]
MAX_ZOOM = 5


class Viewport(Struct):
    """At zoom 0 a cell is a glyph. From 1 on it is a pixel, of which a console cell shows two."""

    x: int = 0
    y: int = 0
    zoom: int = 0

    @property
    def stride(self) -> int:
        """How many cells a pixel stands for, each way."""
        return 1 << max(self.zoom - 1, 0)

    def span(self, size: Size) -> Size:
        """How many cells across and down a console of this size shows."""
        width, height = map_size(size)
        factor = 2 * self.stride if self.zoom else 1
        return width * factor, height * factor

    def to_point(self, x: int, y: int, size: Size) -> Point | None:
        """The map's point under a console cell, or None if that is on a panel."""
        width, height = map_size(size)
        if not (0 <= x < 2 * width and 0 <= y < height):
            return None
        if self.zoom:
            return self.x + x * self.stride, self.y + 2 * y * self.stride
        return self.x + x // 2, self.y + y

    def to_screen(self, point: Point, size: Size) -> Point | None:
        """The console cell that shows a point, or None if it is out of view."""
        (width, height), x, y = self.span(size), point[0] - self.x, point[1] - self.y
        if not (0 <= x < width and 0 <= y < height):
            return None
        return (x // self.stride, y // self.stride // 2) if self.zoom else (2 * x, y)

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
