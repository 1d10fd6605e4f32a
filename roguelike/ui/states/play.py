"""Play: keys become commands, and the scheduler's events become animation."""

from tcod.console import Console

from roguelike.ai.errands import Errand, Explore, Rest, Stop, Travel, fight_step, next_step
from roguelike.base.geometry import DIRECTION_OF, Cell, Direction
from roguelike.engine.input import Click, Hover, Input, Key
from roguelike.engine.state import Push, Replace, Transition
from roguelike.loop.forecast import plan_at
from roguelike.model.commands import STEPS, WAIT, Climb, Close, Command, Get, Use
from roguelike.model.events import EnteredShop
from roguelike.model.world import World
from roguelike.rules.choices import options, pending
from roguelike.ui.aiming import best_missile
from roguelike.ui.animation import PACE, duration
from roguelike.ui.app import App, Screen
from roguelike.ui.descriptions.cells import cell_in_full
from roguelike.ui.details import Details
from roguelike.ui.hints import play_hints
from roguelike.ui.keys import ACTIONS, MOVES
from roguelike.ui.menus import ListScreen
from roguelike.ui.play_screen import draw_play_screen
from roguelike.ui.states.abilities import Abilities
from roguelike.ui.states.brink import Brink, needs_asking
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.ending import Death, Victory
from roguelike.ui.states.help import Help
from roguelike.ui.states.inventory import Inventory
from roguelike.ui.states.look import Look
from roguelike.ui.states.menu import Menu
from roguelike.ui.states.messages import Messages
from roguelike.ui.states.notice import report_bug
from roguelike.ui.states.shop import Shop
from roguelike.ui.states.targeting import Targeting

ERRAND_STEP = 0.015
PLAIN_COMMANDS: dict[str, Command] = {"wait": WAIT, "get": Get(), "close": Close()}


def _choices_waiting(world: World) -> int:
    return sum(bool(options(world, choice)) for choice in world.choices)


