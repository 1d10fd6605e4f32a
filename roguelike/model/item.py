"""A thing that can be carried, or a stack of them."""

from msgspec import Struct, structs

from roguelike.base.grammar import counted
from roguelike.base.rng import Count, Natural
from roguelike.content.kind import Light
from roguelike.content.kinds import ItemKind
from roguelike.content.traits import Rune

GUTTERING_FUEL = 30


class Item(Struct, eq=False, omit_defaults=True):
    kind: ItemKind
    count: Count = 1
    letter: str = ""
    fuel: Natural = 0
    charges: Natural = 0
    bonus: Natural = 0
    lit: bool = False
    worn: bool = False
    rune: Rune | None = None
    veiled: bool = False  # It bears a rune that the hero has yet to read.
    bound: bool = False  # A curse keeps it from being taken off.
    old_bonus: Natural | None = None  # How much of `bonus` it had in 0.1.0, and is no weaker for.

    @classmethod
    def new(cls, kind: ItemKind, count: int = 1) -> "Item":
        """An item with all its fuel and charges."""
        return cls(kind, count, fuel=kind.fuel, charges=kind.charges)

    @property
    def light(self) -> Light | None:
        """The light that it gives now, if any."""
        light = self.kind.light
        if light is None or not self.kind.fuel:
            return light
        if self.kind.wins:  # It never goes out, but it shrinks to a third.
            share = self.kind.fuel + 2 * min(2 * self.fuel, self.kind.fuel)
            return Light(light.radius * share // (3 * self.kind.fuel) or 1, light.colour)
        if not self.lit:
            return None
        if self.fuel <= GUTTERING_FUEL:
            return Light(light.radius * 2 // 3 or 1, light.colour)
        return light

    @property
    def capacity(self) -> int:
        """The most charges that it holds."""
        return self.kind.charges and self.kind.charges + self.bonus

    @property
    def name(self) -> str:
        """'a lit torch', '3 darts', 'a +2 sword of frost'. For the hero, see `World.apparent`."""
        kind = self.kind
        if kind.money:
            return f"{self.count} {kind.name}"
        if kind.wins:
            return f"the {kind.name}"
        prefix = "lit " if self.lit else f"+{self.bonus} " if self.bonus else ""
        if self.count > 1 and kind.plural:
            return f"{self.count} {prefix}{kind.plural}"
        if self.veiled:
            return counted(self.count, f"{prefix}runed {kind.name}")
        suffix = f" of {self.rune.name}" if self.rune else ""
        return counted(self.count, prefix + kind.name + suffix)

    def stacks_with(self, other: "Item") -> bool:
        """Whether the two can share a place in a pack or a pile."""
        return (
            self.kind is other.kind
            and self.kind.stacks
            and (self.fuel, self.lit, self.bonus) == (other.fuel, other.lit, other.bonus)
        )

    def copy(self, count: int) -> "Item":
        """So many of this item, belonging to nobody."""
        return structs.replace(self, count=count, letter="", worn=False, bound=False)
