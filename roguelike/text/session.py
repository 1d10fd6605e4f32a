"""One sitting at a run: playing commands, keeping its files, and asking before a rash one."""

from collections.abc import Callable

from roguelike.base.geometry import Cell
from roguelike.control.activities import next_step
from roguelike.control.intents import Activity, Stop
from roguelike.control.shots import shot_of
from roguelike.control.warnings import Warnings
from roguelike.model.commands import Command
from roguelike.model.events import EnteredShop
from roguelike.model.world import World
from roguelike.rules.choices import pending
from roguelike.text.naming import CannotError
from roguelike.text.news import News
from roguelike.text.terminal import Terminal
from roguelike.ui.app import App
from roguelike.ui.states.play import Play
from roguelike.ui.states.title import Title

DEAD = "You are dead. You can rewind, quit to keep the save, or abandon the run."


class Session:
    def __init__(self, app: App, terminal: Terminal) -> None:
        self.app, self.terminal = app, terminal
        self.if_yes: Callable[[], str] | None = None  # While a question is open.
        self.shop: Cell | None = None  # The last one walked into.
        self.entered_shop = False
        self.acted = False  # Whether the line in hand has changed the world.
        self.quitting = False
        self.warnings = Warnings()
        # Whatever screen the window had open, it will come back to the map.
        app.stack.states[:] = [Title(), Play()]
        self.news = News(app.world)
        with terminal.undisturbed():
            app.game.finish()
            self.news.gather()
            app.keep(False)

    @property
    def world(self) -> World:
        return self.app.world

    @property
    def gathers(self) -> bool:
        return self.app.settings.pickup

    def play(self, command: Command) -> None:
        run, game = self.app.run, self.app.game
        self.must_live()
        with self.terminal.undisturbed():
            run.last_shot = shot_of(self.world, command) or run.last_shot
            game.submit(command)
            if isinstance(game.event, EnteredShop):
                self.shop, self.entered_shop = game.event.cell, True
            game.finish()
            self.acted = True
            self.news.gather()
            self.app.keep(False)

    def pursue(self, activity: Activity) -> str:
        """Returns why it stopped, if that needs saying."""
        self.must_live()
        choice = pending(self.world)
        while not (self.world.ending or self.entered_shop) and pending(self.world) is choice:
            step = next_step(self.world, activity, self.gathers)
            if isinstance(step, Stop):
                return step.reason
            self.play(step)
        return ""

    def ask(self, question: str, command: Command) -> str:
        """Play the command only if the next line is a yes."""

        def go_ahead() -> str:
            self.play(command)
            return ""

        self.must_live()
        self.if_yes = go_ahead
        return f"{question} Yes or no?"

    def rewind(self) -> str:
        """Returns why not, if it cannot."""
        with self.terminal.undisturbed():
            if refusal := self.app.run.rewind():
                return refusal
            self.news, self.acted = News(self.world), True
            self.app.keep(False)
        return ""

    def must_live(self) -> None:
        if self.world.ending:
            raise CannotError(DEAD)
