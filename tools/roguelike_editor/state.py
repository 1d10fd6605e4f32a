"""The open map and the tool in hand: everything that the editor's screens share."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct, field
from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.base.geometry import Box, Mask
from roguelike.maps.document import MAX_SIDE
from roguelike.maps.legend import OUTSIDE
from roguelike.model.commands import Command
from roguelike.ui.app import App, MapScreen
from roguelike_editor import links, painting
from roguelike_editor.checking import Findings
from roguelike_editor.document import MapDocument, UndoHistory
from roguelike_editor.meanings import has_hero
from roguelike_editor.painting import Point
from roguelike_editor.sections import read_for_editing
from roguelike_editor.viewport import Viewport

Tool: TypeAlias = Literal["cell", "line", "rectangle", "oval", "fill", "select", "paste", "pointer"]
TWO_POINT_TOOLS = ("line", "rectangle", "oval", "select", "pointer")
RECENT_BRUSHES = 7
FIRST_BRUSHES = ("wall", "floor", "door", "hero", "stairs_down", "lever", "gate")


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
    recent: list[tuple[str, bool]] = field(
        default_factory=lambda: [(b, False) for b in FIRST_BRUSHES]
    )
    shelf: int = 0  # The part of the palette that the sidebar shows,
    first_shown: int = 0  # and how far it is scrolled.
    hero_class: str = ""  # For trials, in place of the map's own.
    flags: list[str] = []  # Those that are set as a trial of an adventure begins.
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
    def of(cls, text: str, source: str, strict: bool = True) -> "EditorState":
        """Open a map's text, with the cursor on the hero. Raises InputError."""
        map_file = read_for_editing(text, source, strict)
        if not map_file.glyphs.size:
            raise InputError(f"{source}:1: there is no map to edit")
        doc = MapDocument.of(map_file)
        hero = painting.heroes(doc)
        y, x = divmod(int(hero.argmax()), doc.width)
        cursor = (x, y) if hero.any() else (doc.width // 2, doc.height // 2)
        if doc.glyphs[cursor[::-1]] == OUTSIDE:  # All that is drawn may be far from the middle.
            cursor = doc.first_cell(*doc.meanings.keys() - {OUTSIDE}) or cursor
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
        if self.tool in ("select", "paste", "pointer"):
            self.tool, self.anchor = "cell", None

    def _remember_brush(self) -> None:
        """A brush keeps its place among the recent ones, so that its digit stays the same."""
        if (brush := (self.brush, self.whole)) not in self.recent:
            self.recent = [brush, *self.recent][:RECENT_BRUSHES]

    def move_to(self, point: Point) -> None:
        """Move the cursor as near as it can go, and paint on the way if a stroke is under way."""
        x, y = point
        to = min(max(x, 0), self.doc.width - 1), min(max(y, 0), self.doc.height - 1)
        if self.stroke:
            self.stroke = self._painted(self.stroke, painting.line(self.stroke, self.cursor, to))
        self.cursor = to

    def press(self) -> None:
        """Use the tool at the cursor, as the mouse button or Space does."""
        if self.tool not in ("select", "paste", "pointer"):
            self._remember_brush()
        if self.tool in TWO_POINT_TOOLS and self.anchor is None:
            self.anchor = self.cursor
        elif self.tool == "pointer" and self.anchor:
            doc, self.message = links.linked(self.doc, self.anchor, self.cursor)
            self.commit(doc)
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
            case "select" | "pointer":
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
        if has_hero(self.brush):
            where = painting.line(doc, self.cursor, self.cursor)
            return painting.with_one_hero(painting.paint(doc, where, self.brush, self.whole), where)
        return painting.paint(doc, where, self.brush, self.whole)


class BaseEditor(MapScreen):
    """The editor, as far as the screens above it need to know."""

    state: EditorState

    def findings(self) -> Findings:
        """The map's faults. It waits for the check to finish."""
        raise NotImplementedError

    def reload_mods(self, app: App) -> str:
        """Take up any change to the mods' files, and return their faults."""
        raise NotImplementedError

    def draw_map(
        self, app: App, console: Console, size: tuple[int, int], lit: Sequence[Box] = ()
    ) -> None:
        """Draw the map as a console of this size would have it, with some boxes picked out."""
        raise NotImplementedError


def editor_of(app: App) -> BaseEditor:
    """The editor's main screen, wherever it is on the stack."""
    return next(screen for screen in app.stack.states if isinstance(screen, BaseEditor))


def state_of(app: App) -> EditorState:
    """The open editor's state."""
    return editor_of(app).state


def switch_to(app: App, state: EditorState) -> None:
    """Open another map. The brushes, the clipboard and the trial's hero stay in hand."""
    old = state_of(app)
    state.brush, state.whole, state.clipboard = old.brush, old.whole, old.clipboard
    state.recent, state.shelf, state.first_shown = old.recent, old.shelf, old.first_shown
    state.hero_class, state.flags = old.hero_class, old.flags
    editor_of(app).state = state
