"""Drawing the map: by the game's own map view, from a level built of just what is on screen."""

import numpy as np
import tcod.los
from numpy.typing import NDArray
from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Box, Mask, inside
from roguelike.content.terrain import TerrainKind
from roguelike.engine.tiles.scene import Fill, SceneConsole
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.maps.building import build_level
from roguelike.maps.legend import OUTSIDE
from roguelike.maps.reading import MapFile
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import World
from roguelike.ui import theme
from roguelike.ui.layout import map_size
from roguelike.ui.map.revealed import DUSK, revealed_world
from roguelike.ui.map.view import MapView
from roguelike.ui.map.views import view_type
from roguelike.ui.pictures import draw_picture
from roguelike_editor.document import MapDocument, distinct
from roguelike_editor.meanings import is_unmapped, topmost
from roguelike_editor.painting import Point, box_between
from roguelike_editor.viewport import Size, Viewport

OVERLAYS = ("", "sight", "light", "distance")
LIGHT_MARGIN = 8  # Lamps just off the screen still shine onto it.
DOT_SPACING = 5  # In the art's pixels.
FIRST_SPARE_CODE = 0xE000
BLANK: Colour = (20, 20, 28)
UNMAPPED: Colour = (96, 36, 104)


def rolled(doc: MapDocument, box: Box, seed: int) -> MapFile:
    """A piece of the map with its choices made. A cell's choice never depends on the piece."""
    glyphs = doc.glyphs[box].copy()
    map_file, codes, spare = doc.as_map(glyphs), glyphs.view("<u4"), FIRST_SPARE_CODE
    for glyph in distinct(glyphs):
        if len(choices := map_file.legend[glyph]) > 1:
            ys, xs = np.nonzero(codes == ord(glyph))
            mixed = (xs + box[1].start) * 7919 + (ys + box[0].start) * 104729 + seed % 9973 * 31337
            ends = np.cumsum([weight for _, weight in choices])
            tickets = (mixed % 1000003) ** 2 // 977 % ends[-1]
            codes[ys, xs] = spare + np.searchsorted(ends, tickets, side="right")
            map_file.legend |= {chr(spare + i): [choice] for i, choice in enumerate(choices)}
            spare += len(choices)
    return map_file


def world_of(map_file: MapFile) -> World:
    """A world that shows all of this map, for the game's map view to draw."""
    built = build_level(map_file, 1, needs_hero=False)
    drawn = any(contents.has_hero for contents in map_file.possible_contents)
    return revealed_world(built.level, built.hero if drawn else None, everything=True)


