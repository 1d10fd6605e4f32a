"""The story's found pieces, and its endings. docs/features.md has the keys."""

from typing import Literal

from roguelike.content.kind import Kind, Name
from roguelike.content.regions import Region

LONGEST_TEXT, LONGEST_FATE = 500, 40


class Piece(Kind):
    """A few lines of the story, found on a scrap. The table's order is the story's."""

    table = "pieces"
    text: Name
    region: Region | None = None

    def check(self) -> None:
        _limit("text", self.text, LONGEST_TEXT)


class EndingKind(Kind):
    """One way to win an ordinary run."""

    table = "endings"
    text: Name
    fate: str = ""
    at_hearth: bool = False
    flag: str = ""
    picture: Literal["victory", "ledger", "chair", "jar", "chimneys"] = "victory"

    def check(self) -> None:
        _limit("text", self.text, LONGEST_TEXT)
        _limit("fate", self.fate, LONGEST_FATE)
        if self.flag and not self.at_hearth:
            raise ValueError("flag: this needs at_hearth")


def _limit(key: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise ValueError(f"{key}: it has {len(text)} characters, and the most is {longest}")
