"""What a condition is, and reading one from a line."""

import re
from collections.abc import Callable
from operator import eq, ge, gt, le, lt
from typing import NamedTuple, TypeAlias

from roguelike.base.errors import unknown
from roguelike.maps.document import MAX_NUMBER
from roguelike.maps.reading import Glyphs
from roguelike.scenario.cast import maps_played
from roguelike.scenario.driver import Driver
from roguelike.scenario.tokens import Tokens


class Verdict(NamedTuple):
    """Whether a condition holds, and what to report if it should have been otherwise."""

    holds: bool
    actual: str
    marks: tuple[tuple[int, int], ...] = ()  # Places to point at on the map.
    expected: Glyphs | None = None


Condition: TypeAlias = Callable[[Driver], Verdict]
ConditionParser: TypeAlias = Callable[[Tokens], Condition]

CONDITIONS: dict[str, ConditionParser] = {}
OPERATORS = {"=": eq, "<": lt, "<=": le, ">": gt, ">=": ge}
ENDS = ("", "or", "in", "within")  # What can follow a condition.
COMPARISON = re.compile(r"\s*(<=|>=|=|<|>)")
GLYPH = re.compile(r"\s*(\S)(?![^\s<=>])")


def parse_condition(tokens: Tokens) -> Condition:
    """Read `[not] CONDITION`, or several joined by `or`."""
    parts: list[tuple[bool, Condition]] = []
    while not parts or tokens.skip("or"):
        negated = tokens.skip("not")
        parts.append((negated, CONDITIONS[tokens.keyword("expectation", CONDITIONS)](tokens)))

    def judge(driver: Driver) -> Verdict:
        verdicts = [(negated, part(driver)) for negated, part in parts]
        return verdicts[0][1]._replace(
            holds=any(verdict.holds != negated for negated, verdict in verdicts),
            actual="; ".join(verdict.actual for _, verdict in verdicts),
        )

    return judge


def condition(parse: ConditionParser) -> ConditionParser:
    """Register a condition, under the name of the function that reads it."""
    CONDITIONS[parse.__name__.strip("_")] = parse
    return parse


def read_actor(tokens: Tokens) -> str:
    """Take the glyph of the hero, or of a monster that is on the map once."""
    glyph = tokens.need(GLYPH, "an actor's glyph")[1]
    if glyph != "@":
        actors: dict[str, list[int]] = {}  # How often each is on each map that has it.
        for map_file in maps_played(tokens.map_file):
            for each, choices in map_file.legend.items():
                if any(contents.actor for contents, _ in choices):
                    actors.setdefault(each, []).append(map_file.counts[each])
        if glyph not in actors:
            nearest = [glyph.swapcase()] if glyph.swapcase() in actors else actors
            raise ValueError(unknown("actor", glyph, nearest))
        if 1 not in actors[glyph]:
            count = max(actors[glyph])
            raise ValueError(f"{glyph!r} is on the map {count} times, so it names no one actor")
    return glyph


def compared(tokens: Tokens, what: str, measure: Callable[[Driver], int]) -> Condition:
    """Take an operator and a number, for a condition that holds if `measure` compares so."""
    compare = OPERATORS[tokens.need(COMPARISON, "one of = < <= > >=")[1]]
    wanted = tokens.number("the number", -MAX_NUMBER)
    return lambda driver: Verdict(compare(value := measure(driver), wanted), f"{what} is {value}")
