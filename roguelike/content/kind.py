"""What all definitions share."""

from typing import Annotated, ClassVar, NoReturn

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour
from roguelike.base.rng import MAX_AMOUNT

MAX_SPEED = 1000
MAX_LIGHT_RADIUS = 12

Amount = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Speed = Annotated[int, Meta(ge=1, le=MAX_SPEED)]
Name = Annotated[str, Meta(min_length=1)]


class Kind:
    """A definition. A subclass's annotations are the schema of its TOML table.

    Kinds are plain classes so that msgspec hands them to our hooks, which write a kind as its id
    and read an id as the kind. That is how data files and saves refer to a definition.
    """

    table: ClassVar[str]
    id: str
    name: Name
    about: str = ""

    def __setattr__(self, key: str, value: object) -> NoReturn:
        raise AttributeError("definitions are frozen")

    def __repr__(self) -> str:
        return f"<{self.table}.{self.id}>"

    def check(self) -> None:
        """Raise `ValueError` for a fault that the field types cannot catch."""


class Light(Struct, frozen=True, forbid_unknown_fields=True):
    radius: Annotated[int, Meta(ge=1, le=MAX_LIGHT_RADIUS)]
    colour: Colour


# All that an effect knows of the kinds it names. Their definitions hold effects: a circle.


class TerrainName(Kind):
    table = "terrain"

    @property
    def is_lasting_hazard(self) -> bool:
        """Whether monsters keep off it, and it never fades."""
        raise NotImplementedError


class MonsterName(Kind):
    table = "monsters"


class ItemName(Kind):
    table = "items"


class StatusName(Kind):
    table = "statuses"
    harmful: bool = False
    noun: str = ""  # As in "cures you of poison".
    inflicts: str = ""  # As in "sets {} alight".

    @property
    def as_noun(self) -> str:
        """'poison', or else 'being poisoned'."""
        return self.noun or f"being {self.name}"
