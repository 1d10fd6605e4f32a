"""Items, monsters and classes. docs/content.md explains each key."""

from functools import cache, cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roguelike.base.appearance import Colour, Glyph, check_glyph
from roguelike.base.grammar import counted
from roguelike.base.rng import Dice
from roguelike.content.abilities import Ability, Habits
from roguelike.content.effects import Effects, Reach, Time
from roguelike.content.kind import (
    Amount,
    ItemName,
    Kind,
    Light,
    MonsterName,
    Name,
    Percent,
    Positive,
    Speed,
)
from roguelike.content.traits import Bonus, Path, Perk, StatusKind, Talent, Traits
from roguelike.content.visuals import Visual

MAX_GROUP = 50

Depths = Dice
Slot = Literal["weapon", "armour", "bow", "ring"]


class Drawn(Kind):
    """A kind that appears on the map."""

    glyph: Glyph
    colour: Colour
    light: Light | None = None
    sprite: str = ""  # To use if it has none of its own: see `Content.sprite_names`.

    def check(self) -> None:
        super().check()
        check_glyph(self.glyph)


class Threshold(Struct, frozen=True, array_like=True):
    """An enchantment at which an item gains a perk."""

    bonus: Positive
    perk: Perk


class ItemKind(Drawn, Traits, ItemName):
    """Its traits count while it is worn."""

    plural: str = ""
    family: "Family | None" = None
    depths: Depths = Depths(0, 0)
    weight: Amount = 0
    found: Dice = Dice(1, 1)
    price: Amount = 0
    stacks: bool = False
    slot: Slot | None = None
    damage: Dice = Dice(0, 1)
    time: Time = 100
    thrown: Dice = Dice(0, 1)
    fragile: Percent = 0
    ammo: str = ""
    shoots: str = ""
    range: Reach = 10
    fuel: Amount = 0
    charges: Amount = 0
    recharges: Amount = 0
    verb: Name = "use"
    effects: Effects = ()
    shatters: Effects = ()
    perks: tuple[Threshold, ...] = ()
    staple: bool = False
    money: bool = False
    tells_story: bool = False
    wins: bool = False
    homeward: bool = False
    relic: bool = False

    @cached_property
    def aimed(self) -> bool:
        """Whether using it takes a target."""
        return any(effect.aimed for effect in self.effects)

    @property
    def usable(self) -> bool:
        """Whether it can be worn, lit, used or taken up."""
        return bool(self.slot or self.fuel or self.effects or self.relic)

    @property
    def is_supply(self) -> bool:
        """Whether it is worth taking with no thought, as gear is not."""
        return bool(self.stacks or self.charges or self.family)

    @property
    def enchantable(self) -> bool:
        """Whether an enchantment would improve it."""
        return bool(self.slot or (self.recharges and self.family))

    def check(self) -> None:
        super().check()
        if self.fuel and not self.light:
            raise ValueError("fuel: an item with fuel needs a light")
        if self.homeward and not (self.wins and self.fuel):
            lacks = "fuel" if self.wins else "wins"
            raise ValueError(f"{lacks}: a homeward item needs it. Or set homeward = false")
        if self.stacks and (self.slot or self.charges):
            raise ValueError("stacks: equipment and wands cannot stack")
        if self.relic and (self.slot or self.stacks or self.fuel or self.charges or self.family):
            raise ValueError("relic: it cannot have a slot, stacks, fuel, charges or a family")
        if self.found.low < 1:
            raise ValueError("found: the count must be at least 1")
        if self.recharges and not self.charges:
            raise ValueError("recharges: this needs charges")
        if (self.slot == "bow") != bool(self.shoots):
            raise ValueError("shoots: a bow, and only a bow, names the ammo that it shoots")
        for key in ("stacks", "slot", "aimed", "enchantable", "light") if self.family else ():
            if getattr(self, key) != getattr(self.family, key):
                raise ValueError(f"family: it differs from the rest in {key!r}, and so would show")


class ItemLook(Struct, frozen=True, array_like=True):
    """How a kind of item appears in one game, until it is identified."""

    name: Name
    colour: Colour


class Family(ItemKind):
    """Items that look alike until they are identified, and all that is known of them till then."""

    table = "families"
    looks: Annotated[tuple[ItemLook, ...], Meta(min_length=1)]
    pointed: bool = False

    @property
    def aimed(self) -> bool:
        return self.pointed

    @property
    def usable(self) -> bool:
        return True

    @property
    def is_supply(self) -> bool:
        return True

    @property
    def enchantable(self) -> bool:
        return bool(self.slot or self.recharges)


