"""Changes that make a known monster ask something new. docs/features.md explains each key."""

from functools import cache
from inspect import get_annotations
from typing import Annotated, Literal

from msgspec import Meta

from roguelike.base.appearance import Colour, Glyph, check_glyph
from roguelike.base.errors import unknown
from roguelike.content.kind import MAX_SPEED, Amount
from roguelike.content.kinds import ActorKind, Depths
from roguelike.content.traits import KEYS, Traits
from roguelike.content.visuals import Visual

JOINT = "+"  # Between a monster's id and its mutation's, in a save.


class Mutation(Traits):
    table = "mutations"
    glyph: Glyph
    colour: Colour
    depths: Depths = Depths(1, 99)
    weight: Amount = 10
    health: Annotated[int, Meta(ge=1, le=1000)] = 100
    to_flame: Literal["seeks", "shuns"] | None = None
    least_hp: Amount = 8
    bodies: tuple[Visual, ...] = ()
    unless: tuple[str, ...] = ()
    in_company: bool = False

    def check(self) -> None:
        super().check()
        check_glyph(self.glyph)
        keys = [key for base in ActorKind.__mro__ for key in get_annotations(base)]
        for key in (key for key in self.unless if key not in keys):
            raise ValueError(f"unless: {unknown('key of a monster', key, keys)}")

    def misfit(self, kind: ActorKind) -> str:
        """Why it makes no sense on a kind of monster, or nothing if it does."""
        if kind.boss or kind.named or kind.peaceful or kind.base is not kind:
            return "is no ordinary monster"
        if kind.hp < self.least_hp:
            return f"has under {self.least_hp} health"
        if self.bodies and kind.remains not in self.bodies:
            return "has the wrong sort of body"
        return next((f"has {key}" for key in self.unless if getattr(kind, key, None)), "")


class Mutant(ActorKind):
    """A monster's kind with a mutation worked in, so that whatever reads a kind reads the truth.

    It keeps the id, and so the sprite and the place in a map's events, of the kind that it was.
    """

    original: ActorKind
    mutation: Mutation

    @property
    def base(self) -> ActorKind:
        return self.original


@cache
def mutated(kind: ActorKind, mutation: Mutation) -> Mutant:
    """The one kind that is this monster with this mutation."""
    mutant = Mutant()
    values = vars(mutant)
    values.update(vars(kind), original=kind, mutation=mutation)
    for key in KEYS:
        if added := getattr(mutation, key):
            values[key] = added is True or getattr(kind, key) + added
    values.update(
        name=f"{mutation.name} {kind.name}",
        hp=max(kind.hp * mutation.health // 100, 1),
        speed=min(max(kind.speed * mutation.speed // 100, 1), MAX_SPEED),
        light=mutation.light or kind.light,
        to_flame=mutation.to_flame or kind.to_flame,
    )
    values.pop("punished", None)  # It was worked out from the old abilities.
    return mutant


def mutation_of(kind: ActorKind) -> Mutation | None:
    """The mutation that a kind has, if any."""
    return kind.mutation if isinstance(kind, Mutant) else None
