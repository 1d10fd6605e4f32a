"""A game for a program to play. It is a thin layer on the controller, and writes no files."""

from copy import copy
from operator import index
from pathlib import Path
from typing import Literal, NoReturn, Unpack

from roguelike.api.actions import Action, Skip, Try, intent_of
from roguelike.api.errors import IllegalActionError
from roguelike.api.legal import legal_actions, legal_commands
from roguelike.api.observation import Observation
from roguelike.api.perceived import perceived
from roguelike.api.reshuffling import reshuffle as reshuffle_world
from roguelike.api.tasks import File, Task, TaskOptions
from roguelike.api.text_commands import TextCommands
from roguelike.base.errors import InputError
from roguelike.base.rng import MAX_SEED
from roguelike.control.controller import Controller
from roguelike.control.intents import Question, Stop
from roguelike.control.knowledge import Knowledge
from roguelike.describe.events import text_of
from roguelike.loop.game import Game as RunningGame
from roguelike.loop.history import UnrecordedHistory, checksum
from roguelike.loop.new_game import random_seed
from roguelike.model.copying import copied
from roguelike.model.events import Event, Refused
from roguelike.model.world import Message
from roguelike.rules.talking import answers, question_text
from roguelike.storage.recordings import write_recording
from roguelike.storage.runs import Run
from roguelike.text.offers import question_prompt

Outcome = Literal["", "won", "died"]


