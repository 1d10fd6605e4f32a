"""Reading one line word by word, where text in quotes is one word and is never split."""

import re
from collections.abc import Collection
from typing import TypeVar

from roguelike.base.errors import unknown
from roguelike.base.text import printable
from roguelike.maps.document import MAX_NUMBER, parse_number

T = TypeVar("T", bound=str)

WORD = re.compile(r"\s*(\S+)")
POINT = re.compile(r"\s*(-?\d+)\s*,\s*(-?\d+)(?!\S)")
IN_QUOTES = re.compile(r'"((?:[^"\\]|\\.)*+)"|“((?:[^"”\\]|\\.)*+)["”]')
QUOTED = re.compile(rf"\s*(?:{IN_QUOTES.pattern}|\"((?:[^”\\]|\\.)*+)”)")
LABEL = re.compile(r"[^\W\d][\w-]{0,39}")
MOST_KEYWORDS = 40  # To list in an error. Unlike ids, they are in no list that a command prints.
MAX_TEXT = 500
MAX_LINE = 10_000


def masked(text: str) -> str:
    """The text with underscores for all that is in quotes, to find what is outside them."""
    if len(text) > MAX_LINE and ('"' in text or "“" in text):
        raise ValueError(f"the line is over the limit of {MAX_LINE:,} characters")
    return IN_QUOTES.sub(lambda found: "_" * len(found[0]), text)


def split_outside_quotes(text: str, separator: str, most: int = -1) -> list[str]:
    """As `str.split`, passing over any separator that is in quotes."""
    parts, at = [], 0
    for part in masked(text).split(separator, most):
        parts.append(text[at : at + len(part)])
        at += len(part) + len(separator)
    return parts


def quoted(text: str) -> str:
    """The text in quotes, as `Words.text` reads it."""
    return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'


def parse_label(word: str, what: str) -> str:
    """A name that the map's maker chose, such as a channel's, in lower case. Raises ValueError."""
    if not (LABEL.fullmatch(word) or (word.isdecimal() and len(word) < 10)):
        rule = "is one word of letters, digits, '_' and '-', at most 40 long"
        raise ValueError(f"{what} {rule}, not {word[:50]!r}")
    return word.lower()


class Words:
    """Each method takes something from the front, or raises `ValueError` saying what it wanted."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def peek(self) -> str:
        """The next word in lower case, which is left in place."""
        match = WORD.match(self._text, self._at)
        return match[1].lower() if match else ""

    def at(self, pattern: re.Pattern[str]) -> bool:
        """Whether something that matches the pattern comes next."""
        return bool(pattern.match(self._text, self._at))

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        """Take whatever matches the pattern."""
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
            return match
        typed = WORD.match(self._text, self._at)
        instead = f", not {typed[1][:40]!r}" if typed else " at the end of the line"
        raise ValueError(f"expected {what}{instead}")

    def word(self, what: str) -> str:
        """Take any word."""
        return self.need(WORD, what)[1]

    def skip(self, keyword: str) -> bool:
        """Take the keyword if it comes next. Returns whether it did."""
        return self.peek() == keyword and bool(self.word(keyword))

    def keyword(self, what: str, valid: Collection[T]) -> T:
        """Take one of the valid words, in any case."""
        word = self.word(f"{'an' if what[0] in 'aeiou' else 'a'} {what}").lower()
        for option in valid:
            if option == word:
                return option
        raise ValueError(unknown(what, word, valid, MOST_KEYWORDS))

    def number(self, what: str, low: int = 0, high: int = MAX_NUMBER) -> int:
        """Take a whole number within bounds."""
        return parse_number(self.word(what), what, low, high)

    def point(self) -> tuple[int, int]:
        """Take `X,Y`."""
        match = self.need(POINT, "a place such as 2,1")
        return parse_number(match[1], "X", -1), parse_number(match[2], "Y", -1)

    def at_point(self) -> bool:
        """Whether `X,Y` comes next."""
        return self.at(POINT)

    def text(self) -> str:
        """Take text in quotes."""
        bare = re.split("[:;]", self._text[self._at :])[0].strip(" \t'‘’\"“”")[:40] or "Like this."
        found = self.need(QUOTED, f'text in "quotes", such as "{bare}"')
        return re.sub(r"\\(.)", r"\1", found[found.lastindex or 1])

    def prose(self, longest: int = MAX_TEXT) -> str:
        """Take text in quotes that the player will be shown."""
        if len(text := printable(self.text()).strip()) > longest:
            raise ValueError(f"the text is over the limit of {longest} characters")
        return text

    def rest(self) -> str:
        """Take all that is left."""
        text, self._at = self._text[self._at :], len(self._text)
        return text

    def end(self, what: str = "step") -> None:
        """Refuse anything that is left."""
        if self.peek():
            raise ValueError(f"unexpected {self.rest().strip()[:40]!r} at the end of the {what}")
