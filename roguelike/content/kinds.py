"""Items, monsters and classes. docs/content.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roguelike.base.appearance import MAP_GLYPHS, Colour
from roguelike.base.rng import Dice, Natural
from roguelike.content.effects import Bolt, Effects, MonsterName, Reach, StatusKind, TerrainName
from roguelike.content.kind import Kind, Light, Name, Percent, Positive, Speed

Depths = Dice


class Drawn(Kind):
    """A kind that appears on the map."""

    glyph: Annotated[str, Meta(min_length=1, max_length=1)]
    colour: Colour
    light: Light | None = None

    def check(self) -> None:
        if self.glyph not in MAP_GLYPHS:
            raise ValueError(f"glyph: the map cannot draw {self.glyph!r}; it can draw {MAP_GLYPHS}")


class ItemKind(Drawn):
    table = "items"
    depths: Depths = Depths(0, 0)
    weight: Natural = 0
    found: Dice = Dice(1, 1)
    price: Natural = 0
    stacks: bool = False
    slot: Literal["weapon", "armour"] | None = None
    damage: Dice = Dice(0, 1)
    thrown: Dice = Dice(0, 1)
    accuracy: int = 0
    time: Positive = 100
    armour: Natural = 0
    dodge: int = 0
    fuel: Natural = 0
    charges: Natural = 0
    verb: Name = "use"
    effects: Effects = ()
    shatters: Effects = ()
    money: bool = False
    wins: bool = False

    @property
    def aimed(self) -> bool:
        return any(isinstance(effect, Bolt) for effect in self.effects)

    def check(self) -> None:
        super().check()
        if self.fuel and not self.light:
            raise ValueError("fuel: an item with fuel needs a light")
        if self.stacks and (self.slot or self.charges):
            raise ValueError("stacks: equipment and wands cannot stack")
        if self.found.low < 1:
            raise ValueError("found: the count must be at least 1")


class Ability(Struct, frozen=True, forbid_unknown_fields=True):
    verb: Name
    range: Reach
    cooldown: Positive
    effects: Effects


class ActorKind(Drawn, MonsterName):
    depths: Depths = Depths(0, 0)
    weight: Natural = 0
    group: Dice = Dice(1, 1)
    hp: Positive
    speed: Speed = 100
    damage: Dice
    time: Positive = 100
    verb: Name = "hit"
    accuracy: Percent = 75
    dodge: Percent = 0
    armour: Natural = 0
    heals_every: Natural = 0
    opens_doors: bool = False
    erratic: Percent = 0
    keeps_away: Natural = 0
    immune: tuple[StatusKind, ...] = ()
    on_hit: Effects = ()
    on_death: Effects = ()
    ability: Ability | None = None
    flies: bool = False
    at_home: tuple[TerrainName, ...] = ()
    carries: tuple[ItemKind, ...] = ()


class HeroClass(Kind):
    table = "classes"
    kit: tuple[ItemKind, ...]
    gold: Natural = 0
    hp: Positive
    speed: Speed = 100
