"""What the journal's pages are lists of."""

from collections.abc import Callable
from typing import NamedTuple

from roguelike.content.kinds import Drawn


class Topic(NamedTuple):
    group: str
    label: str
    note: str
    explain: Callable[[], str]  # Called only for the one that is being read.
    drawn: Drawn | None = None  # What it looks like on the map.
    muted: bool = False
