"""Lines of text mode, for a game that also takes other actions."""

from copy import deepcopy

from roguelike.control.controller import Controller
from roguelike.control.intents import Question
from roguelike.model.events import Event
from roguelike.text.narrator import Narrator
from roguelike.text.parsing import Words, words_of
from roguelike.text.session import Session
from roguelike.text.shell import Shell
from roguelike.text.sightings import MonsterLabels
from roguelike.text.terminal import LONGEST_LINE, Terminal
from roguelike.text.verbs import saving
from roguelike.text.verbs.table import VERBS

_FOR_PEOPLE = (saving.save, saving.quit_, saving.abandon, saving.rewind)


class TextCommands:
    """Keeps a shell only while lines follow each other, so that other actions pay nothing."""

    def __init__(self) -> None:
        self.labels = MonsterLabels()
        self._last: Words = []
        self._asked: Question | None = None
        self._shell: Shell | None = None

    def copy(self) -> "TextCommands":
        """One to which the same lines would mean the same."""
        twin = TextCommands()
        twin.labels, twin._last, twin._asked = deepcopy(self.labels), self._last, self._asked
        return twin

    def close_shell(self) -> None:
        """Note that an action of another sort has come, which withdraws any question."""
        self._shell = self._asked = None

    def hear(self, events: list[Event]) -> None:
        """Keep the controller's events for the reply."""
        if self._shell:
            self._shell.session.narrator.hear(events)

    def obey(self, control: Controller, line: str, may_skip: bool) -> str:
        """Carry out a line, and return the reply. Raises `ValueError` if it cannot be obeyed."""
        if not line.strip() or len(line) > LONGEST_LINE:
            raise ValueError(f"a line has from 1 to {LONGEST_LINE} characters")
        verb = VERBS.get(next(iter(words_of(line)), ""))
        if verb and (verb.do in _FOR_PEOPLE or (verb.do is saving.skip and not may_skip)):
            raise ValueError("this game has no use for that command")
        shell = self._shell = self._shell or self._new_shell(control)
        reply, session = shell.obey(line), shell.session
        self._last = shell.last
        self._asked = session.reply if isinstance(session.reply, Question) else None
        if shell.objection and not session.acted:
            raise ValueError(shell.objection)
        return reply

    def _new_shell(self, control: Controller) -> Shell:
        listeners = list(control.listeners)
        shell = Shell(session := Session(control, Terminal()))
        control.listeners[:] = listeners  # `hear` stands in for the session's own.
        session.narrator, shell.last = Narrator(control.world, self.labels), self._last
        session.narrator.tell()  # So that a reply tells only of what has changed.
        if self._asked:
            session.ask(self._asked)
        return shell
