"""Playing a game's checkpoints again: to check a recording, to seek in it, or to rewind."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container
from contextlib import suppress
from itertools import pairwise

from roguelike.content.catalogue import Content, K
from roguelike.loop.game import Game
from roguelike.loop.history import Checkpoint, Played, rules_of
from roguelike.loop.snapshots import LeftLevels, SnapshotError
from roguelike.model.commands import Command
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.storage.changed_content import disguisable, fit_to_content
from roguelike.storage.validation import check_world

STAND_INS = {"terrain": "floor", "monsters": "goblin", "items": "torch"}


class _ContentWithStandIns(Content):
    """Lets a snapshot be shown although it names something that the game no longer has."""

    def __init__(self, content: Content) -> None:
        vars(self).update(vars(content))

    def find(self, kind_type: type[K], name: object) -> K:
        table = self.tables[kind_type.table]
        if not isinstance(name, str) or name not in table:
            name = STAND_INS.get(kind_type.table) or next(iter(table))
        return super().find(kind_type, name)


def game_to_view(world: World, commands_before: int = 0, checked: Container[Level] = ()) -> Game:
    """A game to look at, and not to record. Raises `SnapshotError` if the world is impossible."""
    try:
        check_world(world, checked)
        return Game(world, commands_before, recorded=False)
    except Exception as error:
        raise SnapshotError(f"it holds an impossible game ({error})") from error


class Playback:
    """Seeks in a recording, and checks it. A position is a count of finished commands."""

    def __init__(self, checkpoints: list[Checkpoint], content: Content) -> None:
        self.checkpoints, self.content = checkpoints, content
        self.start, self.end = checkpoints[0].start, checkpoints[-1].end
        self.last_turn = _last_turn(checkpoints[-1])
        self.other_rules = any(checkpoint.rules != rules_of(content) for checkpoint in checkpoints)
        self._shown = _ContentWithStandIns(content) if self.other_rules else content
        self._exact: dict[int, bool] = {}
        self._left = LeftLevels()
        self._checked: set[Level] = set()

    def first_gap(self) -> int | None:
        """The turn after which commands are missing, as when the disk was full for a while."""
        gaps = (_last_turn(a) for a, b in pairwise(self.checkpoints) if a.end < b.start)
        return next(gaps, None)

    def first_divergence(self, progress: Callable[[int], object] = int) -> int | None:
        """The first turn that goes differently now, if any does."""
        game = None
        for index, checkpoint in enumerate(self.checkpoints):
            if not (game and self._runs_into(game, checkpoint)):
                game = self._opened(checkpoint)
            if (turn := self._divergence(index, game)) is not None:
                return turn
            progress(len(checkpoint.checks))
        return None

    def replays_exactly(self, position: int) -> bool:
        """Whether the checkpoint at this position replays exactly. If not, it is never played."""
        index = self._index(position)
        if index not in self._exact:
            game = self._opened(self.checkpoints[index])
            self._exact[index] = self._divergence(index, game) is None
        return self._exact[index]

    def differs(self, position: int) -> bool:
        """Whether the checkpoint at this position has been found not to replay."""
        return not self._exact.get(self._index(position), True)

    def seek(self, position: int) -> Game:
        """The game at this position, or at the snapshot before it if it can't be reached.

        Under the rules that made it, the checksums on the way there are check enough.
        """
        position = min(max(position, self.start), self.end)
        index = self._index(position)
        checkpoint = self.checkpoints[index]
        if self.replays_exactly(position) if self.other_rules else not self.differs(position):
            game = self._opened(checkpoint)
            if game and _play(game, checkpoint.first(position - checkpoint.start)) is None:
                return game
            self._exact[index] = False
        return game_to_view(checkpoint.present(self._shown), checkpoint.start)

    def command_at(self, position: int) -> Command | None:
        """The command that was played here, unless this part no longer replays."""
        checkpoint = self.checkpoints[self._index(position)]
        playable = position < checkpoint.end and self.replays_exactly(position)
        return checkpoint.commands[position - checkpoint.start] if playable else None

    def next_snapshot(self, position: int) -> int | None:
        """The position of the first snapshot after this one."""
        following = self.checkpoints[self._index(position) + 1 :]
        return following[0].start if following else None

    def position_of(self, turn: int) -> int:
        """The position at which the hero had taken so many turns."""
        index = max(
            bisect_right(self.checkpoints, turn, key=lambda checkpoint: checkpoint.turn) - 1, 0
        )
        checkpoint = self.checkpoints[index]
        if turn <= checkpoint.turn:
            return checkpoint.start
        return min(checkpoint.start + bisect_left(checkpoint.turns, turn) + 1, checkpoint.end)

    def _index(self, position: int) -> int:
        return max(bisect_right(self.checkpoints, position, key=lambda c: c.start) - 1, 0)

    def _opened(self, checkpoint: Checkpoint) -> Game | None:
        """None if it was made under other rules, and today's cannot open it."""
        try:
            world = checkpoint.opening(self.content, self._left)
            game = game_to_view(world, checkpoint.start, self._checked)
        except SnapshotError:
            if self.other_rules:
                return None
            raise
        self._checked = set(world.left_levels.values())
        return game

    def _runs_into(self, game: Game, checkpoint: Checkpoint) -> bool:
        """Whether a game that has matched its world also has its other levels, and so may go on."""
        ours, theirs = self._left.snapshots_of(game.world), checkpoint.levels
        return (
            game.history.length == checkpoint.start
            and list(ours) == list(theirs)
            and all(each.same_as(theirs[name]) for name, each in ours.items())
        )

    def _divergence(self, index: int, game: Game | None) -> int | None:
        checkpoint = self.checkpoints[index]
        if game is None:
            return checkpoint.turn
        if (turn := _play(game, checkpoint)) is not None:
            return turn
        # The checksums are only summaries. The next snapshot shows up any difference at all.
        for following in self.checkpoints[index + 1 : index + 2]:
            if following.start == checkpoint.end and not following.opens_with(
                game.world, self._shown
            ):
                return following.turn
        return None


