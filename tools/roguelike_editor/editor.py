"""The editor's main screen."""

from functools import cached_property

from tcod.console import Console

from roguelike.base.geometry import DELTAS, Grid
from roguelike.engine.input import Click, Hover, Input, Key, Release, Scroll
from roguelike.engine.state import Transition
from roguelike.maps.check import MapFault
from roguelike.model.world import World
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.keys import MOVES
from roguelike_editor import actions, panels, shapes
from roguelike_editor.canvas import Canvas, rolled, world_of
from roguelike_editor.checker import Checker
from roguelike_editor.desk import DeskScreen
from roguelike_editor.screens import arrival, menu

CHECK_EVERY = 0.07
PREVIEW_REACH = 80
MARKED_FAULTS = 40
FAULT = (255, 40, 60)
SELECTION = (90, 150, 255)


class Editor(DeskScreen, dict=True):
    offers_recovery: bool = False

    @cached_property
    def checker(self) -> Checker:
        return Checker()

    def faults(self) -> list[MapFault]:
        return self.checker.finish(self.desk.sheet)

    def shown_world(self) -> World:
        sheet = self.desk.sheet
        return world_of(rolled(sheet, Grid(sheet.width, sheet.height).whole, self.desk.seed))

    def place_of(self, app: App, x: int, y: int) -> tuple[int, int]:
        self.desk.viewport.show(self.desk.sheet, (x, y), app.size)
        return self.desk.viewport.to_screen((x, y), app.size) or (0, 0)

    def cover(self, app: App) -> None:
        self.desk.end_stroke()

    def uncover(self, app: App) -> None:
        if app.current and (trial := self.desk.trial):
            trial.commands = [c for part in app.game.history.checkpoints for c in part.commands]
            self.desk.message = "The menu (Esc) can save that trial as a scenario."
        app.current = None

    def leave(self, app: App) -> None:
        self.checker.abandon()

    def closing(self, app: App) -> Transition | None:
        self.checker.abandon()
        self.desk.end_stroke()
        asking = isinstance(app.stack.states[-1], menu.Unsaved)
        return menu.guard(app, "quit") if self.desk.unsaved and not asking else None

    def due_in(self, app: App) -> float | None:
        if self.offers_recovery or self.desk.notes or self.desk.source:
            return 0
        return None if self.checker.checked is self.desk.sheet else CHECK_EVERY

    def update(self, app: App, seconds: float) -> Transition | None:
        recovering, self.offers_recovery = self.offers_recovery, False
        self.checker.update(self.desk.sheet, seconds)
        return arrival.business(app, recovering)

    def input(self, app: App, event: Input) -> Transition | None:
        desk = self.desk
        match event:
            case Hover(x, y):
                self._point_at(app, x, y)
            case Release():
                desk.release()
            case Scroll(lines):
                actions.pan(0, lines, app, desk, share=8)
            case Click(x, y, right):
                desk.end_stroke()
                desk.message = ""
                if button := panels.button_at(app.size, x, y):
                    return actions.perform(app, button)
                if self._point_at(app, x, y, strictly=True):
                    actions.pick(app, desk) if right else desk.press()
            case Key(name):
                desk.end_stroke()
                desk.message = ""
                return self._key(app, name)
        return None

    def _key(self, app: App, name: str) -> Transition | None:
        desk = self.desk
        if name == "escape" and (desk.anchor or desk.selection or desk.tool == "paste"):
            desk.anchor = desk.selection = None
            desk.tool = "cell" if desk.tool == "paste" else desk.tool
        elif name in actions.BY_KEY:
            return actions.perform(app, actions.BY_KEY[name])
        elif name in (" ", "enter"):
            desk.press()
            desk.end_stroke()
        elif (key := name.removeprefix("ctrl+")) in MOVES and len(key) > 1:
            (dx, dy), stride = DELTAS[MOVES[key]], desk.viewport.stride * (1 if key == name else 8)
            desk.move_to((desk.cursor[0] + dx * stride, desk.cursor[1] + dy * stride))
        return None

    def _point_at(self, app: App, x: int, y: int, strictly: bool = False) -> bool:
        desk = self.desk
        point = desk.viewport.to_point(x, y, app.size)
        dragging = not strictly and bool(desk.anchor or desk.stroke)
        if point is None or not (desk.sheet.contains(*point) or dragging):
            return False
        desk.move_to(point)
        return True

    def draw(self, app: App, console: Console) -> None:
        desk = self.desk
        desk.viewport.show(desk.sheet, desk.cursor, app.size)
        previewing = app.stack.states[-1] is self and not desk.overlay
        # Flooding far beyond the screen would slow every frame, for nothing that could be seen.
        reach = PREVIEW_REACH * desk.viewport.stride * (2 if desk.viewport.zoom else 1)
        sheet = desk.preview(reach) if previewing else desk.stroke or desk.sheet
        canvas = Canvas(console, sheet, desk.viewport, desk.seed, app.settings.tiles)
        canvas.draw(desk.overlay, desk.cursor)
        shown = (f for f in self.checker.faults if desk.viewport.to_screen((f.x, f.y), app.size))
        for _, fault in zip(range(MARKED_FAULTS), shown, strict=False):
            canvas.mark(shapes.box_between(fault[:2], fault[:2]), FAULT, 0.65)
        if box := desk.selected:
            canvas.mark(box, SELECTION, 0.35)
        canvas.mark(shapes.box_between(desk.cursor, desk.cursor), theme.GOLD, 0.35)
        panels.draw_sidebar(console, desk)
        panels.draw_status(console, desk, self.checker, app.warning)
