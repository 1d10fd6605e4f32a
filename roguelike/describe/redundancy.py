"""Telling when a generated phrase would only repeat an entry's own `about`.

The test is strict about numbers, so a phrase comes back if its number is changed and the `about`
is not.
"""

import re
from functools import cache

COUNTS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
)  # fmt: skip
FIGURES = {word: str(number) for number, word in enumerate(COUNTS, 1)} | {
    "twenty": "20", "half": "50", "third": "33", "quarter": "25", "fifth": "20", "tenth": "10",
    "eighth": "12", "twentieth": "5",
}  # fmt: skip
IDIOMS = {
    "half a turn": "0.5 turns",
    "two fifths": "40", "three tenths": "30", "blow in two": "50", "blow in three": "33",
    "blow in four": "25", "one in four": "25",
    "blow in five": "20", "one in three": "33",
    "twice as often": "200", "twice the": "100",
    "a turn": "1 turn", "alight": "fire", "gives": "give",
    "a cell": "1 cell", "halves": "50",
}  # fmt: skip
# The words that generated phrases are built on, which tell nothing by themselves.
FRAME = """
    a an and are at bearer by deals does for has hit if in is it its leaves lets makes of off on or
    target that the those time to turn turns used victim when with you
"""
STEM = 4


@cache
def is_said(phrase: str, about: str) -> bool:
    """Each number must be in `about`, and then vouches for one word that is put differently."""
    new, old = _ideas(phrase), _ideas(about)
    numbers = {idea for idea in new if idea[0].isdigit()}
    return bool(new) and numbers <= old and len(new - old) <= len(numbers)


def unsaid(about: str, *phrases: str) -> list[str]:
    return [phrase for phrase in phrases if not is_said(phrase, about)]


def overlap(phrase: str, about: str) -> int:
    """How many ideas they share."""
    return len(_ideas(phrase) & _ideas(about))


def new_figures(about: str, *phrases: str) -> list[str]:
    """The phrases, each once, less those whose every number is in `about`."""
    return [phrase for phrase in dict.fromkeys(phrases) if not gives_figures(about, phrase)]


def gives_figures(about: str, phrase: str) -> bool:
    numbers = {idea for idea in _ideas(phrase) if idea[0].isdigit()}
    return bool(numbers) and numbers <= _ideas(about)


def _ideas(text: str) -> set[str]:
    text, frame = text.lower(), FRAME.split()
    for idiom, plain in IDIOMS.items():
        text = text.replace(idiom, plain)
    words = (FIGURES.get(word, word) for word in re.findall(r"\d+(?:[-.]\d+)?|[a-z]+", text))
    return {word if word[0].isdigit() else word[:STEM] for word in words if word not in frame}