class Canvas:
    """The map's part of one frame."""

    def __init__(
        self,
        console: Console,
        doc: MapDocument,
        viewport: Viewport,
        seed: int,
        tiles: bool,
        size: Size | None = None,
    ) -> None:
        """The map lies as it would on a console of this `size`, by default the real one."""
        self.console, self.doc, self.viewport, self.seed = console, doc, viewport, seed
        self.tiles, self.grid, self.size = tiles, doc.grid, size or (console.width, console.height)
        self.view: MapView | None = None  # Once it is drawn, at zoom 0.
        self.origin = (0, 0)  # Where on the map that view's level starts.
        width, height = (cells + 1 for cells in viewport.span(self.size))  # One may show in part.
        if viewport.zoom:
            width, height = viewport.span(self.size)
        wanted = slice(viewport.y, viewport.y + height), slice(viewport.x, viewport.x + width)
        self.box = self.grid.widened(wanted, 0)
        first = (self.box[1].start, self.box[0].start)
        self.corner = viewport.to_screen(first, self.size) or (0, 0)

    def draw(self, overlay: str = "", cursor: Point = (0, 0)) -> None:
        """Draw the map, with one of the `OVERLAYS` worked out from the cursor."""
        if self.viewport.zoom:
            self._draw_pixels()
            return
        around = self.grid.widened(self.box, LIGHT_MARGIN)
        map_file = rolled(self.doc, around, self.seed)
        map_file.dark |= overlay == "light"
        world = world_of(map_file)
        # The level has a border, and starts where the piece does.
        left, top = around[1].start - 1, around[0].start - 1
        projection = self.viewport.projection(self.size, left, top)
        self.view = view = view_type(self.tiles)(self.console, world, projection)
        view.draw()
        self.origin = left, top
        self.tint(self.doc.glyphs[self.box] == OUTSIDE, BLANK, 1)
        for glyph, meaning in self.doc.legend.items():
            if is_unmapped(meaning):
                self._show_as_written(glyph)
        level, grid = world.level, world.level.grid
        shown = inside(self.box, (slice(top, 0), slice(left, 0)))
        if overlay == "light":
            unlit = np.asarray((level.view.colours[..., :3] <= DUSK).all(axis=2))
            self.tint(unlit[shown], (10, 14, 50), 0.7)
        elif overlay == "sight":
            seen = np.zeros(grid.shape, np.bool_)
            origin = grid.cell(cursor[0] - left, cursor[1] - top)
            box, in_line = field_of_view(grid, level.terrain.transparent, origin, SIGHT_RADIUS)
            seen[box] = in_line
            self.tint(~seen[shown], theme.VOID, 0.75)
        elif overlay == "distance":
            self._number(self._distances(cursor)[self.box])

    def tint(self, where: Mask, colour: Colour, strength: float) -> None:
        """Blend a colour into some cells. `where` covers the part of the map that is on screen."""
        if self.view:
            corner = self.box[1].start - self.origin[0], self.box[0].start - self.origin[1]
            self.view.tint_where(where, corner, colour, strength)
            return
        step, (x, y) = self.viewport.stride, self.corner
        where = where[:: 2 * step, ::step]
        area = self.console.rgb[y : y + where.shape[0], x : x + where.shape[1]]
        for plane in ("fg", "bg"):
            area[plane][where] = area[plane][where] * (1 - strength) + np.multiply(colour, strength)

    def mark(self, box: Box, colour: Colour, strength: float) -> None:
        """Highlight a box of the map."""
        rows, columns = (np.arange(part.start, part.stop) for part in self.box)
        slack = 2 * self.viewport.stride - 1 if self.viewport.zoom else 0  # Or it may be skipped.
        across = (columns >= box[1].start - slack // 2) & (columns < box[1].stop)
        down = (rows >= box[0].start - slack) & (rows < box[0].stop)
        self.tint(down[:, None] & across, colour, strength)

    def shows(self, point: Point) -> bool:
        """Whether any of a cell is on screen."""
        rows, columns = self.box
        return bool(columns.start <= point[0] < columns.stop and rows.start <= point[1] < rows.stop)

    def cursor(self, point: Point) -> None:
        """Mark the cell that the cursor is on."""
        if self.tiles and self.view:
            self.view.highlight(self._cell(point))
        else:
            self.mark(box_between(point, point), theme.GOLD, 0.35)

    def line(self, start: Point, end: Point, colour: Colour) -> None:
        """Join two cells with a line of dots."""
        if not self.view:
            return
        for point in filter(self.shows, (start, end)):
            self.view.tint(self._cell(point), colour, 0.3 if self.tiles else 0.4)
        if self.tiles:
            self._pixel_line(start, end, colour)
            return
        for x, y in tcod.los.bresenham(start, end)[1:-1].tolist():
            if self.shows((x, y)):
                self.view.tint(cell := self._cell((x, y)), colour, 0.12)
                if self.doc.glyphs[y, x] in ". ":
                    self.view.label(cell, "•", colour)

    def _pixel_line(self, start: Point, end: Point, colour: Colour) -> None:
        if isinstance(self.console, SceneConsole):
            scene, corner = self.console.scenes[-1], (self.viewport.x, self.viewport.y)
            ends = (np.subtract((start, end), corner) * CELL + CELL // 2 - 1).tolist()
            dots = tcod.los.bresenham(*ends)[::DOT_SPACING]
            for x, y in dots[((dots >= 0) & (dots < scene.size)).all(axis=1)].tolist():
                scene.above.append(Fill(x, y, 2, 2, colour))

    def _cell(self, point: Point) -> int:
        assert self.view
        return self.view.level.grid.cell(point[0] - self.origin[0], point[1] - self.origin[1])

    def _show_as_written(self, glyph: str) -> None:
        """Draw an unmapped glyph as itself. The game would draw every one as plain floor."""
        where = self.doc.glyphs[self.box] == glyph
        self.tint(where, UNMAPPED, 1)
        for y, x in np.argwhere(where).tolist():
            self._label(x, y, glyph, theme.TEXT)

    def _label(self, x: int, y: int, text: str, colour: Colour) -> None:
        """Write on a cell, counted from the first that is on screen."""
        if self.view:
            left, top = self.box[1].start - self.origin[0], self.box[0].start - self.origin[1]
            self.view.label(self.view.level.grid.cell(left + x, top + y), text, colour)

    def _draw_pixels(self) -> None:
        width, height = map_size(self.size)
        self.console.bg[:height, : 2 * width + 1] = theme.VOID
        step = self.viewport.stride
        sample = np.ascontiguousarray(self.doc.glyphs[self.box][::step, ::step])
        pixels = np.zeros((len(sample) + len(sample) % 2, sample.shape[1], 3), np.uint8)
        for glyph in distinct(sample):
            kind = topmost(self.doc.meanings[glyph])
            colour = kind.background if isinstance(kind, TerrainKind) else kind.colour
            pixels[: len(sample)][sample == glyph] = BLANK if glyph == OUTSIDE else colour
        draw_picture(self.console, *self.corner, pixels)

    def _distances(self, cursor: Point) -> NDArray[np.int32]:
        """Steps from the cursor, by routes that may leave the screen, up to two digits."""
        box = self.grid.around(self.grid.cell(*cursor), 99)
        map_file = rolled(self.doc, box, self.seed)
        passable = np.zeros(map_file.glyphs.shape, np.bool_)
        for glyph in distinct(map_file.glyphs):
            terrain = map_file.legend[glyph][0][0].terrain
            passable[map_file.glyphs == glyph] = terrain is None or terrain.passable
        steps = np.full(self.grid.shape, UNREACHED, np.int32)
        steps[box] = steps_from(self.grid.mask_of([self.grid.cell(*cursor)])[box], passable)
        return steps

    def _number(self, steps: NDArray[np.int32]) -> None:
        for y, x in np.argwhere(steps < 100).tolist():
            number = steps.item(y, x)
            # Two colours, so that neighbours stay apart.
            self._label(x, y, str(number), theme.DIM if number % 2 else theme.GOLD)
