"""Playing a recorded game again, and checking that it goes as it went."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise

from roguelike.content.catalogue import Content, K
from roguelike.loop.game import Game
from roguelike.loop.history import Chapter, SnapshotError, rules_of
from roguelike.model.codec import decode, encode
from roguelike.model.commands import Command
from roguelike.model.level import Level
from roguelike.model.soundness import check_world
from roguelike.model.world import World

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

    def __init__(self, chapters: list[Chapter], content: Content) -> None:
        self.chapters, self.content = chapters, content
        self.start, self.end = chapters[0].start, chapters[-1].end
        self.last_turn = _last_turn(chapters[-1])
        self.other_rules = any(chapter.rules != rules_of(content) for chapter in chapters)
        self._shown = _Forgiving(content.tables, "", content.mods) if self.other_rules else content
        self._faithful: dict[int, bool] = {}
        self._spare: dict[bytes, Level] = {}  # Those that the last chapter checked never visited.

    def first_gap(self) -> int | None:
        """The turn after which commands are missing, as when the disk was full for a while."""
        gaps = (_last_turn(a) for a, b in pairwise(self.chapters) if a.end < b.start)
        return next(gaps, None)

    def first_divergence(self, progress: Callable[[int], object] = int) -> int | None:
        """The first turn that goes differently now, if any does."""
        for index, chapter in enumerate(self.chapters):
            if (turn := self._divergence(index)) is not None:
                return turn
            progress(len(chapter.checks))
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
        chapter = self.chapters[index]
        passed: list[bytes] = []

        def keep(game: Game) -> None:
            if game.history.length == position:
                passed.append(encode(game.world))

        if index not in self._faithful:  # The check passes the position, so once is enough.
            self._faithful[index] = self._divergence(index, keep) is None
        if not self._faithful[index]:
            return opened(chapter.present(self._shown), chapter.start)
        if passed:
            return opened(decode(passed[0], World, self.content), position)
        game = opened(chapter.opening(self.content), chapter.start)
        for command in chapter.commands[: position - chapter.start]:
            game.play(command)
        return game

    def command_at(self, position: int) -> Command | None:
        chapter = self.chapters[self._index(position)]
        playable = position < chapter.end and self.is_faithful(position)
        return chapter.commands[position - chapter.start] if playable else None

    def next_snapshot(self, position: int) -> int | None:
        following = self.chapters[self._index(position) + 1 :]
        return following[0].start if following else None

    def position_of(self, turn: int) -> int:
        index = max(bisect_right(self.chapters, turn, key=lambda chapter: chapter.turn) - 1, 0)
        chapter = self.chapters[index]
        if turn <= chapter.turn:
            return chapter.start
        return min(chapter.start + bisect_left(chapter.turns, turn) + 1, chapter.end)

    def _index(self, position: int) -> int:
        return max(bisect_right(self.chapters, position, key=lambda c: c.start) - 1, 0)

    def _divergence(self, index: int, visit: Callable[[Game], object] = bool) -> int | None:
        chapter = self.chapters[index]
        spare, self._spare = self._spare, {}
        try:
            game = opened(chapter.opening(self.content, spare), chapter.start)
        except SnapshotError:
            if self.other_rules:
                return chapter.turn
            raise
        left = [(level, level.left_at) for level in game.world.left_levels.values()]
        played = zip(chapter.commands, chapter.checks, chapter.turns, strict=False)
        for command, check, turn in played:
            try:
                game.play(command)
            except Exception:  # It did not crash when it was recorded.
                return turn
            if (game.history.last_check, game.world.hero.actions) != (check, turn):
                return turn
            visit(game)
        self._spare = {
            chapter.levels[level.depth]: level
            for level, left_at in left
            if level.left_at == left_at and level is not game.world.level
        }
        # The checksums are only summaries. The next snapshot shows up any difference at all.
        for following in self.chapters[index + 1 : index + 2]:
            if following.start == chapter.end and not following.opens_with(game.world, self._shown):
                return following.turn
        return None


def _last_turn(chapter: Chapter) -> int:
    return chapter.turns[-1] if chapter.turns else chapter.turn
