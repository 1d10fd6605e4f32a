"""Time in play: commands and errands are run, and the scheduler's events become animation."""

from roguelike.ai.errands import Errand, Rest, Stop, next_step
from roguelike.base.geometry import Direction
from roguelike.engine.state import Push, Replace, Transition
from roguelike.loop.forecast import plan_at
from roguelike.model.commands import STEPS, Command
from roguelike.model.events import EnteredShop
from roguelike.model.world import World
from roguelike.rules.choices import options
from roguelike.ui.animation import PACE, duration
from roguelike.ui.app import App, Screen
from roguelike.ui.states.brink import Brink, needs_asking
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.ending import Death, Victory
from roguelike.ui.states.shop import Shop

ERRAND_STEP = 0.015


def choices_waiting(world: World) -> int:
    return sum(bool(options(world, choice)) for choice in world.choices)


class Playing(Screen):
    """All of the play state that actions need. `Play` adds its input and drawing."""

    shown_for: float = 0  # How long the present event has been on screen.
    errand: Errand | None = None
    remark: str = ""  # From the interface, so it is kept out of the world's log.
    choices_offered: int = 0  # Only a new one opens by itself, so that Esc can put it off.

    def say(self, remark: str) -> Transition | None:
        self.remark = remark
        return None

    def start(self, errand: Errand) -> Transition | None:
        self.errand = errand
        return None

    def issue(self, app: App, command: Command) -> Transition | None:
        app.game.submit(command)
        self.shown_for = 0
        return self.run_on(app)

    def due_in(self, app: App) -> float | None:
        game, setting = app.game, app.settings.animation
        if game.busy or game.event is None:
            return max(duration(game.event, game.world, setting) - self.shown_for, 0)
        if choices_waiting(game.world) != self.choices_offered:
            return 0
        if self.errand:
            return 0 if isinstance(self.errand, Rest) else ERRAND_STEP * PACE[setting]
        return None

    def update(self, app: App, seconds: float) -> Transition | None:
        if app.game.busy or app.game.event is None:
            self.shown_for += seconds
            return self.run_on(app)
        offered, self.choices_offered = self.choices_offered, choices_waiting(app.world)
        if self.choices_offered > offered:
            self.errand = None
            return Push(Choosing())
        if self.errand:
            step = next_step(app.world, self.errand)
            if not isinstance(step, Stop):
                return self.issue(app, step)
            self.errand, self.remark = None, step.reason
        return None

    def run_on(self, app: App, skip: bool = False) -> Transition | None:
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
            return Replace(Victory() if ending.won else Death(type(self)()))
        return None

    def step(self, app: App, direction: Direction) -> Transition | None:
        level, here = app.world.level, app.world.hero.cell
        cell = here + level.grid.offsets[direction]
        steps_in = plan_at(app.world, cell).to == cell  # And does not strike over the brink.
        if steps_in and needs_asking(level.memory.at(here), level.memory.at(cell)):
            return Push(Brink(direction, level.memory.at(cell)))
        return self.issue(app, STEPS[direction])