def _play(game: Game, checkpoint: Checkpoint) -> int | None:
    """Play its commands, up to the first that goes differently. Returns that one's turn."""
    played = zip(checkpoint.commands, checkpoint.checks, checkpoint.turns, strict=False)
    for command, check, turn in played:
        if not goes_as_it_went(game, command, check) or game.world.hero.actions != turn:
            return turn
    return None


def _last_turn(checkpoint: Checkpoint) -> int:
    return checkpoint.turns[-1] if checkpoint.turns else checkpoint.turn


def before(checkpoints: list[Checkpoint], position: int) -> list[Checkpoint]:
    """What came before the position, and nothing of what followed."""
    kept = [checkpoint for checkpoint in checkpoints if checkpoint.start < position]
    if kept and kept[-1].end > position:
        kept[-1] = kept[-1].first(position - kept[-1].start)
    return kept


def caught_up(checkpoints: list[Checkpoint], lead_in: Played) -> list[Checkpoint]:
    """A recording's checkpoints up to the end of `lead_in`, with any of it that a kill left out."""
    kept = before(checkpoints, lead_in.end)
    if kept and lead_in.start <= kept[-1].end:
        kept[-1] = last = kept[-1].first(max(lead_in.start - kept[-1].start, 0))
        last.extend(lead_in.since(last.end))
    return kept


def leading_to(checkpoints: list[Checkpoint], position: int) -> list[Checkpoint]:
    """The checkpoints that run up to the position with no command missing."""
    unbroken: list[Checkpoint] = []
    for checkpoint in reversed(before(checkpoints, position)):
        if checkpoint.end != position:
            break
        unbroken.append(checkpoint)
        position = checkpoint.start
    return unbroken[::-1]


def game_at(checkpoints: list[Checkpoint], position: int, now: Game) -> Game | None:
    """The game at a position, or at the last before it that today's rules and content can reach.

    At worst that is a snapshot. `now` is the same game as it stands.
    """
    for checkpoint in reversed(checkpoints):
        if checkpoint.start <= position:
            with suppress(ValueError):  # It is damaged, or holds something that has gone.
                return _replay(checkpoint.first(position - checkpoint.start), now)
    return None


def _replay(checkpoint: Checkpoint, now: Game) -> Game:
    content = now.world.content
    left = now.history.left if checkpoint.rules == rules_of(content) else None
    world = checkpoint.opening(content, left)
    if left is None:
        for kind, look in (now.world.unknown | now.world.discovered).items():  # Some may be new.
            if kind not in world.discovered:
                world.unknown.setdefault(kind, look)
        fit_to_content(world, disguisable(content))
        check_world(world)
    game = Game(world, checkpoint.start, left)
    for count, (command, check) in enumerate(
        zip(checkpoint.commands, checkpoint.checks, strict=False)
    ):
        if not goes_as_it_went(game, command, check):
            return _replay(checkpoint.first(count), now)
    return game


def goes_as_it_went(game: Game, command: Command, check: int) -> bool:
    """Play a stored command, and say whether its checksum held. If not, the game is spoilt."""
    played = game.history.length
    try:
        game.play(command)
    except Exception:  # It did not crash when it was first played, so the rules have changed.
        return False
    return (game.history.length, game.history.last_check) == (played + 1, check)
