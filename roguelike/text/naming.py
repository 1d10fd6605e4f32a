"""Finding what the player means by a few typed words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from roguelike.base.errors import InputError
from roguelike.base.grammar import listed

T = TypeVar("T")
Words: TypeAlias = Sequence[str]

ARTICLES = ("a", "an", "the", "my", "your")
MOST_SUGGESTED = 6


class CannotError(InputError):
    """A line that cannot be carried out. It takes no time."""


class Named(NamedTuple, Generic[T]):
    name: str
    thing: T
    number: int = 0  # Which of several with the same name, or 0 for the only one.
    also: str = ""  # Other words that it answers to.

    @property
    def label(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name


def words_of(text: str) -> list[str]:
    """'3N, 1e' is 3, n, 1, e. A bonus keeps its plus, so that it is never taken for a count."""
    return re.findall(r"\+?[0-9]+|[^\W0-9_]+|[<>.?]", text.casefold().replace("'", ""))


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def numbered(things: Iterable[Named[T]]) -> list[Named[T]]:
    """Twins are numbered in the order given."""
    things, seen = list(things), Counter[str]()
    totals, result = Counter(each.name for each in things), []
    for each in things:
        seen[each.name] += 1
        result.append(each._replace(number=seen[each.name] * (totals[each.name] > 1)))
    return result


def find(words: Words, among: Iterable[Named[T]]) -> Named[T] | None:
    """The best fit, and of twins the first. It asks rather than guess between different things."""
    wanted, number = list(words), 0
    if wanted[1:] and wanted[0] in ARTICLES:
        del wanted[0]
    if wanted[1:] and is_number(wanted[-1]):
        number = int(wanted.pop())
    fits = [(_fit(wanted, each), each) for each in among if number in (0, each.number or 1)]
    best = max((fit for fit, _ in fits), default=0)
    found = [each for fit, each in fits if fit == best > 0]
    names = list(dict.fromkeys(each.name for each in found))
    if names[1:]:
        raise CannotError(f"Which do you mean: {listed(names[:MOST_SUGGESTED], 'or')}?")
    return found[0] if found else None


def pick(words: Words, among: Iterable[Named[T]], absence: str) -> T:
    """`absence` begins the refusal, such as "You carry nothing"."""
    if found := find(words, among):
        return found.thing
    raise CannotError(f"{absence} called {' '.join(words)}.")


def _fit(wanted: Words, candidate: Named[T]) -> int:
    """The whole name beats whole words of it, which beat their beginnings."""
    name = words_of(candidate.name)
    if not wanted:
        return 0
    if wanted == name:
        return 3
    known = name + words_of(candidate.also)
    if all(word in known or any(word in (f"{k}s", f"{k}es") for k in known) for word in wanted):
        return 2
    return all(any(each.startswith(word) for each in known) for word in wanted)
