"""The vocabulary of things that can happen to a cell. `rules/effects.py` carries them out."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice, Natural
from roguelike.content.kind import Kind, Light, Name, Positive, Speed

Reach = Annotated[int, Meta(ge=1, le=20)]


class StatusKind(Kind):
    table = "statuses"
    colour: Colour
    begins: Name
    ends: Name
    speed: Speed = 100
    damage: Natural = 0
    staggers: bool = False
    aflame: bool = False
    light: Light | None = None
    cancels: tuple["StatusKind", ...] = ()


class BaseEffect(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


class Harm(BaseEffect, frozen=True):
    amount: Dice


class Heal(BaseEffect, frozen=True):
    percent: Positive
    cures: tuple[StatusKind, ...] = ()


class Toughen(BaseEffect, frozen=True):
    amount: Positive


class Inflict(BaseEffect, frozen=True):
    status: StatusKind
    turns: Positive


class Ignite(BaseEffect, frozen=True):
    pass


class Snuff(BaseEffect, frozen=True):
    pass


class Teleport(BaseEffect, frozen=True):
    pass


class Survey(BaseEffect, frozen=True):
    pass


class Enchant(BaseEffect, frozen=True):
    slot: str


class Recharge(BaseEffect, frozen=True):
    pass


class Summon(BaseEffect, frozen=True):
    """Calls up what the source's `minion` names."""

    count: Reach


class Bolt(BaseEffect, frozen=True):
    """Flies towards the target, and passes its effects to the first actor in the way."""

    range: Reach
    colour: Colour
    effects: tuple["Effect", ...]


class Blast(BaseEffect, frozen=True):
    """Spreads from the target ring by ring, and passes its effects to every cell."""

    radius: Reach
    colour: Colour
    effects: tuple["Effect", ...]


Effect: TypeAlias = (
    Harm | Heal | Toughen | Inflict | Ignite | Snuff | Teleport | Survey | Enchant | Recharge
    | Summon | Bolt | Blast
)  # fmt: skip
Effects: TypeAlias = tuple[Effect, ...]
