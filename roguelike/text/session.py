"""A run being played in the terminal: the controller, and what its answers leave open."""

from collections.abc import Callable

from roguelike.base.grammar import lines
from roguelike.control.controller import Controller
from roguelike.control.intents import Intent, Interaction, Question, Reply, Stop
from roguelike.model.actor import Actor
from roguelike.model.world import World
from roguelike.text.narrator import Narrator
from roguelike.text.offers import question_prompt
from roguelike.text.parsing import CommandError, Named
from roguelike.text.terminal import Terminal
from roguelike.text.wording import paragraph

AFTER_DEATH = "You can rewind, quit to keep the save, or abandon the run."


class Session:
    """What every typed command is given."""

    def __init__(self, control: Controller, terminal: Terminal) -> None:
        self.control, self.terminal = control, terminal
        self.if_yes: Callable[[], str] | None = None  # While a question is open.
        self.acted = False  # Whether the current line has changed the world,
        self.reply: Reply | None = None  # and how the controller last answered it.
        self.quitting = False
        self.narrator = Narrator(control.world)
        control.listeners.append(lambda events: self.narrator.hear(events))
        control.interrupt()  # The window may have saved it in the middle of an activity.
        with terminal.uninterrupted():
            control.finish()
            control.autosave()

    @property
    def world(self) -> World:
        """The run's world. A rewind replaces it."""
        return self.control.world

    @property
    def entered_shop(self) -> bool:
        """Whether the current line has walked into a shop."""
        return isinstance(self.reply, Interaction) and self.reply.what == "shop"

    def monsters(self) -> list[Named[Actor]]:
        """The monsters in view, by the names that the player has been told."""
        return self.narrator.labels.in_view(self.world)

    def act(self, intent: Intent) -> str:
        """Carry out an intent. Returns why it stopped, or a question, if there is either."""
        if self.world.ending:
            raise CommandError(f"You are dead. {AFTER_DEATH}")
        commands = self.world.commands
        with self.terminal.uninterrupted():
            self.reply = self.control.act(intent, lambda: self.terminal.interrupted).reply
            self.acted |= self.world.commands != commands
        if isinstance(self.reply, Question):
            return self.ask(self.reply)
        if self.control.has_question and not self.acted:
            return lines("Answer first.", question_prompt(self.world))
        return self.reply.reason if isinstance(self.reply, Stop) else ""

    def ask(self, question: Question) -> str:
        """Play the question's command only if the next line is a yes."""
        self.if_yes = lambda: self.act(question.command)
        return paragraph(question.about, question.text, "Yes or no?")

    def rewind(self) -> str:
        """Take back a command. Returns why not, or why it went further."""
        before = self.world
        with self.terminal.uninterrupted():
            remark = self.control.rewind()
            if self.world is not before:
                self.narrator, self.acted = Narrator(self.world), True
                self.control.autosave()
        return remark
