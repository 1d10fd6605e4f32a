"""Reading one line of a script, word by word."""

import re
from typing import TypeVar

from roguelike.base.geometry import DIRECTIONS, Direction
from roguelike.content.kind import Kind
from roguelike.maps.reading import MapFile
from roguelike.maps.words import Words

K = TypeVar("K", bound=Kind)

SPELT_OUT = re.compile("(north|south)?-?(east|west)?")


class Tokens(Words):
    """The words of a step, which may name things of the scenario's map and content."""

    def __init__(self, text: str, map_file: MapFile) -> None:
        super().__init__(text)
        self.map_file = map_file

    def direction(self) -> Direction:
        """Take a direction, short or spelt out as text mode takes it: `ne`, `northeast`."""
        short = re.sub("orth|outh|ast|est|-", "", self.peek())
        for way in DIRECTIONS:
            if way == short and SPELT_OUT.fullmatch(self.peek()):
                self.word("a direction")
                return way
        return self.keyword("direction", DIRECTIONS)

    def kind(self, kind_type: type[K]) -> K:
        """Take the id of a definition of this type."""
        return self.map_file.content.find(kind_type, self.word("an id").lower())
