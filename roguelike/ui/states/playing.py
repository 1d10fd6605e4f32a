"""Time in play: the controller is stepped along, and the scheduler's pauses become animation."""

from roguelike.base.geometry import Cell
from roguelike.content.regions import LevelId
from roguelike.control.intents import Intent, Interaction, PassTurn, Question, Reply, Rest, Stop
from roguelike.engine.state import Push, Replace, Transition
from roguelike.model.commands import Climb, Step
from roguelike.ui.animation.pauses import PACE, duration, pause_before_choice
from roguelike.ui.app import App, Screen
from roguelike.ui.states.choosing import Choosing
from roguelike.ui.states.conversation import Conversation
from roguelike.ui.states.dialogs import ConfirmStairs, ConfirmStep
from roguelike.ui.states.ending import Death, Victory
from roguelike.ui.states.shop import Shop

ACTIVITY_STEP, INSTANT = 0.015, 0.001
HASTY = 0.7  # Seconds. Presses that come closer than this were not each thought about.


class Playing(Screen):
    """All of the play state that actions need. `Play` adds its input and drawing."""

    shown_for: float = 0  # How long the present pause has been on screen.
    remark: str = ""  # From the interface, so it is kept out of the world's log.
    bound_for: tuple[LevelId, Cell] | None = None  # The last place chosen to travel to.
    waited_at: float = 0  # By the clock, when a wait was last asked for.

    def issue(self, app: App, intent: Intent) -> Transition | None:
        """Hand an intent to the controller, and play it as far as its first pause."""
        self.shown_for = 0
        return self.show_reply(app.control.start(intent)) or self.advance_animation(app)

    def wait(self, app: App) -> Transition | None:
        """Pass a turn."""
        hasty = 0 < self.waited_at <= app.clock < self.waited_at + HASTY
        self.waited_at = app.clock
        return self.issue(app, PassTurn(hasty))

    def show_reply(self, reply: Reply | None) -> Transition | None:
        """Show the controller's reply, as a remark or as a screen."""
        match reply:
            case Stop(reason):
                self.remark = reason
            case Question(text, about, Step(direction)):
                return Push(ConfirmStep(direction, text, about))
            case Question(text, about, Climb()):
                return Push(ConfirmStairs(text, about))
            case Interaction("shop", cell):
                return Push(Shop(cell))
            case Interaction("choice"):
                return Push(Choosing())
            case Interaction("question"):
                return Push(Conversation())
        return None

    def due_in(self, app: App) -> float | None:
        control, game, setting = app.control, app.game, app.settings.animation
        if game.busy or game.paused_at is None:
            return max(duration(game.paused_at, game.world, setting) - self.shown_for, 0)
        if pause := self._pause_left(app):
            return pause
        if control.has_follow_up or isinstance(control.state.activity, Rest):
            return 0
        return ACTIVITY_STEP * PACE[setting] if control.state.activity else None

    def update(self, app: App, seconds: float) -> Transition | None:
        if app.game.busy or app.game.paused_at is None or self._pause_left(app):
            self.shown_for += seconds
        elif screen := self.show_reply(app.control.advance()):
            return screen
        return self.advance_animation(app)

    def _pause_left(self, app: App) -> float:
        """It is over once another command has been played."""
        if not (app.world.choices and app.control.has_follow_up):
            return 0
        left = pause_before_choice(app.game.events, app.settings.animation) - self.shown_for
        return left if left > INSTANT else 0

    def skip_animation(self, app: App) -> Transition | None:
        """Finish all that follows from the last key, so that quick typing loses nothing."""
        interruption = self.advance_animation(app, skip=True)
        while not interruption and app.control.pick_up():
            interruption = self.advance_animation(app, skip=True)
        return interruption

    def advance_animation(self, app: App, skip: bool = False) -> Transition | None:
        """Pass the scheduler's pauses until one needs showing, or the hero is to act."""
        game, setting = app.game, app.settings.animation
        while game.busy:
            if not skip and self.shown_for < duration(game.paused_at, game.world, setting):
                return None
            self.shown_for = 0
            if screen := self.show_reply(app.control.advance()):
                return screen
        if game.paused_at is None and (ending := game.world.ending):
            return Replace(Victory() if ending.won else Death(type(self)()))
        return None
