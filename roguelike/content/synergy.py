"""Which definitions work together: one brings something about, and the other gains from it."""

from collections.abc import Iterator
from functools import lru_cache

from roguelike.content import effects as fx
from roguelike.content.kinds import ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import KEYS, StatusKind, Talent, Traits

TRIGGERS = [key for key in KEYS if key.startswith("on_")]
QUICK = 90  # The time of a blow.
# What a trait is the better for, and what it brings about, in the words that the player is shown.
NEEDS = {
    "on_dodge": "dodging", "on_ambush": "ambushes", "ambush": "stealth", "on_shot": "missiles",
    "marksmanship": "missiles", "on_shove": "shoves", "on_shatter": "flasks", "on_use": "devices",
    "recharging": "devices", "potency": "harmful effects", "on_ability": "abilities",
    "on_hit": "many blows", "leech": "heavy blows", "gloom_might": "the dark", "on_wait": "waiting",
    "on_struck": "armour", "echoes": "abilities", "on_lamp": "light", "unseen": "the dark",
}  # fmt: skip
GIVES = {
    "dodge": "dodging", "ambush": "ambushes", "stealth": "stealth", "night_sight": "the dark",
    "on_shove": "shoves", "abilities": "abilities", "styles": "many blows", "might": "heavy blows",
    "on_wait": "waiting", "armour": "armour", "radiance": "light",
}  # fmt: skip
CONDITIONS = {
    "lit": "light",
    "dark": "the dark",
    "wet": "water",
    "flame": "light",
    "unaware": "stealth",
}


def all_effects(traits: Traits) -> fx.Effects:
    """The effects of every trigger and ability."""
    found = [effect for key in TRIGGERS for effect in getattr(traits, key)]
    return (*found, *(e for each in traits.abilities for e in each.all_effects))


def _effects(traits: Traits) -> list[fx.Effect]:
    own = traits.effects if isinstance(traits, ItemKind | Talent) else ()
    thrown = traits.shatters if isinstance(traits, ItemKind) else ()
    return list(fx.unfolded(all_effects(traits) + own + thrown))


def _by_key(traits: Traits, table: dict[str, str]) -> Iterator[str]:
    for key, word in table.items():
        if (value := getattr(traits, key)) and not (type(value) is int and value < 0):
            yield word


@lru_cache(maxsize=4096)
def gives(traits: Traits) -> frozenset[str]:
    """What it brings about, such as 'burning' or 'missiles'."""
    found = set(_by_key(traits, GIVES))
    for effect in _effects(traits):
        found.update(_brought_by(effect))
    if traits.blow_time < 0:
        found.add("many blows")
    if isinstance(traits, ItemKind):
        sorts = {
            "missiles": traits.shoots or (traits.stacks and traits.thrown.low > 1),
            "flasks": traits.shatters and not traits.effects,
            "devices": traits.charges,
            "many blows": traits.slot == "weapon" and traits.time <= QUICK,
            "heavy blows": traits.slot == "weapon" and traits.time > 200 - QUICK,
        }
        found.update(word for word, holds in sorts.items() if holds)
    return frozenset(found)


def _brought_by(effect: fx.Effect) -> Iterator[str]:
    match effect:
        case fx.Inflict(status=StatusKind() as status):
            yield status.name
            yield from ["ills"] if status.harmful else _by_key(status, GIVES)
        case fx.Ignite() | fx.Spill(terrain=TerrainKind(aflame=True)):
            yield from ("burning", "ills")
        case fx.Spill(terrain=TerrainKind(wet=True)):
            yield "water"
        case fx.Release(gas=TerrainKind() as gas):
            yield from (word for each in gas.on_stand for word in _brought_by(each))
        case fx.Harm() | fx.Drain() | fx.Shock():
            yield "harmful effects"
        case fx.Summon() | fx.Befriend():
            yield "allies"
        case fx.Lull():
            yield from ("ambushes", "stealth")
        case fx.Conjure():
            kinds = (kind for kind in effect.items if isinstance(kind, ItemKind))
            yield from ("flasks" if kind.shatters else "missiles" for kind in kinds if kind.stacks)


@lru_cache(maxsize=4096)
def needs(traits: Traits) -> frozenset[str]:
    """What it is the better for."""
    found = set(_by_key(traits, NEEDS))
    found.update(status.name for status in traits.immune if status.id == "burning")
    for effect in _effects(traits):
        match effect:
            case fx.When(status=status, target=target):
                found.update([status.name] if status else [])
                found.update([CONDITIONS[target]] if target in CONDITIONS else [])
                found.update(["allies"] if target == "friend" else [])
            case fx.Rouse():
                found.add("abilities")
            case fx.Prolong():
                found.add("ills")
            case fx.Shock():
                found.add("water")
            case fx.Smite():
                found.add("heavy blows")
    return frozenset(found)


def links(one: Traits, other: Traits) -> list[str]:
    """What either brings about that the other is the better for."""
    return sorted(gives(one) & needs(other) | gives(other) & needs(one)) if one is not other else []