@cache
def disguised(family: Family, look: ItemLook) -> Family:
    """What stands in for an unidentified kind, wherever it is shown or reasoned about."""
    kind = Family()
    vars(kind).update(vars(family), name=look.name, colour=look.colour, charges=0)
    return kind


class Phase(Struct, frozen=True, forbid_unknown_fields=True):
    below: Percent
    says: Name
    abilities: tuple[Ability, ...] = ()
    effects: Effects = ()


class ActorKind(Drawn, Traits, MonsterName):
    depths: Depths = Depths(0, 0)
    weight: Amount = 0
    group: Dice = Dice(1, 1)
    escort: tuple["ActorKind", ...] = ()
    hp: Positive
    damage: Dice
    time: Time = 100
    verb: Name = "hit"
    accuracy: Bonus = 75
    heals_every: Amount = 0
    carries: tuple[ItemKind, ...] = ()
    remains: Visual | None = None
    boss: bool = False
    named: bool = False
    instead_of: "ActorKind | None" = None
    pronoun: Literal["it", "he", "she"] = "it"
    greets: tuple[str, ...] = ()
    peaceful: bool = False
    of_gloom: bool = False
    bears_light: bool = False
    casts: StatusKind | None = None
    phases: tuple[Phase, ...] = ()

    # Tactics.
    opens_doors: bool = False
    shoves: bool = False
    windward: bool = False
    sparks: bool = False
    erratic: Percent = 0
    keeps_away: Amount = 0
    flees_below: Percent = 0
    lurks: Amount = 0
    surrounds: bool = False
    shuns_corridors: bool = False
    keeps_time: bool = False
    confined: bool = False
    to_flame: Literal["seeks", "shuns"] | None = None
    to_lamps: Literal["lights", "snuffs"] | None = None
    to_beams: Literal["seeks", "shuns", "swings", "shutters"] | None = None

    @property
    def base(self) -> "ActorKind":
        """The kind without any mutation, which is what is met and slain."""
        return self

    @property
    def one(self) -> str:
        """'a goblin', but 'the Ember Miser' and 'Old Nibs'."""
        if self.named:
            return self.name
        return f"the {self.name}" if self.boss else counted(1, self.name)

    @property
    def wears(self) -> tuple[ItemKind, ...]:
        """What it carries and uses itself. Only a named monster does."""
        return tuple(kind for kind in self.carries if kind.slot and self.named)

    @cached_property
    def is_wary(self) -> bool:
        """Whether there are safe cells that it would rather not step into."""
        return self.shuns_corridors or self.to_beams == "shuns"

    @cached_property
    def punished(self) -> tuple[Habits, ...]:
        """What each of its abilities punishes, in any phase."""
        abilities = self.abilities + tuple(a for phase in self.phases for a in phase.abilities)
        return tuple(ability.punishes for ability in abilities if ability.punishes)

    def check(self) -> None:
        super().check()
        if self.group.high > MAX_GROUP:
            raise ValueError(f"group: over the limit of {MAX_GROUP}")
        if self.named and (self.weight or self.boss or self.confined or self.group.high > 1):
            raise ValueError("named: it cannot have a weight or a group, or be a boss or confined")
        if (usual := self.instead_of) and (usual.instead_of or usual.named != self.named):
            raise ValueError("instead_of: that must be a usual monster, and named if this is")
        if self.confined and not self.at_home:
            raise ValueError("confined: this needs at_home")
        if self.casts:
            self.casts.check_as_beam()
        if self.to_beams in ("swings", "shutters") and not self.opens_doors:
            raise ValueError("to_beams: this needs opens_doors, to push a mirror or a lantern")
        thresholds = [phase.below for phase in self.phases]
        if thresholds != sorted(thresholds, reverse=True):
            raise ValueError("phases: each must begin at a lower health than the one before")


class HeroClass(Kind):
    table = "classes"
    sprite: str = ""
    kit: tuple[ItemKind, ...]
    gold: Amount = 0
    hp: Positive
    growth: Amount = 0
    speed: Speed = 100
    knows: tuple[Family, ...] = ()
    gifts: tuple[Talent, ...] = ()
    talents: tuple[Talent, ...] = ()
    paths: tuple[Path, ...] = ()
