"""Playing a recorded game again, and checking that it goes as it went."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise

from msgspec import structs

from roguelike.content.catalogue import Content, K
from roguelike.loop.game import Game, replayed
from roguelike.loop.history import Checkpoint, SnapshotError, rules_of
from roguelike.model.codec import decode, encode
from roguelike.model.commands import Command
from roguelike.model.level import Level
from roguelike.model.world import World
from roguelike.storage.validation import check_world

STAND_INS = {"terrain": "floor", "monsters": "goblin", "items": "torch"}


class _Forgiving(Content):
    """Lets a snapshot be shown although it names something that the game no longer has."""

    def find(self, kind_type: type[K], name: object) -> K:
        table = self.tables[kind_type.table]
        if not isinstance(name, str) or name not in table:
            name = STAND_INS.get(kind_type.table) or next(iter(table))
        return super().find(kind_type, name)


def opened(world: World, commands_before: int = 0) -> Game:
    """A game to look at, and not to record. Raises `SnapshotError` if the world is impossible."""
    try:
        check_world(world)
        return Game(world, commands_before, recorded=False)
    except Exception as error:
        raise SnapshotError(f"it holds an impossible game ({error})") from error


class Playback:
    """A position is a count of finished commands."""

    def __init__(self, checkpoints: list[Checkpoint], content: Content) -> None:
        self.checkpoints, self.content = checkpoints, content
        self.start, self.end = checkpoints[0].start, checkpoints[-1].end
        self.last_turn = _last_turn(checkpoints[-1])
        self.other_rules = any(checkpoint.rules != rules_of(content) for checkpoint in checkpoints)
        self._shown = _Forgiving(content.tables, "", content.mods) if self.other_rules else content
        self._faithful: dict[int, bool] = {}
        self._spare: dict[bytes, Level] = {}  # Those that the last chapter checked never visited.

    def first_gap(self) -> int | None:
        """The turn after which commands are missing, as when the disk was full for a while."""
        gaps = (_last_turn(a) for a, b in pairwise(self.checkpoints) if a.end < b.start)
        return next(gaps, None)

    def first_divergence(self, progress: Callable[[int], object] = int) -> int | None:
        """The first turn that goes differently now, if any does."""
        for index, checkpoint in enumerate(self.checkpoints):
            if (turn := self._divergence(index)) is not None:
                return turn
            progress(len(checkpoint.checks))
        return None

    def is_faithful(self, position: int) -> bool:
        """Whether the chapter at this position replays exactly. If not, it is never played."""
        index = self._index(position)
        if index not in self._faithful:
            self._faithful[index] = self._divergence(index) is None
        return self._faithful[index]

    def seek(self, position: int) -> Game:
        """The game at this position, or at the snapshot before it if it can't be reached."""
        position = min(max(position, self.start), self.end)
        index = self._index(position)
        checkpoint = self.checkpoints[index]
        passed: list[bytes] = []

        def keep(game: Game) -> None:
            if game.history.length == position:
                passed.append(encode(game.world))

        if index not in self._faithful:  # The check passes the position, so once is enough.
            self._faithful[index] = self._divergence(index, keep) is None
        if not self._faithful[index]:
            return opened(checkpoint.present(self._shown), checkpoint.start)
        if passed:
            return opened(decode(passed[0], World, self.content), position)
        game = opened(checkpoint.opening(self.content), checkpoint.start)
        for command in checkpoint.commands[: position - checkpoint.start]:
            game.play(command)
        return game

    def command_at(self, position: int) -> Command | None:
        checkpoint = self.checkpoints[self._index(position)]
        playable = position < checkpoint.end and self.is_faithful(position)
        return checkpoint.commands[position - checkpoint.start] if playable else None

    def next_snapshot(self, position: int) -> int | None:
        following = self.checkpoints[self._index(position) + 1 :]
        return following[0].start if following else None

    def position_of(self, turn: int) -> int:
        index = max(
            bisect_right(self.checkpoints, turn, key=lambda checkpoint: checkpoint.turn) - 1, 0
        )
        checkpoint = self.checkpoints[index]
        if turn <= checkpoint.turn:
            return checkpoint.start
        return min(checkpoint.start + bisect_left(checkpoint.turns, turn) + 1, checkpoint.end)

    def _index(self, position: int) -> int:
        return max(bisect_right(self.checkpoints, position, key=lambda c: c.start) - 1, 0)

    def _divergence(self, index: int, visit: Callable[[Game], object] = bool) -> int | None:
        checkpoint = self.checkpoints[index]
        spare, self._spare = self._spare, {}
        try:
            game = opened(checkpoint.opening(self.content, spare), checkpoint.start)
        except SnapshotError:
            if self.other_rules:
                return checkpoint.turn
            raise
        left = [(level, level.left_at) for level in game.world.left_levels.values()]
        played = zip(checkpoint.commands, checkpoint.checks, checkpoint.turns, strict=False)
        for command, check, turn in played:
            try:
                game.play(command)
            except Exception:  # It did not crash when it was recorded.
                return turn
            if (game.history.last_check, game.world.hero.actions) != (check, turn):
                return turn
            visit(game)
        self._spare = {
            checkpoint.levels[level.depth]: level
            for level, left_at in left
            if level.left_at == left_at and level is not game.world.level
        }
        # The checksums are only summaries. The next snapshot shows up any difference at all.
        for following in self.checkpoints[index + 1 : index + 2]:
            if following.start == checkpoint.end and not following.opens_with(
                game.world, self._shown
            ):
                return following.turn
        return None


def _last_turn(checkpoint: Checkpoint) -> int:
    return checkpoint.turns[-1] if checkpoint.turns else checkpoint.turn


def before(checkpoints: list[Checkpoint], position: int) -> list[Checkpoint]:
    """What came before the position, and nothing of what followed."""
    kept = [checkpoint for checkpoint in checkpoints if checkpoint.start < position]
    if kept and kept[-1].end > position:
        last, count = kept[-1], position - kept[-1].start
        kept[-1] = structs.replace(
            last,
            commands=last.commands[:count],
            checks=last.checks[:count],
            turns=last.turns[:count],
        )
    return kept


def leading_to(checkpoints: list[Checkpoint], position: int) -> list[Checkpoint]:
    """The chapters that run up to the position with no command missing."""
    unbroken: list[Checkpoint] = []
    for checkpoint in reversed(before(checkpoints, position)):
        if checkpoint.end != position:
            break
        unbroken.append(checkpoint)
        position = checkpoint.start
    return unbroken[::-1]


def game_at(checkpoints: list[Checkpoint], position: int, content: Content) -> Game | None:
    """None if the chapters do not reach it, or now go differently, as after a change of rules."""
    for checkpoint in reversed(checkpoints):
        if checkpoint.start <= position <= checkpoint.end:
            try:
                game = replayed(checkpoint, position, content)
            except SnapshotError:
                return None
            checks = [check for each in game.history.checkpoints for check in each.checks]
            return game if checks == checkpoint.checks[: position - checkpoint.start] else None
    return None
