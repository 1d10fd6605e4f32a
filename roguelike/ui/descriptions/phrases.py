"""Scraps of English that every subject needs."""

from collections.abc import Iterable
from typing import NamedTuple

from roguelike.base.grammar import capitalised


class About(NamedTuple):
    """The most useful lines come first, since a narrow place shows only the beginning."""

    heading: str
    text: str


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def sentence(parts: Iterable[str], joint: str = ", ") -> str:
    text = joint.join(filter(None, parts))
    return capitalised(text) + "." if text else ""


def listed(words: Iterable[str], last: str = "and") -> str:
    """'a, b and c'."""
    *most, final = [*words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def so_many(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def duration(time: int) -> str:
    return "one turn" if time == 100 else so_many(time / 100, "turn")
