"""Play: keys and clicks become actions."""

from tcod.console import Console

from roguelike.base.geometry import DIRECTION_OF, Cell
from roguelike.control.intents import HandleItem, Move, Stop, TakeStairs
from roguelike.control.travel import travel_to
from roguelike.control.way_out import way_out_text
from roguelike.engine.input import Click, Hover, Input, Key, Scroll
from roguelike.engine.pad_layout import PadLayout
from roguelike.engine.state import Transition
from roguelike.model.commands import Get
from roguelike.ui.animation.pauses import HOMECOMING
from roguelike.ui.app import App
from roguelike.ui.hud.play_screen import draw_play_screen, play_hints
from roguelike.ui.lists import ListScreen
from roguelike.ui.pad_layouts import CLOSE_TIP, play_layout
from roguelike.ui.sound.speaker import tune_for
from roguelike.ui.states.actions import do_action, zoom_map
from roguelike.ui.states.conversation import Conversation
from roguelike.ui.states.playing import Playing
from roguelike.ui.states.targeting import describe_cell
from roguelike.ui.teaching.tips import click_advice, close_tip, review_tips


class Play(Playing):
    pointer: Cell | None = None

    def pad_layout(self, app: App) -> PadLayout:
        return play_layout()

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Hover):
            self.pointer = self._cell_at(app, event)
            return None
        if isinstance(event, Scroll):
            zoom_map(app, -event.lines)
        if not isinstance(event, Key | Click):
            return None
        # Input skips the rest of any animation, and then counts as usual.
        if interruption := self.skip_animation(app):
            return interruption
        if not (isinstance(event, Key) and event.repeat):
            app.control.note_key_down()
        elif not app.control.may_repeat(app.direction(event.name)):
            return None
        self.remark = ""
        if app.control.interrupt():
            return self.show_reply(Stop("You stop."))
        if isinstance(event, Click):
            return self._click(app, event)
        if event.name == CLOSE_TIP:
            close_tip(app)
        pointer, self.pointer = self._pointed_at(app), None
        if event.name == "enter" and pointer is not None:
            return describe_cell(app.world, pointer)
        return do_action(app, self, app.keys.action(event.name))

    def _click(self, app: App, click: Click) -> Transition | None:
        world, cell = app.world, self._cell_at(app, click)
        if click_advice(app, click.x, click.y) or cell is None:
            return None
        if click.right:
            return describe_cell(world, cell)
        if cell == world.hero.cell:
            if cell in world.level.items:
                return self.issue(app, HandleItem(Get()))
            stairs = world.level.terrain.at(cell).stairs
            return self.issue(app, TakeStairs(stairs)) if stairs else self.wait(app)
        if direction := DIRECTION_OF.get(world.level.grid.delta(world.hero.cell, cell)):
            return self.issue(app, Move(direction))
        return self.issue(app, travel_to(world, cell))

    def _cell_at(self, app: App, pointer: Hover | Click) -> Cell | None:
        grid = app.world.level.grid
        return app.camera.to_cell(grid, pointer.x, pointer.y, app.size, pointer.within)

    def _pointed_at(self, app: App) -> Cell | None:
        """The level may have changed under the pointer."""
        if app.stack.pad_names:
            way, world = app.pads.pointing, app.world
            return world.hero.cell + world.level.grid.offsets[way] if way else None
        return self.pointer if self.pointer and self.pointer < app.world.level.known.size else None

    def music(self, app: App) -> str:
        return tune_for(app.world)

    def draw(self, app: App, console: Console) -> None:
        top = app.stack.states[-1]
        plan = top.plan(app) if isinstance(top, ListScreen) else None
        pointer = self._pointed_at(app) if top is self else None
        if top is self and self.due_in(app) is None:
            review_tips(app)  # Here, since a tip counts as given only once it is drawn.
        if type(app.game.paused_at) in HOMECOMING:
            app.advice = None
        talk = top.frame(app, top.entries(app)) if isinstance(top, Conversation) else None
        covered = console.height - talk.y if talk else 0
        hints = play_hints(app)
        way_out = "" if app.game.busy or app.world.ending else way_out_text(app.world)
        remark = " ".join(filter(None, (self.remark, way_out)))
        draw_play_screen(app, console, hints, pointer, remark=remark, plan=plan, covered=covered)
