"""Time in play: commands and errands are run, and the scheduler's events become animation."""

from msgspec import field

from roguelike.base.geometry import Cell, Direction
from roguelike.control.activities import next_step
from roguelike.control.disturbance import HeldKey
from roguelike.control.intents import Activity, Rest, Stop
from roguelike.control.walking import pick_up
from roguelike.control.warnings import Warnings, peril_of_step
from roguelike.engine.state import Push, Replace, Transition
from roguelike.model.commands import STEPS, WAIT, Command
from roguelike.model.events import EnteredShop
from roguelike.model.world import World
from roguelike.rules.choices import options
from roguelike.ui.app import App, Screen
from roguelike.ui.map.animation import PACE, duration
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.confirm_step import ConfirmStep
from roguelike.ui.states.death import Death
from roguelike.ui.states.shop import Shop
from roguelike.ui.states.victory import Victory

ACTIVITY_STEP = 0.015
HASTY = 0.7  # Seconds. Presses that come closer than this were not each thought about.


def choices_waiting(world: World) -> int:
    return sum(bool(options(world, choice)) for choice in world.choices)


class Playing(Screen):
    """All of the play state that actions need. `Play` adds its input and drawing."""

    shown_for: float = 0  # How long the present event has been on screen.
    activity: Activity | None = None
    remark: str = ""  # From the interface, so it is kept out of the world's log.
    choices_offered: int = 0  # Only a new one opens by itself, so that Esc can put it off.
    stepped_to: Cell | None = None  # Where there may be something to pick up, after a step.
    bound_for: tuple[int, Cell] | None = None  # The depth and cell of the last place chosen.
    held: HeldKey = field(default_factory=HeldKey)
    warnings: Warnings = field(default_factory=Warnings)
    waited_at: float = 0  # By the clock, when a wait was last asked for.

    def say(self, remark: str) -> Transition | None:
        self.remark = remark
        return None

    def start(self, activity: Activity) -> Transition | None:
        self.activity = activity
        self.held.let_go()
        return None

    def follow(self, app: App, answer: Command | Stop) -> Transition | None:
        if isinstance(answer, Stop):
            self.held.let_go()  # A repeat is no answer to a warning.
            return self.say(answer.reason)
        return self.issue(app, answer)

    def wait(self, app: App) -> Transition | None:
        hasty = 0 < self.waited_at <= app.clock < self.waited_at + HASTY
        self.waited_at = app.clock
        warning = self.warnings.about_waiting(app.world, hasty)
        return self.follow(app, Stop(warning) if warning else WAIT)

    def issue(self, app: App, command: Command) -> Transition | None:
        app.game.submit(command)
        self.shown_for = 0
        return self.run_on(app)

    def due_in(self, app: App) -> float | None:
        game, setting = app.game, app.settings.animation
        if game.busy or game.event is None:
            return max(duration(game.event, game.world, setting) - self.shown_for, 0)
        if choices_waiting(game.world) != self.choices_offered or self.stepped_to is not None:
            return 0
        if self.activity:
            return 0 if isinstance(self.activity, Rest) else ACTIVITY_STEP * PACE[setting]
        return None

    def update(self, app: App, seconds: float) -> Transition | None:
        if app.game.busy or app.game.event is None:
            self.shown_for += seconds
            return self.run_on(app)
        offered, self.choices_offered = self.choices_offered, choices_waiting(app.world)
        if self.choices_offered > offered:
            self.activity = None
            return Push(Choosing())
        if get := self._pickings(app):
            return self.issue(app, get)
        if self.activity:
            step = next_step(app.world, self.activity, app.settings.pickup)
            if not isinstance(step, Stop):
                return self.issue(app, step)
            self.activity, self.remark = None, step.reason
        return None

    def catch_up(self, app: App) -> Transition | None:
        """Finish all that follows from the last key, so that quick typing loses nothing."""
        while not (interruption := self.run_on(app, skip=True)) and (get := self._pickings(app)):
            app.game.submit(get)
        return interruption

    def _pickings(self, app: App) -> Command | None:
        get = pick_up(app.world) if self.stepped_to == app.world.hero.cell else None
        self.stepped_to = self.stepped_to if get else None
        return get

    def run_on(self, app: App, skip: bool = False) -> Transition | None:
        """Take events from the scheduler until one needs showing, or the hero is to act."""
        game = app.game
        while game.busy:
            if isinstance(event := game.event, EnteredShop):
                game.finish()
                self.activity = None
                return Push(Shop(event.cell))
            if not skip and self.shown_for < duration(event, game.world, app.settings.animation):
                return None
            self.shown_for = 0
            game.advance()
        if game.event is None and (ending := game.world.ending):
            return Replace(Victory() if ending.won else Death(type(self)()))
        return None

    def step(self, app: App, direction: Direction) -> Transition | None:
        world = app.world
        if peril := peril_of_step(world, direction):
            return Push(ConfirmStep(direction, peril.question, peril.about))
        cell = world.hero.cell + world.level.grid.offsets[direction]
        if app.settings.pickup and cell in world.level.remembered_items:
            self.stepped_to = cell
        return self.issue(app, STEPS[direction])