class Game:
    """One game, from a seed and the options of a `Task`. Raises `InputError` for a bad option."""

    def __init__(
        self,
        seed: int | None = None,
        task: Task | None = None,
        *,
        record: bool = False,
        **options: Unpack[TaskOptions],
    ) -> None:
        if task is not None and (options or not isinstance(task, Task)):
            raise InputError("give a Task, or else its options by name, as in hero_class='warden'")
        task = task or Task(**options)
        world = task.world(random_seed() if seed is None else _checked_seed(seed))
        self._take_over(_controller(RunningGame(world, recorded=record)), task.one_level)

    @classmethod
    def around(cls, running: RunningGame | Controller, one_level: bool = False) -> "Game":
        """For the project's own tools: a game that is under way, which they may play as well."""
        game = object.__new__(cls)
        control = running if isinstance(running, Controller) else _controller(running)
        game._take_over(control, one_level)
        return game

    def _take_over(self, control: Controller, one_level: bool) -> None:
        world = control.world
        self.seed = world.seed
        self.reply = ""  # To the last action: text mode's, or why an activity stopped.
        self._control, self._text, self._knowledge = control, TextCommands(), Knowledge(world.seed)
        self._start = (world.level.id, world.level.depth) if one_level else None
        self._solved = False
        self._events: list[Event] = []
        self._commands = range(0)  # Those that the last action came to, by their numbers.

    @property
    def turn(self) -> int:
        """How many of the hero's actions have taken time."""
        return self._control.world.hero.actions

    @property
    def depth(self) -> int:
        """Of the level that the hero is on."""
        return self._control.world.level.depth

    @property
    def level(self) -> str:
        """The id of that level."""
        return self._control.world.level.id

    @property
    def over(self) -> bool:
        """Whether it has been won or lost."""
        return self._control.world.ending is not None or self._solved

    @property
    def outcome(self) -> Outcome:
        """How it has ended, or nothing while it goes on."""
        if ending := self._control.world.ending:
            return "won" if ending.won else "died"
        return "won" if self._solved else ""

    @property
    def cause(self) -> str:
        """What killed the hero, or what won the game."""
        ending = self._control.world.ending
        return ending.cause if ending else ""

    def checksum(self) -> int:
        """A number that nearly any difference between two games disturbs, seen or unseen."""
        return checksum(self._control.world)

    def observe(self) -> Observation:
        """What the hero knows now."""
        world = self._control.world
        if self._commands.stop != world.commands + 1:  # It has just begun, or a tool has played.
            self._events = perceived(world, self._control.game.events)
            self._commands = range(world.commands, world.commands + 1)
        messages: list[Message] = []
        for message in reversed(world.log):
            if message.command not in self._commands:
                break
            messages.append(message)
        question = question_text(world) if world.questions else ""
        offered = tuple(each.trigger.text for each in answers(world)) if world.questions else ()
        known, labels = self._knowledge.of(world), self._text.labels
        return Observation(known, self._events.copy(), messages[::-1], question, offered, labels)

    def actions(self) -> list[Action]:
        """What is legal now, as far as the hero knows. It is empty only once the game is over."""
        return [] if self.over else legal_actions(self._control.world, not self._start)

    def act(self, action: Action) -> list[Event]:
        """Take an action to its end, and return the events that the hero perceived.

        Raises `IllegalActionError`, having let no time pass.
        """
        control, world = self._control, self._control.world
        if self.over:
            self._refuse(action, "the game is over")
        tried = action.action if isinstance(action, Try) else action
        first, turn = world.commands + 1, world.hero.actions
        self._events, self.reply = [], ""
        control.listeners.append(self._hear)
        try:
            objection = self._type(tried) if isinstance(tried, str) else self._play(tried)
        except IllegalActionError:
            raise
        except Exception as error:
            error.add_note(f"In the game of seed {self.seed}, on turn {turn}: {action!r:.200}")
            raise
        finally:
            control.listeners.pop()
        self._commands = range(first, world.commands + 1)
        if self._start and world.level.id != self._start[0]:
            self._solved = world.level.depth >= self._start[1] + (not world.adventure)
        may_object = world.hero.actions == turn and tried is action
        if may_object and (objection := objection or self._foreseeable_refusal()):
            self._refuse(action, objection)
        return self._events.copy()

    def _hear(self, events: list[Event]) -> None:
        self._events += perceived(self._control.world, events)
        self._text.hear(events)

    def _type(self, line: str) -> str:
        """Returns what is wrong with the line, if anything."""
        try:
            self.reply = self._text.obey(self._control, line, may_skip=not self._start)
        except ValueError as error:
            self.reply = str(error)
            return self.reply
        return ""

    def _play(self, action: Action) -> str:
        """Returns why nothing came of it, if no command did."""
        control, world = self._control, self._control.world
        try:
            intent = intent_of(world, action)
        except ValueError as error:
            self._refuse(action, str(error))
        if self._start and isinstance(intent, Skip):
            self._refuse(action, "the task is to get through this level")
        self._text.close_shell()
        commands, reply = world.commands, control.act(intent).reply
        if isinstance(reply, Question):  # A program means what it says.
            reply = control.act(reply.command).reply
        self.reply = reply.reason if isinstance(reply, Stop) else ""
        if world.commands != commands:
            return ""
        if control.has_question:
            return f"answer first: {question_prompt(world)}"
        return "" if action in self.actions() else self.reply

    def _foreseeable_refusal(self) -> str:
        """Why the rules refused the last command, unless the hero could not have known."""
        if not (refusals := [event for event in self._events if isinstance(event, Refused)]):
            return ""
        command = self._control.game.history.checkpoints[-1].commands[-1]
        return "" if command in legal_commands(self._control.world) else text_of(refusals[-1])

    def _refuse(self, action: object, why: str) -> NoReturn:
        raise IllegalActionError(f"{action!r:.200}: {why}", self.seed, self.turn) from None

    def clone(self, reshuffle: bool | int = False) -> "Game":
        """An independent game with the same future, but no recording.

        With `reshuffle`, chance is drawn afresh: from that seed, if it is a number.
        """
        control, twin = self._control, object.__new__(type(self))
        vars(twin).update(vars(self))
        world = copied(control.world)
        if reshuffle is not False:
            reshuffle_world(world, random_seed() if reshuffle is True else _checked_seed(reshuffle))
        running = RunningGame(world, control.game.history.length, recorded=False)
        running.events = control.game.events.copy()
        twin._control = _controller(running)
        twin._control.state = copied(control.state)
        twin._text, twin._knowledge = self._text.copy(), copy(self._knowledge)
        return twin

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    def save_recording(self, path: File, force: bool = False) -> None:
        """Write the game so far, for `roguelike replay`. Only `force` replaces another file."""
        history = self._control.game.history
        if isinstance(history, UnrecordedHistory):
            raise InputError("this game keeps no recording: it is a clone, or lacks record=True")
        write_recording(Path(path), history, force)


def _controller(running: RunningGame) -> Controller:
    return Controller(Run(running, name="", mode="custom", kept=False))


def _checked_seed(seed: int) -> int:
    if hasattr(seed, "__index__") and 0 <= index(seed) <= MAX_SEED:
        return index(seed)
    raise InputError(f"a seed is a whole number from 0 to {MAX_SEED}, and {seed!r:.60} is not")
