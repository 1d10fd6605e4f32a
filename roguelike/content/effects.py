"""The vocabulary of things that can happen to a cell. `rules/effects/` carries them out."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice, Natural
from roguelike.content.kind import Kind, Light, Name, Positive, Speed

Reach = Annotated[int, Meta(ge=1, le=20)]


class TerrainName(Kind):
    """All that an effect knows of terrain. The full definition holds effects: a circle."""

    table = "terrain"


class MonsterName(Kind):
    """Likewise for monsters."""

    table = "monsters"


class StatusKind(Kind):
    table = "statuses"
    colour: Colour
    begins: Name
    ends: Name
    speed: Speed = 100
    damage: Natural = 0
    staggers: bool = False
    holds: bool = False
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
    monster: MonsterName
    count: Reach = 1


class Freeze(BaseEffect, frozen=True):
    pass


class Break(BaseEffect, frozen=True):
    pass


class Spill(BaseEffect, frozen=True):
    terrain: TerrainName


class Release(BaseEffect, frozen=True):
    gas: TerrainName
    amount: Annotated[int, Meta(ge=1, le=10**6)]


class Signal(BaseEffect, frozen=True):
    """Works all terrain on this channel nearby, such as a lever's gates."""

    channel: Name
    radius: Reach


class Noise(BaseEffect, frozen=True):
    loudness: Annotated[int, Meta(ge=1, le=60)]
    sound: str = ""


class Fall(BaseEffect, frozen=True):
    damage: Dice


class Kill(BaseEffect, frozen=True):
    pass


class Shock(BaseEffect, frozen=True):
    """Harms whoever is at the target, or in conducting terrain that is joined to it."""

    amount: Dice
    radius: Reach = 8


class Bolt(BaseEffect, frozen=True):
    """Flies towards the target, and passes its effects to the first actor in the way."""

    range: Reach
    colour: Colour
    effects: tuple["Effect", ...]
    trail: tuple["Effect", ...] = ()  # For each cell that it crosses.


class Blast(BaseEffect, frozen=True):
    """Spreads from the target ring by ring, and passes its effects to every cell."""

    radius: Reach
    colour: Colour
    effects: tuple["Effect", ...]


Effect: TypeAlias = (
    Harm | Heal | Toughen | Inflict | Ignite | Snuff | Teleport | Survey | Enchant | Recharge
    | Summon | Bolt | Blast | Freeze | Break | Spill | Release | Signal | Noise | Fall | Kill
    | Shock
)  # fmt: skip
Effects: TypeAlias = tuple[Effect, ...]
