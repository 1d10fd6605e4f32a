"""A running game: the world, the scheduler suspended in it, and its history."""

from msgspec import Struct

from roguelike.base.rng import Natural
from roguelike.content.catalogue import Content
from roguelike.describe.log import write_log
from roguelike.loop.history import Checkpoint, History, UnrecordedHistory
from roguelike.loop.scheduler import NEEDS_INPUT, turns
from roguelike.loop.snapshots import LeftLevels
from roguelike.model.commands import Command
from roguelike.model.events import Event, HearthLit, TownWoke
from roguelike.model.world import World
from roguelike.rules.feats import count_feats


class Bookmark(Struct):
    """A place in a game, in a form that can be saved, which a generator cannot."""

    world: World  # As it was at the hero's last prompt.
    commands_before: Natural
    command: Command | None = None  # What the hero then did, if it is still playing out.
    events_seen: Natural = 0


class Game:
    """Runs commands through the scheduler, a pause at a time or all at once."""

    def __init__(
        self,
        world: World,
        commands_before: int = 0,
        left: LeftLevels | None = None,
        recorded: bool = True,
    ) -> None:
        self.world = world
        self.events: list[Event] = []  # All that has happened since the last command began.
        self._turns = turns(world)
        self._pauses_passed = 0
        self._running = False  # Stays set if Ctrl-C or a crash cuts a command short.
        # What the scheduler last yielded, or None once the game is over.
        # A hero may start helpless, and the history can begin only at a prompt.
        self.paused_at: Event | None = next((e for e in self._turns if e is NEEDS_INPUT), None)
        self._pass_on_events()
        self.history = (History if recorded else UnrecordedHistory)(world, commands_before, left)

    @property
    def busy(self) -> bool:
        """Whether a command is still playing out."""
        return self._running or (self.paused_at is not NEEDS_INPUT and self.paused_at is not None)

    def submit(self, command: Command) -> None:
        """Start the hero's next command, and run to its first pause."""
        self.finish()
        if self.paused_at is not None:
            self.history.begin(self.world, command)
            self.events, self._pauses_passed = [], 0
            self._resume(command)

    def advance(self) -> None:
        """Run on to the next pause."""
        if self.busy:
            self._pauses_passed += 1
            self._resume(None)

    def finish(self) -> None:
        """Run on until the hero is to act, or the game is over."""
        while self.busy:
            self.advance()

    def play(self, command: Command) -> None:
        """Carry out a command to its end."""
        self.submit(command)
        self.finish()

    def _resume(self, command: Command | None) -> None:
        self._running = True
        try:
            self.paused_at = self._turns.send(command)
        except StopIteration:
            self.paused_at = None
        self._running = False
        self._pass_on_events()
        if not self.busy:
            self.history.finish(self.world)

    def _pass_on_events(self) -> None:
        if self.world.counts_feats and (self.world.events or self.paused_at is None):
            count_feats(self.world, self.events, ended=self.paused_at is None)
        if raised := self.world.events:
            write_log(self.world, raised)
            self.events += raised
            raised.clear()
        if self.paused_at is not None and self.paused_at is not NEEDS_INPUT:
            self.events.append(self.paused_at)
            if isinstance(self.paused_at, HearthLit | TownWoke):  # No other pause has a sentence.
                write_log(self.world, [self.paused_at])

    def bookmark(self) -> Bookmark:
        """Where the game is now, in a form that can be saved."""
        done = self.history.length
        if not self.busy:
            return Bookmark(self.world, done)
        # The world has moved on since the prompt. Working it out again now, from the checkpoint's
        # snapshot, is cheaper than copying it before every command in case of a save.
        checkpoint = self.history.checkpoints[-1]
        at_prompt = replayed(checkpoint, done, self.world.content, self.history.left).world
        return Bookmark(at_prompt, done, checkpoint.commands[-1], self._pauses_passed)

    @classmethod
    def resume(cls, bookmark: Bookmark, left: LeftLevels | None = None) -> "Game":
        """The game at a bookmark, even one in the middle of a command."""
        game = cls(bookmark.world, bookmark.commands_before, left)
        if bookmark.command:
            game.submit(bookmark.command)
            while game.busy and game._pauses_passed < bookmark.events_seen:
                game.advance()
        return game


def replayed(
    checkpoint: Checkpoint, until: int, content: Content, left: LeftLevels | None = None
) -> Game:
    """The game as it stood once `until` commands, counted from its start, had finished."""
    game = Game(checkpoint.opening(content, left), checkpoint.start, left)
    for command in checkpoint.commands[: until - checkpoint.start]:
        game.play(command)
    return game
