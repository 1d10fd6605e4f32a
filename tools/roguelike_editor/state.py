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
from roguelike_editor import painting
from roguelike_editor.document import MapDocument, UndoHistory
from roguelike_editor.painting import Point
from roguelike_editor.viewport import Viewport

Tool: TypeAlias = Literal["cell", "line", "rectangle", "oval", "fill", "select", "paste"]
TWO_POINT_TOOLS = ("line", "rectangle", "oval", "select")


class Trial(Struct):
    """A game played from the editor, as much as it takes to play it again."""

    text: str
    seed: int
    commands: list[Command] = []


class EditorState(Struct):
    """The open map, its file, and the tool, brush and view that it is edited with."""

    history: UndoHistory
    original: str  # The text that saving edits.
    saved: MapDocument | None  # None if this work is in no file yet.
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
    stroke: MapDocument | None = None  # The map as a drag has left it so far.
    selection: tuple[Point, Point] | None = None
    clipboard: MapDocument | None = None
    overlay: str = ""
    seed: int = 1
    trial: Trial | None = None
    message: str = ""
    notes: list[str] = []  # From an import, until they have been shown.
    source: str = ""  # An imported file whose blank cells have yet to be asked about.

    @classmethod
    def of(cls, text: str, source: str) -> "EditorState":
        """Open a map's text, with the cursor on the hero. Raises InputError."""
        map_file = parse_map(text, source, players_content())
        if not map_file.glyphs.size:
            raise InputError(f"{source}:1: there is no map to edit")
        doc = MapDocument.of(map_file)
        hero = painting.heroes(doc)
        y, x = divmod(int(hero.argmax()), doc.width)
        cursor = (x, y) if hero.any() else (doc.width // 2, doc.height // 2)
        return cls(UndoHistory(doc), text, doc, cursor=cursor)

    @classmethod
    def blank(cls, width: int = 24, height: int = 14) -> "EditorState":
        """Open an empty room."""
        rows = ["#" * width, *["#" + "." * (width - 2) + "#"] * (height - 2), "#" * width]
        return cls.of("\n".join(["-- map --", *rows, ""]), "a new map")

    @property
    def doc(self) -> MapDocument:
        """The map as it is now."""
        return self.history.doc

    @property
    def unsaved(self) -> bool:
        """Whether the map differs from its file."""
        return self.saved is None or not self.doc.same_as(self.saved)

    @property
    def selected(self) -> Box | None:
        """The selection, or the one being dragged out."""
        if self.tool == "select" and self.anchor:
            return painting.box_between(self.anchor, self.cursor)
        return painting.box_between(*self.selection) if self.selection else None

    def set_brush(self, meaning: str, whole: bool) -> None:
        """Take up a brush, and a tool that paints with it."""
        self.brush, self.whole = meaning, whole
        if self.tool in ("select", "paste"):
            self.tool = "cell"

    def move_to(self, point: Point) -> None:
        """Move the cursor as near as it can go, and paint on the way if a stroke is under way."""
        x, y = point
        to = min(max(x, 0), self.doc.width - 1), min(max(y, 0), self.doc.height - 1)
        if self.stroke:
            self.stroke = self._painted(self.stroke, painting.line(self.stroke, self.cursor, to))
        self.cursor = to

    def press(self) -> None:
        """Use the tool at the cursor, as the mouse button or Space does."""
        if self.tool in TWO_POINT_TOOLS and self.anchor is None:
            self.anchor = self.cursor
        elif self.tool == "cell":
            self.stroke = self.preview()
        elif self.tool == "select" and self.anchor:
            self.selection, self.anchor = (self.anchor, self.cursor), None
        else:
            self.commit(self.preview())

    def release(self) -> None:
        """End a drag. A click that went nowhere leaves its shape waiting for a second one."""
        if self.anchor not in (None, self.cursor):
            self.press()
        self.end_stroke()

    def end_stroke(self) -> None:
        """Commit the stroke in progress, if there is one."""
        if self.stroke:
            self.commit(self.stroke)

    def commit(self, doc: MapDocument) -> None:
        """Make an edit, as one undo step."""
        self.history.commit(doc)
        self.cancel_gesture()

    def cancel_gesture(self) -> None:
        """Drop whatever was in progress, and whatever a change of size has left off the map."""
        self.anchor = self.stroke = None
        self.move_to(self.cursor)
        if self.selection and not all(self.doc.contains(*corner) for corner in self.selection):
            self.selection = None

    def preview(self, reach: int = MAX_SIDE) -> MapDocument:
        """The map as it would be if the tool were used now. A fill goes no farther than `reach`."""
        doc, start = self.stroke or self.doc, self.anchor or self.cursor
        match self.tool:
            case "select":
                return doc
            case "paste":
                return painting.pasted(doc, self.clipboard, self.cursor) if self.clipboard else doc
            case "fill":
                where = painting.flood_fill(doc, self.cursor, reach)
            case "rectangle" | "oval":
                oval = self.tool == "oval"
                where = painting.rectangle_or_oval(doc, start, self.cursor, oval, self.solid)
            case "cell" | "line":
                where = painting.line(doc, start, self.cursor)
        return self._painted(doc, where)

    def _painted(self, doc: MapDocument, where: Mask) -> MapDocument:
        if painting.has_hero(self.brush):
            where = painting.line(doc, self.cursor, self.cursor)
            return painting.with_one_hero(painting.paint(doc, where, self.brush, self.whole), where)
        return painting.paint(doc, where, self.brush, self.whole)


class BaseEditor(MapScreen):
    """The editor, as far as the screens above it need to know."""

    state: EditorState

    def faults(self) -> list[MapFault]:
        """The map's faults. It waits for the check to finish."""
        raise NotImplementedError


def editor_of(app: App) -> BaseEditor:
    """The editor's main screen, wherever it is on the stack."""
    return next(screen for screen in app.stack.states if isinstance(screen, BaseEditor))


def state_of(app: App) -> EditorState:
    """The open editor's state."""
    return editor_of(app).state


def switch_to(app: App, state: EditorState) -> None:
    """Open another map. The brush and the clipboard stay in hand."""
    old = state_of(app)
    state.brush, state.whole, state.clipboard = old.brush, old.whole, old.clipboard
    editor_of(app).state = state
