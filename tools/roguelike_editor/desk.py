"""The open map and the tool in hand: everything that the editor's screens share."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from roguelike.base.errors import InputError
from roguelike.base.geometry import Box, Mask
from roguelike.maps.check import MapFault
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.reading import parse_map
from roguelike.model.commands import Command
from roguelike.storage.mods import players_content
from roguelike.ui.app import App, MapScreen
from roguelike_editor import brushes, pieces, shapes
from roguelike_editor.history import History
from roguelike_editor.shapes import Point
from roguelike_editor.sheet import Sheet
from roguelike_editor.viewport import Viewport

Tool: TypeAlias = Literal["cell", "line", "rectangle", "oval", "fill", "select", "paste"]
TWO_POINT_TOOLS = ("line", "rectangle", "oval", "select")


class Trial(Struct):
    """A game played from the editor, as much as it takes to play it again."""

    text: str
    seed: int
    commands: list[Command] = []


class Desk(Struct):
    history: History
    original: str  # The text that saving edits.
    saved: Sheet | None  # None if this work is in no file yet.
    path: str = ""
    bom: bool = False
    on_disk: bytes = b""  # What `path` held when it was last read or written.
    cursor: Point = (0, 0)
    viewport: Viewport = field(default_factory=Viewport)
    tool: Tool = "cell"
    solid: bool = False
    brush: str = "wall"
    whole: bool = False  # Whether the brush was picked from a cell, and so stands for all of one.
    anchor: Point | None = None  # Where the shape or stroke in progress began.
    stroke: Sheet | None = None  # The map as a drag has left it so far.
    selection: tuple[Point, Point] | None = None
    clipboard: Sheet | None = None
    overlay: str = ""
    seed: int = 1
    trial: Trial | None = None
    message: str = ""
    notes: list[str] = []  # From an import, until they have been shown.
    source: str = ""  # An imported file whose blank cells have yet to be asked about.

    @classmethod
    def of(cls, text: str, source: str) -> "Desk":
        found = parse_map(text, source, players_content())
        if not found.glyphs.size:
            raise InputError(f"{source}:1: there is no map to edit")
        sheet = Sheet.of(found)
        hero = brushes.heroes(sheet)
        y, x = divmod(int(hero.argmax()), sheet.width)
        cursor = (x, y) if hero.any() else (sheet.width // 2, sheet.height // 2)
        return cls(History(sheet), text, sheet, cursor=cursor)

    @classmethod
    def blank(cls, width: int = 24, height: int = 14) -> "Desk":
        rows = ["#" * width, *["#" + "." * (width - 2) + "#"] * (height - 2), "#" * width]
        return cls.of("\n".join(["-- map --", *rows, ""]), "a new map")

    @property
    def sheet(self) -> Sheet:
        return self.history.sheet

    @property
    def unsaved(self) -> bool:
        return self.saved is None or not self.sheet.same_as(self.saved)

    @property
    def selected(self) -> Box | None:
        if self.tool == "select" and self.anchor:
            return shapes.box_between(self.anchor, self.cursor)
        return shapes.box_between(*self.selection) if self.selection else None

    def move_to(self, point: Point) -> None:
        x, y = point
        to = min(max(x, 0), self.sheet.width - 1), min(max(y, 0), self.sheet.height - 1)
        if self.stroke:
            self.stroke = self._painted(self.stroke, shapes.line(self.stroke, self.cursor, to))
        self.cursor = to

    def press(self) -> None:
        """The button goes down, or Space is pressed."""
        if self.tool in TWO_POINT_TOOLS and self.anchor is None:
            self.anchor = self.cursor
        elif self.tool == "cell":
            self.stroke = self.preview()
        elif self.tool == "select" and self.anchor:
            self.selection, self.anchor = (self.anchor, self.cursor), None
        else:
            self.commit(self.preview())

    def release(self) -> None:
        """A drag ends. A click that went nowhere leaves its shape waiting for a second one."""
        if self.anchor not in (None, self.cursor):
            self.press()
        self.end_stroke()

    def end_stroke(self) -> None:
        if self.stroke:
            self.commit(self.stroke)

    def commit(self, sheet: Sheet) -> None:
        self.history.commit(sheet)
        self.settle()

    def settle(self) -> None:
        """Drop whatever was in progress, and whatever a change of size has left off the map."""
        self.anchor = self.stroke = None
        self.move_to(self.cursor)
        if self.selection and not all(self.sheet.contains(*corner) for corner in self.selection):
            self.selection = None

    def preview(self, reach: int = MAX_SIDE) -> Sheet:
        """The map as it would be if the tool were used now. A fill goes no farther than `reach`."""
        sheet, start = self.stroke or self.sheet, self.anchor or self.cursor
        match self.tool:
            case "select":
                return sheet
            case "paste":
                return (
                    pieces.pasted(sheet, self.clipboard, self.cursor) if self.clipboard else sheet
                )
            case "fill":
                return self._painted(sheet, shapes.region(sheet, self.cursor, reach))
            case "rectangle" | "oval":
                round_ = self.tool == "oval"
                return self._painted(
                    sheet, shapes.figure(sheet, start, self.cursor, round_, self.solid)
                )
        return self._painted(sheet, shapes.line(sheet, start, self.cursor))

    def _painted(self, sheet: Sheet, where: Mask) -> Sheet:
        if brushes.has_hero(self.brush):
            where = shapes.line(sheet, self.cursor, self.cursor)
            return brushes.with_one_hero(brushes.paint(sheet, where, self.brush, self.whole), where)
        return brushes.paint(sheet, where, self.brush, self.whole)


class DeskScreen(MapScreen):
    """The editor, as far as the screens above it need to know."""

    desk: Desk

    def faults(self) -> list[MapFault]:
        raise NotImplementedError


def editor_of(app: App) -> DeskScreen:
    return next(state for state in app.stack.states if isinstance(state, DeskScreen))


def desk_of(app: App) -> Desk:
    return editor_of(app).desk


def put_on_desk(app: App, desk: Desk) -> None:
    """Open another map. The brush and the clipboard stay in hand."""
    old = desk_of(app)
    desk.brush, desk.whole, desk.clipboard = old.brush, old.whole, old.clipboard
    editor_of(app).desk = desk
