"""The vocabulary of things that can happen to a cell. `rules/effects/` carries them out."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice
from roguelike.content.kind import Name, Percent, Positive
from roguelike.content.names import ItemName, MonsterName, StatusName, TerrainName

Reach = Annotated[int, Meta(ge=1, le=20)]
Time = Annotated[int, Meta(ge=1, le=1000)]  # As a percentage of a turn.


class BaseEffect(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


# On an actor's health and time.


class Harm(BaseEffect, frozen=True):
    amount: Dice
    cause: str = ""  # Of death, where the source would mislead.


class Smite(BaseEffect, frozen=True):
    """The source's own blow, which cannot miss but which armour softens."""

    percent: Positive = 100


class Drain(BaseEffect, frozen=True):
    amount: Dice


class Kill(BaseEffect, frozen=True):
    pass


class Heal(BaseEffect, frozen=True):
    percent: Positive
    cures: tuple[StatusName, ...] = ()


class Toughen(BaseEffect, frozen=True):
    amount: Positive


class Feed(BaseEffect, frozen=True):
    turns: Positive


class Inflict(BaseEffect, frozen=True):
    status: StatusName
    turns: Positive


class Cure(BaseEffect, frozen=True):
    """With no `statuses`, of all that are harmful."""

    statuses: tuple[StatusName, ...] = ()


class Delay(BaseEffect, frozen=True):
    time: Time = 100


class Quicken(BaseEffect, frozen=True):
    time: Time = 100


# On where an actor is.


class Teleport(BaseEffect, frozen=True):
    within: Reach | None = None


class Fall(BaseEffect, frozen=True):
    damage: Dice


class Push(BaseEffect, frozen=True):
    distance: Reach


class Pull(BaseEffect, frozen=True):
    distance: Reach


class Swap(BaseEffect, frozen=True):
    pass


class Leap(BaseEffect, frozen=True):
    """The source goes to the target, or to the nearest safe cell short of it."""


# On who is there, and whose side they are on.


class Summon(BaseEffect, frozen=True):
    monster: MonsterName
    count: Reach = 1
    most: Reach = 6  # Of that kind and side, on the level.
    effects: tuple["Effect", ...] = ()  # For each newcomer.


class Split(BaseEffect, frozen=True):
    pass


class Transform(BaseEffect, frozen=True):
    monster: MonsterName


class Befriend(BaseEffect, frozen=True):
    pass


# On what an actor carries or knows.


class Snuff(BaseEffect, frozen=True):
    pass


class Steal(BaseEffect, frozen=True):
    what: Literal["gold", "item", "fuel", "food", "charge"]
    amount: Positive = 1


class Conjure(BaseEffect, frozen=True):
    """One of `items`, at random."""

    items: Annotated[tuple[ItemName, ...], Meta(min_length=1)]
    count: Positive = 1


class Enchant(BaseEffect, frozen=True):
    """With no `slot`, the hero chooses."""

    slot: Literal["weapon", "armour", "bow", "ring"] | None = None


class Inscribe(BaseEffect, frozen=True):
    slot: Literal["weapon", "armour"]


class Recharge(BaseEffect, frozen=True):
    pass


class Refuel(BaseEffect, frozen=True):
    turns: Positive


class Identify(BaseEffect, frozen=True):
    pass


class Unbind(BaseEffect, frozen=True):
    pass


class Survey(BaseEffect, frozen=True):
    pass


class Detect(BaseEffect, frozen=True):
    pass


# On terrain.


class Ignite(BaseEffect, frozen=True):
    pass


class Freeze(BaseEffect, frozen=True):
    pass


class Break(BaseEffect, frozen=True):
    pass


class Dig(BaseEffect, frozen=True):
    """Bores from the source towards the target."""

    range: Reach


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


# Effects that travel, or that pass others on.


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
    stops: bool = False  # At the target, where another would fly on.
    pierces: bool = False


class Blast(BaseEffect, frozen=True):
    """Spreads from the target ring by ring, and passes its effects to every cell."""

    radius: Reach
    colour: Colour
    effects: tuple["Effect", ...]


class Chain(BaseEffect, frozen=True):
    """Jumps from the actor at the target to the nearest that it has not yet touched."""

    jumps: Reach
    colour: Colour
    effects: tuple["Effect", ...]


class Inward(BaseEffect, frozen=True, tag="self"):
    effects: tuple["Effect", ...]


class Chance(BaseEffect, frozen=True):
    percent: Percent
    effects: tuple["Effect", ...]


class When(BaseEffect, frozen=True):
    effects: tuple["Effect", ...]
    target: Literal["anyone", "foe", "friend", "other", "lit", "dark", "wet", "wounded"] = "anyone"
    status: StatusName | None = None


Effect: TypeAlias = (
    Harm | Smite | Drain | Kill | Heal | Toughen | Feed | Inflict | Cure | Delay | Quicken
    | Teleport | Fall | Push | Pull | Swap | Leap
    | Summon | Split | Transform | Befriend
    | Snuff | Steal | Conjure | Enchant | Inscribe | Recharge | Refuel | Identify | Unbind
    | Survey | Detect
    | Ignite | Freeze | Break | Dig | Spill | Release | Signal | Noise
    | Shock | Bolt | Blast | Chain | Inward | Chance | When
)  # fmt: skip
Effects: TypeAlias = tuple[Effect, ...]


def unfolded(effects: Effects) -> Iterator[Effect]:
    """Each effect, followed by those that it passes on."""
    for effect in effects:
        yield effect
        if isinstance(effect, Bolt | Blast | Chain | Inward | Chance | When):
            yield from unfolded(effect.effects)
