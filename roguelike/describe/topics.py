"""What the journal's pages are lists of."""

from collections.abc import Callable
from typing import NamedTuple

from roguelike.content.kinds import Drawn


class About(NamedTuple):
    """The most useful lines come first, since a narrow place shows only the beginning."""

    heading: str
    text: str


class Topic(NamedTuple):
    group: str
    label: str
    note: str
    explain: Callable[[], str]  # Called only for the one that is being read.
    drawn: Drawn | None = None  # What it looks like on the map.
    muted: bool = False
