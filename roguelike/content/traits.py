"""The vocabulary of what an actor is like. docs/content.md explains each key.

A monster's kind, its statuses, its gear, their runes and a hero's talents all speak it, and the
rules read only the sum.
"""

from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta

from roguelike.base.appearance import Colour
from roguelike.base.rng import Dice
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effects
from roguelike.content.kind import (
    Amount,
    ItemName,
    Kind,
    Light,
    MonsterName,
    Name,
    Speed,
    StatusName,
    TerrainName,
)
from roguelike.content.visuals import Visual

Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Style = Literal["pierce", "sweep", "whirl", "reach", "lunge", "pass"]


class Traits(Kind):
    light: Light | None = None
    speed: Speed = 100

    accuracy: Bonus = 0
    dodge: Bonus = 0
    armour: Bonus = 0
    ambush: Bonus = 0
    regen: Amount = 0
    stealth: Bonus = 0
    radiance: Bonus = 0
    night_sight: Bonus = 0
    senses: Bonus = 0
    notice: Amount = 0
    blow_noise: Bonus = 0
    step_noise: Bonus = 0

    # Percentages, added to the usual hundred.
    might: Bonus = 0
    marksmanship: Bonus = 0
    potency: Bonus = 0
    frailty: Bonus = 0
    blow_time: Bonus = 0
    step_time: Bonus = 0
    mending: Bonus = 0
    recharging: Bonus = 0
    fuel_use: Bonus = 0
    appetite: Bonus = 0
    leech: Bonus = 0
    gloom_rate: Bonus = 0
    gloom_might: Bonus = 0
    gloom_in_light: Amount = 0
    defers: Amount = 0

    flies: bool = False
    unseen: bool = False
    shaded: bool = False
    echoes: bool = False
    reflects: bool = False
    steadfast: bool = False
    staggers: bool = False
    holds: bool = False
    helpless: bool = False
    blind: bool = False
    afraid: bool = False
    silenced: bool = False
    rabid: bool = False
    hot: bool = False
    unhealing: bool = False

    styles: tuple[Style, ...] = ()
    immune: tuple[StatusName, ...] = ()
    at_home: tuple[TerrainName, ...] = ()
    abilities: tuple[Ability, ...] = ()
    on_hit: Effects = ()
    on_struck: Effects = ()
    on_dodge: Effects = ()
    on_ambush: Effects = ()
    on_shot: Effects = ()
    on_bowshot: Effects = ()
    on_shove: Effects = ()
    on_shatter: Effects = ()
    on_use: Effects = ()
    on_ability: Effects = ()
    on_slay: Effects = ()
    on_kill: Effects = ()
    on_wait: Effects = ()
    on_step: Effects = ()
    on_lamp: Effects = ()
    on_arrive: Effects = ()
    on_turn: Effects = ()
    on_beat: Effects = ()
    on_death: Effects = ()

    def check(self) -> None:
        is_monster = isinstance(self, MonsterName) and self.id != "hero"
        if self.helpless and not (is_monster or isinstance(self, StatusName)):
            raise ValueError("helpless: the hero would never act again; inflict a status instead")


class StatusKind(Traits, StatusName):
    colour: Colour
    look: Visual | None = None
    begins: Name
    ends: Name
    quiet: bool = False  # It comes and goes too often to be worth a line in the log.
    damage: Amount = 0
    cause: str = ""
    aflame: bool = False
    cancels: tuple["StatusKind", ...] = ()
    until: Literal["hurt", "blow", "step", "shade"] | None = None
    on_end: Effects = ()

    def check(self) -> None:
        super().check()
        if self.inflicts and "{}" not in self.inflicts:
            raise ValueError('inflicts: {} must stand for the victim, as in "sets {} alight"')

    def check_as_beam(self) -> None:
        """Raise ValueError unless a beam may cast it: it must end when its bearer steps out."""
        if self.until != "shade":
            raise ValueError(f'casts: {self.id} needs until = "shade"')


class Rune(Traits):
    table = "runes"
    slot: Literal["weapon", "armour"]
    cursed: bool = False
    depths: Dice = Dice(1, 99)
    weight: Amount = 10
    price: Amount = 60


class Perk(Traits):
    """What an item gains at a threshold of enchantment."""

    table = "perks"


class Talent(Traits):
    table = "talents"
    needs: "Talent | None" = None
    effects: Effects = ()  # Once, when it is learned.


class Path(Talent):
    """One of a class's ways to play, to which the hero commits after the first boss."""

    table = "paths"
    talents: tuple[Talent, ...] = ()  # Offered only to those who walk it.


class TraitTotals(Traits):
    lights: tuple[Light, ...]
    restless: bool  # Whether each turn has anything to do for it.


KEYS = [key for key in Traits.__annotations__ if key not in ("light", "speed")]
_NONE = {key: getattr(Traits, key) for key in KEYS}


@lru_cache(maxsize=4096)
def _given(source: Traits) -> list[tuple[str, Any]]:
    return [(key, value) for key in KEYS if (value := getattr(source, key))]


@lru_cache(maxsize=4096)
def summed(sources: tuple[tuple[Traits, int], ...]) -> TraitTotals:
    """Add up traits. Each source comes with a percentage that is added to its numbers."""
    values, speed, lights = dict(_NONE), 100, []
    for source, percent in sources:
        for key, value in _given(source):
            values[key] += round(value * (100 + percent) / 100) if type(value) is int else value
        if not isinstance(source, MonsterName):  # A monster's speed is what the rest multiply.
            speed = speed * source.speed // 100
        is_carried = isinstance(source, ItemName) and not getattr(source, "relic", False)
        if source.light and not is_carried:  # What is in the pack shines there, worn or not.
            lights.append(source.light)
    total = TraitTotals()
    restless = bool(values["regen"] or values["on_turn"])
    vars(total).update(values, speed=speed, lights=tuple(lights), restless=restless)
    return total
