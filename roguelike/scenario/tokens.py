"""Reading one line of a script, word by word."""

from typing import TypeVar

from roguelike.content.kind import Kind
from roguelike.maps.reading import MapFile
from roguelike.maps.words import Words

K = TypeVar("K", bound=Kind)


class Tokens(Words):
    """The words of a step, which may name things of the scenario's map and content."""

    def __init__(self, text: str, map_file: MapFile) -> None:
        super().__init__(text)
        self.map_file = map_file

    def kind(self, kind_type: type[K]) -> K:
        """Take the id of a definition of this type."""
        return self.map_file.content.find(kind_type, self.word("an id").lower())
