"""What a run is told of the runs before it.

It is copied into the world at the start, so that a recording replays where there is no record.
Runs on a typed or daily seed are told nothing, and so are the same for everyone.
"""

from msgspec import Struct

AT_REST = "at_rest"


class Forebear(Struct, frozen=True):
    """A hero who went down before."""

    name: str
    hero_class: str  # Its name, not its id.
    depth: int
    region: str  # Its id, or "" if that is not known.
    cause: str
    won: bool = False
    at_rest: bool = False  # A later hero has met their ghost, and ended its wait.
    run: str = ""  # Their run's name.

    @property
    def rest_flag(self) -> str:
        """The flag that says this run has laid them to rest."""
        return f"{AT_REST} {self.run}"


class Past(Struct, frozen=True):
    forebears: tuple[Forebear, ...] = ()  # The most recent heroes, newest first.
    pieces: tuple[str, ...] = ()  # The ids of the story's pieces that earlier runs read.
    feats: tuple[str, ...] = ()  # The ids of those earned already, which are not told again.
