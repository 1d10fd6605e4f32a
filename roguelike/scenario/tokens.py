"""Reading one line of a script, word by word."""

import re
from collections.abc import Collection
from typing import TypeVar

from roguelike.base.errors import unknown
from roguelike.content.kind import Kind
from roguelike.maps.document import MAX_NUMBER, parse_number
from roguelike.maps.reading import MapFile

K = TypeVar("K", bound=Kind)
T = TypeVar("T", bound=str)

WORD = re.compile(r"\s*(\S+)")
POINT = re.compile(r"\s*(-?\d+)\s*,\s*(-?\d+)(?!\S)")
QUOTED = re.compile(r'\s*["“]((?:[^"”\\]|\\.)*)["”]')


class Tokens:
    """Each method takes something from the front, or raises `ValueError` saying what it wanted."""

    def __init__(self, text: str, map_file: MapFile) -> None:
        self.map_file = map_file
        self._text, self._at = text, 0

    def peek(self) -> str:
        """The next word in lower case, which is left in place."""
        match = WORD.match(self._text, self._at)
        return match[1].lower() if match else ""

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        """Take whatever matches the pattern."""
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
            return match
        instead = f", not {self.peek()[:40]!r}" if self.peek() else " at the end of the line"
        raise ValueError(f"expected {what}{instead}")

    def word(self, what: str) -> str:
        """Take any word."""
        return self.need(WORD, what)[1]

    def skip(self, keyword: str) -> bool:
        """Take the keyword if it comes next. Returns whether it did."""
        return self.peek() == keyword and bool(self.word(keyword))

    def keyword(self, what: str, valid: Collection[T]) -> T:
        """Take one of the valid words, in any case."""
        word = self.word(f"a {what}").lower()
        for option in valid:
            if option == word:
                return option
        raise ValueError(unknown(what, word, valid))

    def number(self, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
        """Take a whole number within bounds."""
        return parse_number(self.word(what), what, low, high)

    def point(self) -> tuple[int, int]:
        """Take `X,Y`."""
        match = self.need(POINT, "a place such as 2,1")
        return parse_number(match[1], "X", -1), parse_number(match[2], "Y", -1)

    def at_point(self) -> bool:
        """Whether `X,Y` comes next."""
        return bool(POINT.match(self._text, self._at))

    def text(self) -> str:
        """Take text in quotes."""
        return re.sub(r"\\(.)", r"\1", self.need(QUOTED, 'text in "quotes"')[1])

    def kind(self, kind_type: type[K]) -> K:
        """Take the id of a definition of this type."""
        return self.map_file.content.find(kind_type, self.word("an id").lower())

    def rest(self) -> str:
        """Take all that is left."""
        text, self._at = self._text[self._at :], len(self._text)
        return text

    def end(self) -> None:
        """Refuse anything that is left."""
        if self.peek():
            raise ValueError(f"unexpected {self.rest().strip()[:40]!r} at the end of the step")
