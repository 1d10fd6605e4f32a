"""Playing a recorded game again, and checking that it goes as it went."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from msgspec import structs

from roguelike.content.catalogue import Content
from roguelike.loop.game import Game, replayed
from roguelike.loop.history import Chapter, rules_of
from roguelike.model.codec import encode
from roguelike.model.commands import Command


class Playback:
    """A position is a count of finished commands."""

    def __init__(self, chapters: list[Chapter], content: Content) -> None:
        self.chapters, self.content = chapters, content
        self.start, self.end = chapters[0].start, chapters[-1].end
        self.last_turn = (chapters[-1].turns or [chapters[-1].turn])[-1]
        self.other_rules = any(chapter.rules != rules_of(content) for chapter in chapters)
        self._faithful: dict[int, bool] = {}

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
        chapter = self.chapters[self._index(position)]
        return replayed(
            chapter, position if self.is_faithful(position) else chapter.start, self.content
        )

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

    def _divergence(self, index: int) -> int | None:
        chapter = self.chapters[index]
        game = Game(chapter.opening(self.content), chapter.start)
        for command, check, turn in zip(
            chapter.commands, chapter.checks, chapter.turns, strict=False
        ):
            game.play(command)
            if game.history.last_check != check:
                return turn
        # The checksums are only summaries. The next snapshot shows up any difference at all.
        for following in self.chapters[index + 1 : index + 2]:
            expected = encode(following.present(self.content))
            actual = encode(structs.replace(game.world, left_levels={}))
            if following.start == chapter.end and actual != expected:
                return following.turn
        return None