class Play(Screen):
    shown_for: float = 0  # How long the present event has been on screen.
    errand: Errand | None = None
    pointer: Cell | None = None
    remark: str = ""  # From the interface, so it is kept out of the world's log.
    choices_offered: int = 0  # Only a new one opens by itself, so that Esc can put it off.

    def input(self, app: App, event: Input) -> Transition | None:
        if isinstance(event, Hover):
            self.pointer = self._cell_at(app, event.x, event.y)
            return None
        if not isinstance(event, Key | Click):
            return None
        # Input skips the rest of any animation, and then counts as usual.
        if app.game.busy and (interruption := self._run_on(app, skip=True)):
            return interruption
        if app.game.event is None:
            return self._run_on(app)
        self.remark = ""
        if self.errand:
            self.errand = None
            return None
        if isinstance(event, Click):
            return self._click(app, event)
        pointer, self.pointer = self._pointed_at(app), None
        if event.name == "enter" and pointer is not None:
            return Push(Details(*cell_in_full(app.world, pointer)))
        if event.name in MOVES:
            return self._step(app, MOVES[event.name])
        return self._act(app, ACTIONS.get(event.name, ""))

    def issue(self, app: App, command: Command) -> Transition | None:
        app.game.submit(command)
        self.shown_for = 0
        return self._run_on(app)

    def due_in(self, app: App) -> float | None:
        game, setting = app.game, app.settings.animation
        if game.busy or game.event is None:
            return max(duration(game.event, game.world, setting) - self.shown_for, 0)
        if _choices_waiting(game.world) != self.choices_offered:
            return 0
        if self.errand:
            return 0 if isinstance(self.errand, Rest) else ERRAND_STEP * PACE[setting]
        return None

    def update(self, app: App, seconds: float) -> Transition | None:
        if app.game.busy or app.game.event is None:
            self.shown_for += seconds
            return self._run_on(app)
        offered, self.choices_offered = self.choices_offered, _choices_waiting(app.world)
        if self.choices_offered > offered:
            self.errand = None
            return Push(Choosing())
        if self.errand:
            step = next_step(app.world, self.errand)
            if not isinstance(step, Stop):
                return self.issue(app, step)
            self.errand, self.remark = None, step.reason
        return None

    def _run_on(self, app: App, skip: bool = False) -> Transition | None:
        """Take events from the scheduler until one needs showing, or the hero is to act."""
        game = app.game
        while game.busy:
            if isinstance(event := game.event, EnteredShop):
                game.finish()
                self.errand = None
                return Push(Shop(event.cell))
            if not skip and self.shown_for < duration(event, game.world, app.settings.animation):
                return None
            self.shown_for = 0
            game.advance()
        if game.event is None and (ending := game.world.ending):
            return Replace(Victory() if ending.won else Death(Play()))
        return None

    def _step(self, app: App, direction: Direction) -> Transition | None:
        level, here = app.world.level, app.world.hero.cell
        cell = here + level.grid.offsets[direction]
        steps_in = plan_at(app.world, cell).to == cell  # And does not strike over the brink.
        if steps_in and needs_asking(level.memory.at(here), level.memory.at(cell)):
            return Push(Brink(direction, level.memory.at(cell)))
        return self.issue(app, STEPS[direction])

    def _act(self, app: App, action: str) -> Transition | None:
        match action:
            case "wait" | "get" | "close":
                return self.issue(app, PLAIN_COMMANDS[action])
            case "descend" | "ascend":
                return self._take_stairs(app, 1 if action == "descend" else -1)
            case "fight":
                step = fight_step(app.world)
                if not isinstance(step, Stop):
                    return self.issue(app, step)
                self.remark = step.reason
            case "flame":
                return self._tend_flame(app)
            case "explore" | "rest":
                self.errand = Explore() if action == "explore" else Rest()
            case "pack" | "use" | "throw" | "zap" | "drop":
                return Push(Inventory(action))
            case "look":
                return Push(Look.at_nearest(app.world))
            case "shoot":
                if missile := best_missile(app.world):
                    return Push(Targeting.of(app.world, "throw", missile.letter))
                self.remark = "You have nothing to shoot, and no missiles to throw."
            case "abilities":
                return Push(Abilities())
            case "choose":
                if pending(app.world):
                    return Push(Choosing())
                self.remark = "You have no choice waiting."
            case "rewind":
                self.remark = app.run.rewind()
                self.choices_offered = _choices_waiting(app.world)
            case "messages":
                return Push(Messages())
            case "help":
                return Push(Help())
            case "menu":
                return Push(Menu())
            case "report":
                return report_bug(app)
        return None

    def _click(self, app: App, click: Click) -> Transition | None:
        world, cell = app.world, self._cell_at(app, click.x, click.y)
        if cell is None:
            return None
        if click.right:
            return Push(Details(*cell_in_full(world, cell)))
        if cell == world.hero.cell:
            stairs = world.level.terrain.at(cell).stairs
            here = Get() if cell in world.level.items else Climb(stairs) if stairs else WAIT
            return self.issue(app, here)
        if direction := DIRECTION_OF.get(world.level.grid.delta(world.hero.cell, cell)):
            return self._step(app, direction)
        self.errand = Travel(cell, enter=bool(world.level.memory.at(cell).sells))
        return None

    def _take_stairs(self, app: App, way: int) -> Transition | None:
        level = app.world.level
        if level.terrain.at(app.world.hero.cell).stairs != way:
            for cell in level.grid.cells_where(level.known & level.memory.where("stairs")):
                if level.memory.at(cell).stairs == way:
                    self.errand = Travel(cell)
                    return None
        return self.issue(app, Climb(way))

    def _tend_flame(self, app: App) -> Transition | None:
        """Douse what is lit, or else light the stub that is nearest to being used up."""
        torches = [item for item in app.world.hero.pack if item.kind.fuel]
        if not torches:
            self.remark = "You have nothing to light."
            return None
        return self.issue(app, Use(min(torches, key=lambda i: (not i.lit, i.fuel)).letter))

    def _cell_at(self, app: App, x: int, y: int) -> Cell | None:
        return app.run.camera.to_cell(app.world.level.grid, x, y, app.size)

    def _pointed_at(self, app: App) -> Cell | None:
        """The level may have changed under the pointer."""
        return self.pointer if self.pointer and self.pointer < app.world.level.known.size else None

    def draw(self, app: App, console: Console) -> None:
        top = app.stack.states[-1]
        plan = top.plan(app) if isinstance(top, ListScreen) else None
        pointer = self._pointed_at(app) if top is self else None
        draw_play_screen(
            app, console, play_hints(app.world), pointer, remark=self.remark, plan=plan
        )
