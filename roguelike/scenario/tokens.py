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

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._at)
        self._at = match.end() if match else self._at
        return match

    def peek(self) -> str:
        match = WORD.match(self._text, self._at)
        return match[1].lower() if match else ""

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        instead = f", not {self.peek()[:40]!r}" if self.peek() else " at the end of the line"
        raise ValueError(f"expected {what}{instead}")

    def word(self, what: str) -> str:
        return self.need(WORD, what)[1]

    def skip(self, keyword: str) -> bool:
        return self.peek() == keyword and bool(self.take(WORD))

    def keyword(self, what: str, valid: Collection[T]) -> T:
        word = self.word(f"a {what}").lower()
        for option in valid:
            if option == word:
                return option
        raise ValueError(unknown(what, word, valid))

    def number(self, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
        return parse_number(self.word(what), what, low, high)

    def point(self) -> tuple[int, int]:
        match = self.need(POINT, "a place such as 2,1")
        return parse_number(match[1], "X", -1), parse_number(match[2], "Y", -1)

    def at_point(self) -> bool:
        return bool(POINT.match(self._text, self._at))

    def text(self) -> str:
        return re.sub(r"\\(.)", r"\1", self.need(QUOTED, 'text in "quotes"')[1])

    def kind(self, kind_type: type[K]) -> K:
        return self.map_file.content.find(kind_type, self.word("an id").lower())

    def rest(self) -> str:
        text, self._at = self._text[self._at :], len(self._text)
        return text

    def end(self) -> None:
        if self.peek():
            raise ValueError(f"unexpected {self.rest().strip()[:40]!r} at the end of the step")
