"""The vault, set in a generated level."""

from tcod.console import Console

from roguelike.base.errors import InputError
from roguelike.engine import widgets
from roguelike.engine.input import Click, Input, Key
from roguelike.engine.state import Pop, Replace, Transition
from roguelike.engine.tiles.scene import SceneConsole, blit_with_scenes
from roguelike.mapgen.generate import generate
from roguelike.maps.document import parse_range
from roguelike.maps.writing import level_text
from roguelike.ui import theme
from roguelike.ui.app import App, Screen
from roguelike.ui.layout import LOG_HEIGHT, SIDEBAR_WIDTH
from roguelike.ui.states.dialogs import Notice
from roguelike_editor.canvas import Canvas
from roguelike_editor.document import MapDocument
from roguelike_editor.mods import loaded_content
from roguelike_editor.painting import Point, box_between
from roguelike_editor.splicing import spliced
from roguelike_editor.state import EditorState, state_of
from roguelike_editor.viewport import Viewport

NAME = "the open vault"


def in_level(state: EditorState, seed: int) -> Screen:
    """A screen that shows the open vault in this seed's level, or says why it cannot."""
    content, depths = loaded_content(), state.doc.header.get("depths", "0")
    suited = [depth for depth in range(1, content.deepest + 1) if depth in parse_range(depths, "")]
    if not suited:
        advice = "Make it a vault first, and give it depths, in the header (m)."
        return Notice("Not a vault", advice)
    depth, own = suited[seed % len(suited)], ((NAME, spliced(state.doc, state.original)),)
    try:
        level, plan, rejections = generate(content, seed, content.place_at(depth), own, only=NAME)
    except InputError as error:
        return Notice("No level", str(error))
    if NAME not in plan.vaults:
        cause = rejections[0] if rejections else "it is too large, or has a drop at the last depth"
        return Notice("The generator left it out", f"At depth {depth}, seed {seed}: {cause}.")
    rows, columns = plan.vaults[NAME]
    site = (columns.start, rows.start), (columns.stop - 1, rows.stop - 1)
    doc = EditorState.of(level_text(level, level.title), NAME).doc
    return VaultPreview(doc, site, seed, f"{level.title}, depth {depth}, seed {seed}")


class VaultPreview(Screen, tag="preview"):
    """A generated level, with the vault highlighted."""

    doc: MapDocument
    site: tuple[Point, Point]
    seed: int
    caption: str

    def input(self, app: App, event: Input) -> Transition | None:
        match event:
            case Key("escape") | Click(right=True):
                return Pop()
            case Key(" " | "enter" | "d" | "f6") | Click():
                return Replace(in_level(state_of(app), self.seed + 1))
        return None

    def draw(self, app: App, console: Console) -> None:
        # There is no sidebar or log here, so the map may have their room too.
        wide = SceneConsole(console.width + SIDEBAR_WIDTH, console.height + LOG_HEIGHT - 1)
        (left, top), (right, bottom), size = *self.site, (wide.width, wide.height)
        viewport, middle = Viewport(), ((left + right) // 2, (top + bottom) // 2)
        viewport.fit_art(app.settings.tiles, app.font_size, self.doc, size)
        viewport.centre_on(middle, size)
        viewport.show(self.doc, middle, size)
        canvas = Canvas(wide, self.doc, viewport, 1, app.settings.tiles)
        canvas.draw()
        canvas.mark(box_between(*self.site), theme.GOLD, 0.12)
        blit_with_scenes(wide, console)
        hints = [(self.caption, ""), ("Space/click", "another"), ("Esc/right-click", "back")]
        widgets.hints(console, 1, console.height - 1, console.width, hints)
