"""The editor's main screen."""

from functools import cached_property
from itertools import islice

from tcod.console import Console

from roguelike.base.geometry import DELTAS
from roguelike.engine.input import MOVES, Click, Hover, Input, Key, Release, Scroll
from roguelike.engine.state import Transition
from roguelike.maps.check import MapFault
from roguelike.model.world import World
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike_editor import actions, painting, panels
from roguelike_editor.canvas import Canvas, rolled, world_of
from roguelike_editor.panels import Checker
from roguelike_editor.screens import menu, prompts
from roguelike_editor.state import BaseEditor

CHECK_EVERY = 0.07
PREVIEW_REACH = 80
MARKED_FAULTS = 40
FAULT = (255, 40, 60)
SELECTION = (90, 150, 255)


class Editor(BaseEditor, dict=True):
    """The map and its panels, under the mouse and the keys."""

    offers_recovery: bool = False

    @cached_property
    def checker(self) -> Checker:
        """The background check. It is no field, as it cannot be saved."""
        return Checker()

    def faults(self) -> list[MapFault]:
        return self.checker.finish(self.state.doc)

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
        return None if self.checker.checked is self.state.doc else CHECK_EVERY

    def update(self, app: App, seconds: float) -> Transition | None:
        recovering, self.offers_recovery = self.offers_recovery, False
        self.checker.update(self.state.doc, seconds)
        return prompts.pending_prompt(app, recovering)

    def input(self, app: App, event: Input) -> Transition | None:
        state = self.state
        match event:
            case Hover():
                self._point_at(app, event)
            case Release():
                state.release()
            case Scroll(lines):
                actions.pan(0, lines, app, state, share=8)
            case Click(x, y, right):
                state.end_stroke()
                state.message = ""
                if button := panels.button_at(app.size, x, y):
                    return button.do(app, state)
                on_map = self._point_at(app, event, strictly=True)
                if on_map and right:
                    actions.pick(app, state)
                elif on_map:
                    state.press()
            case Key(name):
                state.end_stroke()
                state.message = ""
                return self._key(app, name)
        return None

    def _key(self, app: App, name: str) -> Transition | None:
        state = self.state
        if name == "escape" and (state.anchor or state.selection or state.tool == "paste"):
            state.anchor = state.selection = None
            state.tool = "cell" if state.tool == "paste" else state.tool
        elif name in actions.BY_KEY:
            return actions.BY_KEY[name].do(app, state)
        elif name in (" ", "enter"):
            state.press()
            state.end_stroke()
        elif (key := name.removeprefix("ctrl+")) in MOVES and len(key) > 1:
            dx, dy = DELTAS[MOVES[key]]
            stride = state.viewport.stride * (1 if key == name else 8)
            state.move_to((state.cursor[0] + dx * stride, state.cursor[1] + dy * stride))
        return None

    def _point_at(self, app: App, pointer: Hover | Click, strictly: bool = False) -> bool:
        state = self.state
        point = state.viewport.to_point(pointer.x, pointer.y, app.size, pointer.within)
        dragging = not strictly and bool(state.anchor or state.stroke)
        if point is None or not (state.doc.contains(*point) or dragging):
            return False
        state.move_to(point)
        return True

    def draw(self, app: App, console: Console) -> None:
        state = self.state
        state.viewport.fit_art(app.settings.tiles, app.font_size)
        state.viewport.show(state.doc, state.cursor, app.size)
        previewing = app.stack.states[-1] is self and not state.overlay
        # Flooding far beyond the screen would slow every frame, for nothing that could be seen.
        reach = PREVIEW_REACH * state.viewport.stride * (2 if state.viewport.zoom else 1)
        doc = state.preview(reach) if previewing else state.stroke or state.doc
        canvas = Canvas(console, doc, state.viewport, state.seed, app.settings.tiles)
        canvas.draw(state.overlay, state.cursor)
        shown = (f for f in self.checker.faults if state.viewport.to_screen((f.x, f.y), app.size))
        for fault in islice(shown, MARKED_FAULTS):
            canvas.mark(painting.box_between(fault[:2], fault[:2]), FAULT, 0.65)
        if box := state.selected:
            canvas.mark(box, SELECTION, 0.35)
        canvas.mark(painting.box_between(state.cursor, state.cursor), theme.GOLD, 0.35)
        panels.draw_sidebar(console, state)
        panels.draw_status(console, state, self.checker, app.warning)
