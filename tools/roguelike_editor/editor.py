"""The editor's main screen."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

from tcod.console import Console

from roguelike.base.geometry import DELTAS, Box
from roguelike.engine.input import MOVES, Click, Hover, Input, Key, Release, Scroll
from roguelike.engine.state import Push, Transition
from roguelike.model.world import World
from roguelike.ui.app import App
from roguelike_editor import actions, links, painting, status
from roguelike_editor.canvas import Canvas, rolled, world_of
from roguelike_editor.checking import Checker, Findings
from roguelike_editor.meanings import has_hero, topmost
from roguelike_editor.mods import WATCH_EVERY, ModWatcher, loaded_content
from roguelike_editor.screens import menu, prompts
from roguelike_editor.screens.properties import Properties
from roguelike_editor.sidebar import Sidebar
from roguelike_editor.state import BaseEditor
from roguelike_editor.wires import draw_wires

CHECK_EVERY = 0.07
PREVIEW_REACH = 80
MARKED_FAULTS = 40
FAULT = (255, 40, 60)
SELECTION = (90, 150, 255)


class Editor(BaseEditor, dict=True):
    """The map and its panels, under the mouse and the keys."""

    offers_recovery: bool = False
    off_map: bool = False  # Whether the mouse is on the sidebar.
    unwatched_for: float = WATCH_EVERY

    @cached_property
    def checker(self) -> Checker:
        """The background check. It is no field, as it cannot be saved."""
        return Checker()

    @cached_property
    def watcher(self) -> ModWatcher:
        """Likewise, the watch on the mods' files."""
        return ModWatcher()

    def findings(self) -> Findings:
        return self.checker.finish(self.state.doc, self.state.path)

    def reload_mods(self, app: App) -> str:
        self.unwatched_for, path = 0, self.state.path
        if app.home and self.watcher.refresh(app.home, Path(path) if path else None):
            self.checker.forget()
            self.state.message = self.state.message or "The mods were loaded again."
        app.offered = loaded_content()
        return self.watcher.fault

    def shown_world(self) -> World:
        return world_of(rolled(self.state.doc, self.state.doc.grid.whole, self.state.seed))

    def place_of(self, app: App, x: int, y: int) -> tuple[int, int]:
        self.state.viewport.show(self.state.doc, (x, y), app.size)
        return self.state.viewport.to_screen((x, y), app.size) or (0, 0)

    def cover(self, app: App) -> None:
        self.state.end_stroke()

    def uncover(self, app: App) -> None:
        if app.current and (trial := self.state.trial):
            trial.commands = [c for part in app.game.history.checkpoints for c in part.commands]
            self.state.message = "The menu (Esc) can save that trial as a scenario."
        app.current = None

    def leave(self, app: App) -> None:
        self.checker.abandon()

    def closing(self, app: App) -> Transition | None:
        self.checker.abandon()
        self.state.end_stroke()
        asking = isinstance(app.stack.states[-1], menu.Unsaved)
        return menu.confirm_leaving(app, "quit") if self.state.unsaved and not asking else None

    def due_in(self, app: App) -> float | None:
        if self.offers_recovery or self.state.notes or self.state.source:
            return 0
        if self.checker.checked is not self.state.doc:
            return CHECK_EVERY
        return WATCH_EVERY if app.redraws else None  # With no window, nobody waits for files.

    def update(self, app: App, seconds: float) -> Transition | None:
        recovering, self.offers_recovery = self.offers_recovery, False
        self.unwatched_for += seconds
        if self.unwatched_for > WATCH_EVERY - CHECK_EVERY and not self.state.stroke:
            self.reload_mods(app)
        self.checker.update(self.state.doc, self.state.path, seconds)
        return prompts.pending_prompt(app, recovering)

    def input(self, app: App, event: Input) -> Transition | None:
        state, sidebar = self.state, Sidebar(app.size, self.state)
        match event:
            case Hover(x, y):
                self.off_map = sidebar.area.contains(x, y)
                if self.off_map and not state.stroke:
                    state.message = _about(brush[0]) if (brush := sidebar.brush_at(x, y)) else ""
                self._point_at(app, event)
            case Release() if state.tool == "pointer" and state.anchor == state.cursor:
                return self._press()
            case Release():
                state.release()
            case Scroll(lines) if self.off_map:
                sidebar.scroll(lines)
            case Scroll(lines):
                actions.pan(0, lines, app, state, share=8)
            case Click(x, y, right):
                state.end_stroke()
                if sidebar.area.contains(x, y):
                    sidebar.click(x, y)
                elif self._point_at(app, event, strictly=True):
                    state.message, self.off_map = "", False
                    if not right:
                        return self._press(dragging=True)
                    actions.pick(app, state)
            case Key(name):
                state.end_stroke()
                state.message = ""
                return self._key(app, name)
        return None

    def _press(self, dragging: bool = False) -> Transition | None:
        """Use the tool. The pointer starts a link where it can, and otherwise shows properties."""
        state = self.state
        if state.tool == "pointer":
            meaning = state.doc.meaning_at(*state.cursor)
            starts_link = dragging or links.sends(meaning) or links.receives(meaning)
            if state.anchor == state.cursor or not (state.anchor or starts_link):
                state.anchor = None
                return Push(Properties())
        state.press()
        return None

    def _key(self, app: App, name: str) -> Transition | None:
        state = self.state
        if name == "escape" and (state.anchor or state.selection or state.tool == "paste"):
            state.anchor = state.selection = None
            state.tool = "cell" if state.tool == "paste" else state.tool
        elif name in actions.BY_KEY:
            brush, transition = state.brush, actions.BY_KEY[name].do(app, state)
            if state.brush != brush:
                Sidebar(app.size, state).show_brush()
            return transition
        elif name in (" ", "enter"):
            transition = self._press()
            state.end_stroke()
            return transition
        elif (key := name.removeprefix("ctrl+")) in MOVES and len(key) > 1:
            (dx, dy), self.off_map = DELTAS[MOVES[key]], False
            stride = state.viewport.stride * (1 if key == name else 8)
            state.move_to((state.cursor[0] + dx * stride, state.cursor[1] + dy * stride))
        return None

    def _point_at(self, app: App, pointer: Hover | Click, strictly: bool = False) -> bool:
        state = self.state
        state.viewport.show(state.doc, state.cursor, app.size)  # It may not have been drawn yet.
        point = state.viewport.to_point(pointer.x, pointer.y, app.size, pointer.within)
        dragging = not strictly and bool(state.anchor or state.stroke)
        if point is None or not (state.doc.contains(*point) or dragging):
            return False
        state.move_to(point)
        return True

    def draw(self, app: App, console: Console) -> None:
        self.draw_map(app, console, app.size)
        Sidebar(app.size, self.state).draw(console, app.settings.tiles)
        fault = self.watcher.fault
        status.draw_status(console, self.state, self.checker, fault, app.warning)

    def draw_map(
        self, app: App, console: Console, size: tuple[int, int], lit: Sequence[Box] = ()
    ) -> None:
        state = self.state
        state.viewport.fit_art(app.settings.tiles, app.font_size, state.doc, size)
        state.viewport.show(state.doc, state.cursor, size)
        previewing = app.stack.states[-1] is self and not state.overlay and not self.off_map
        # The cursor starts on the hero, whom the brush would make look like a wall.
        if state.tool == "cell" and has_hero(state.doc.meaning_at(*state.cursor)):
            previewing = False
        # Flooding far beyond the screen would slow every frame, for nothing that could be seen.
        reach = PREVIEW_REACH * state.viewport.stride * (2 if state.viewport.zoom else 1)
        doc = state.preview(reach) if previewing else state.stroke or state.doc
        canvas = Canvas(console, doc, state.viewport, state.seed, app.settings.tiles, size)
        canvas.draw(state.overlay, state.cursor)
        if not state.overlay:
            draw_wires(canvas, state)
        shown = (fault for fault in self.checker.findings.cells if canvas.shows(fault[:2]))
        for fault in islice(shown, MARKED_FAULTS):
            canvas.mark(painting.box_between(fault[:2], fault[:2]), FAULT, 0.55)
        for box in filter(None, (state.selected, *lit)):
            canvas.mark(box, SELECTION, 0.35)
        canvas.cursor(state.cursor)


def _about(brush: str) -> str:
    return f"{brush}: {about}" if (about := topmost(brush).about) else brush
