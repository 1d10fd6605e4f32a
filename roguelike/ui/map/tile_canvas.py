"""A scene that is being drawn, and where the map's cells are on it."""

from roguelike.base.appearance import Colour
from roguelike.base.geometry import Cell, Grid
from roguelike.engine.tiles.scene import WHITE, Fill, Picture, Scene, Stamp
from roguelike.engine.tiles.sprite_files import CELL
from roguelike.ui.layout import Projection

HALF = CELL // 2
PHASES_PER_SECOND = 5


class Canvas:
    """Its coordinates are the art's own pixels."""

    def __init__(self, projection: Projection, grid: Grid, clock: float | None) -> None:
        width, height = (int(cells * CELL + 1e-6) for cells in projection.span)
        self.scene = Scene(projection.area, (width, height))
        self.phase = int((clock or 0) * PHASES_PER_SECOND)  # Of whatever moves by itself.
        self._left, self._top = round(projection.x * CELL), round(projection.y * CELL)
        self._grid = grid

    def corner(self, x: float, y: float) -> tuple[int, int]:
        """Return where a point of the map is."""
        return round(x * CELL) - self._left, round(y * CELL) - self._top

    def corner_of(self, cell: Cell) -> tuple[int, int]:
        """Return where a cell's top left is."""
        return self.corner(*self._grid.xy(cell))

    def add(self, *things: Stamp | Fill) -> None:
        """Draw over all that is there. The light does not fall on these."""
        self.scene.above += things

    def centre(
        self, picture: Picture, at: tuple[int, int], colour: Colour = WHITE, alpha: int = 255
    ) -> None:
        """Stamp a picture in the middle of the cell whose corner is given."""
        x, y = at[0] + (CELL - picture.width) // 2, at[1] + (CELL - picture.height) // 2
        self.add(Stamp(picture, x, y, colour, alpha))
