"""Choosing which way to shove."""

from tcod.console import Console

from roguelike.base.geometry import DIRECTION_OF, Cell
from roguelike.control.intents import TakeAim
from roguelike.control.plans import PlannedAction, plan_to_shove
from roguelike.control.preview import preview_of
from roguelike.control.shoving import shove_targets, shove_text
from roguelike.describe.cells import About
from roguelike.engine.input import Input, Key, Point
from roguelike.engine.pad_layout import PadLayout
from roguelike.engine.state import Pop, Transition
from roguelike.model.commands import Shove
from roguelike.model.world import World
from roguelike.ui.app import App
from roguelike.ui.hud.play_screen import draw_play_screen
from roguelike.ui.pad_layouts import shove_layout
from roguelike.ui.states.targeting import LookMode, aim_warning

HINTS = [("Arrows", "shove that way"), ("Enter", "shove"), ("Tab", "next"), ("Esc", "cancel")]


class Shoving(LookMode, tag="shoving"):
    """A direction shoves at once. Enter or a click shoves what is under the cursor."""

    warned: Cell | None = None  # A shove that would hurt a friend, and has been confirmed once.

    def targets(self, world: World) -> list[Cell]:
        return shove_targets(world)

    def pad_layout(self, app: App) -> PadLayout:
        return shove_layout()

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Point) and event.direction:
            self.cursor = app.world.hero.cell + app.world.level.grid.offsets[event.direction]
        if isinstance(event, Key) and (way := app.direction(event.name)):
            self.cursor = app.world.hero.cell + app.world.level.grid.offsets[way]
            return None if event.repeat else self.confirm(app)
        if isinstance(event, Key) and app.keys.action(event.name) == "shove":
            return self.confirm(app)
        return super().input(app, event)

    def confirm(self, app: App) -> Transition | None:
        if not (shove := self._command(app.world)):
            return None
        if app.control.start(shove if self.warned == self.cursor else TakeAim(shove)):
            self.warned = self.cursor
            return None
        return Pop()

    def draw(self, app: App, console: Console) -> None:
        world, plan = app.world, PlannedAction("shove", 100)
        if not (shove := self._command(world)):
            about = About("shove", "Choose a foe, a barrel or a keg beside you.")
            draw_play_screen(app, console, HINTS, self.cursor, True, "", about, plan)
            return
        preview, plan = preview_of(world, shove), plan_to_shove(shove.direction)
        about = About("shove", shove_text(world, shove.direction))
        if (remark := aim_warning(world, preview)) and self.warned == self.cursor:
            remark += " Confirm again to shove anyway."
        draw_play_screen(app, console, HINTS, self.cursor, True, remark, about, plan, preview)

    def _command(self, world: World) -> Shove | None:
        way = DIRECTION_OF.get(world.level.grid.delta(world.hero.cell, self.cursor))
        return Shove(way) if way else None
