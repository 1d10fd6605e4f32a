"""Finding what the player means by a few typed words: a name, a direction or an offset."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from roguelike.base.errors import InputError
from roguelike.base.geometry import COMPASS, DELTAS, Cell, Direction
from roguelike.base.grammar import listed
from roguelike.model.world import World

T = TypeVar("T")
U = TypeVar("U")
Words: TypeAlias = Sequence[str]

ARTICLES = ("a", "an", "the", "my", "your")
MOST_SUGGESTED = 6
DIRECTION_NAMED = {word: way for way, name in COMPASS.items() for word in (way, name)}
_WAY = "|".join(DIRECTION_NAMED)


class CommandError(InputError):
    """A line that cannot be carried out. It takes no time."""


class Named(NamedTuple, Generic[T]):
    """Something that the player can refer to by typing."""

    name: str
    thing: T
    number: int = 0  # Which of several with the same name, or 0 for the only one.
    also: str = ""  # Other words that it answers to.

    @property
    def label(self) -> str:
        """The name, and the number if it has one."""
        return f"{self.name} {self.number}" if self.number else self.name

    def meaning(self, thing: U) -> "Named[U]":
        """The same words, for something else."""
        return Named(self.name, thing, self.number, self.also)


def words_of(text: str) -> list[str]:
    """Split a line: '3N, 1e' is 3, n, 1, e. A bonus keeps its plus, so it is never a count."""
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.findall(r"\+?[0-9]+|[^\W0-9_]+|[<>.?]", plain)


def is_number(word: str) -> bool:
    """Whether a word is all plain digits."""
    return word.isascii() and word.isdigit()


def numbered(things: Iterable[Named[T]]) -> list[Named[T]]:
    """Number the things that share a name, in the order given."""
    things, seen = list(things), Counter[str]()
    totals, result = Counter(each.name for each in things), []
    for each in things:
        seen[each.name] += 1
        result.append(each._replace(number=seen[each.name] if totals[each.name] > 1 else 0))
    return result


def find(words: Words, among: Iterable[Named[T]]) -> Named[T] | None:
    """The best fit, and of twins the first. It asks rather than guess between different things."""
    wanted, number = list(words), 0
    if len(wanted) > 1 and wanted[0] in ARTICLES:
        del wanted[0]
    if len(wanted) > 1 and is_number(wanted[-1]):
        number = int(wanted.pop())
    fits = [(_fit(wanted, each), each) for each in among if number in (0, each.number or 1)]
    best = max((fit for fit, _ in fits), default=0)
    found = [each for fit, each in fits if fit == best > 0]
    names = list(dict.fromkeys(each.name for each in found))
    if len(names) > 1:
        raise CommandError(f"Which do you mean: {listed(names[:MOST_SUGGESTED], 'or')}?")
    return found[0] if found else None


def pick(words: Words, among: Iterable[Named[T]], absence: str) -> T:
    """As `find`, but no fit is a refusal. `absence` begins it, such as "You carry nothing"."""
    if found := find(words, among):
        return found.thing
    raise CommandError(f"{absence} called {' '.join(words)}.")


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
    return 1 if all(any(each.startswith(word) for each in known) for word in wanted) else 0


def parse_legs(words: Words) -> list[tuple[Direction, int | None]]:
    """The directions and counts in 'north', '3 n 1 e' or 'north 3 and east 1', if any."""
    text = " ".join(word for word in words if word not in ("and", "the", "step", "steps")) + " "
    text = re.sub(r"\b([ns])(?:orth|outh)? ([ew])(?:ast|est)? ", r"\1\2 ", text)
    for leg in (rf"(?P<count>[0-9]+) (?P<way>{_WAY}) ", rf"(?P<way>{_WAY}) (?P<count>[0-9]+) "):
        if re.fullmatch(f"(?:{leg})+", text):
            return [(DIRECTION_NAMED[m["way"]], int(m["count"])) for m in re.finditer(leg, text)]
    way = DIRECTION_NAMED.get(text.strip())
    return [(way, None)] if way else []


def parse_direction(words: Words) -> Direction | None:
    """The direction that the words give, if they give no distance."""
    legs = parse_legs(words)
    return legs[0][0] if legs and legs[0][1] is None else None


def parse_offset(world: World, words: Words) -> Cell | None:
    """The cell at an offset from the hero, if the words are one. It is kept within the map."""
    legs, grid = parse_legs(words), world.level.grid
    if not legs:
        return world.hero.cell if " ".join(words) in ("here", "me", "self", "myself") else None
    x, y = grid.xy(world.hero.cell)
    for way, count in legs:
        if count is None:
            raise CommandError(f"How far {COMPASS[way]}?")
        x, y = x + DELTAS[way][0] * count, y + DELTAS[way][1] * count
    return grid.cell(min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1))
