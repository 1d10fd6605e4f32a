"""What a talent, a path or a relic would work with, and against, of all that the hero has.

`content/synergy.py` finds the links. Those that are only a leaning are not told to the player.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from roguelike.base.grammar import capitalised, listed
from roguelike.content import effects as fx
from roguelike.content import synergy
from roguelike.content.kinds import Family, ItemKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind, Traits
from roguelike.model.enchantment import perks_of
from roguelike.model.item import Item
from roguelike.model.world import World

Owned = dict[Traits, str]  # With its name.
MOST_NAMED = 3
# For each link, what is said of the thing that brings it about, and of the one that gains.
REASONS = {
    "dodging": ("more misses", "gains from each miss"),
    "ambushes": ("more ambushes", "gains from ambushes"),
    "stealth": ("foes stay unaware", "gains from unaware foes"),
    "missiles": ("missiles", "gains from missiles"),
    "shoves": ("the same shove", "the same shove"),
    "waiting": ("the same wait", "the same wait"),
    "flasks": ("flasks to throw", "gains from flasks"),
    "devices": ("charges to use", "gains from devices"),
    "harmful effects": ("damage to raise", "raises its damage"),
    "abilities": ("abilities to use", "gains from its ability"),
    "cooldowns": ("ready sooner", "readies it sooner"),
    "many blows": ("more hits", "set off by each hit"),
    "heavy blows": ("heavier blows", "grows with your blow"),
    "the dark": ("sight in the dark", "gains from the dark"),
    "light": ("gives light", "gains from light"),
    "ills": ("ills to lengthen", "lengthens its ills"),
    "water": ("water", "gains from water"),
    "allies": ("allies", "helps its allies"),
    "fuel": ("burns fuel", "saves fuel"),
}
ESSENTIAL = ("missiles", "flasks")  # Besides statuses: without them, a trigger never fires.
# Pairs that pull apart, and what is said of each.
CLASHES = (
    ("needs light", "wants the dark"),
    ("gives you away", "wants stealth"),
    ("weakens missiles", "is for missiles"),
    ("taxes abilities", "has abilities"),
    ("wastes fuel", "burns fuel"),
    ("makes water", "makes water hurt"),
    ("makes water", "wants fire"),
)


def possessions(world: World) -> Owned:
    """All that the hero has, as far as they know it."""
    found: Owned = {each: name_of(each) for each in world.hero.build}
    for item in map(world.apparent, world.hero.pack):
        found |= dict(_parts(item))
    return found


def name_of(part: Traits) -> str:
    """A talent or a path has a capital, which tells it from an item."""
    return part.name if isinstance(part, ItemKind) else capitalised(part.name)


def _parts(item: Item) -> Iterator[tuple[Traits, str]]:
    if item.rune and not item.veiled:
        yield item.rune, f"rune of {item.rune.name}"
    if not isinstance(item.kind, Family):
        yield item.kind, item.kind.name
        yield from ((perk, name_of(perk)) for perk in perks_of(item))


def works_with(gain: Traits, owned: Owned) -> str:
    """'Works with: Brand (source of burning); ...', or nothing."""

    def reasons(other: Traits) -> Iterator[str]:
        yield from (_reason(word, gain)[0] for word in sorted(_needs(gain) & _gives(other)))
        yield from (_reason(word, other)[1] for word in sorted(_gives(gain) & _needs(other)))

    return _told("Works with", gain, owned, reasons)


def works_against(gain: Traits, owned: Owned) -> str:
    """'Works against: Vanishing (wants the dark).', or nothing."""

    def reasons(other: Traits) -> Iterator[str]:
        for pair in CLASHES:
            for mine, theirs in (pair, pair[::-1]):
                if mine in _leanings(gain) and theirs in _leanings(other):
                    yield theirs

    return _told("Works against", gain, owned, reasons)


def lacking(gain: Traits, owned: Owned) -> str:
    """What it waits for that nothing of the hero's is known to bring about, or nothing."""
    nouns = _statuses_wanted(gain) | {word: word for word in ESSENTIAL if word in _needs(gain)}
    brought = _gives(gain).union(*map(_gives, owned))
    missing = [noun for word, noun in nouns.items() if word not in brought]
    return f"You have no known source of {listed(missing, 'or')}." if missing else ""


def _told(
    label: str, gain: Traits, owned: Owned, reasons: Callable[[Traits], Iterable[str]]
) -> str:
    """Each thing is named once, under its first reason."""
    groups: dict[str, list[str]] = {}
    for other, name in owned.items():
        if other is not gain and (reason := next(iter(reasons(other)), "")):
            groups.setdefault(reason, []).append(name)
    parts = [f"{_some_of(names)} ({reason})" for reason, names in groups.items()]
    return f"{label}: {'; '.join(parts)}." if parts else ""


def _some_of(names: list[str]) -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return listed(names)


def _reason(word: str, gainer: Traits) -> tuple[str, str]:
    if noun := _statuses_wanted(gainer).get(word):
        return f"source of {noun}", f"gains from {noun}"
    return REASONS.get(word) or (f"source of {word}", f"makes {word} safe")


def _effects(traits: Traits) -> list[fx.Effect]:
    return list(fx.unfolded(synergy.all_effects(traits)))


def _conditions(traits: Traits) -> list[fx.When]:
    return [each for each in _effects(traits) if isinstance(each, fx.When)]


def _statuses_wanted(traits: Traits) -> dict[str, str]:
    return {w.status.name: w.status.as_noun for w in _conditions(traits) if w.status}


def _taxes_abilities(traits: Traits) -> bool:
    return bool(traits.on_ability) and all(each.harmful for each in traits.on_ability)


def _burns_fuel(traits: Traits) -> bool:
    return any(ability.fuel for ability in traits.abilities)


@lru_cache(maxsize=4096)
def _gives(traits: Traits) -> frozenset[str]:
    found = set(synergy.gives(traits))
    if traits.styles == ("reach",) and traits.blow_time >= 0:
        found.discard("many blows")
    if any(not ability.by_ground for ability in traits.abilities):
        found.add("cooldowns")
    if isinstance(traits, ItemKind) and traits.fuel:
        found.add("light")
    if _burns_fuel(traits):
        found.add("fuel")
    own = (*traits.effects, *traits.shatters) if isinstance(traits, ItemKind) else ()
    for effect in (*_effects(traits), *fx.unfolded(own)):
        if isinstance(effect, fx.Spill) and isinstance(ground := effect.terrain, TerrainKind):
            inflicted = fx.unfolded(ground.on_enter + ground.on_stand)
            found.update(each.status.name for each in inflicted if isinstance(each, fx.Inflict))
    return frozenset(found)


@lru_cache(maxsize=4096)
def _needs(traits: Traits) -> frozenset[str]:
    found = set(synergy.needs(traits)) - {"armour"}
    if any(isinstance(each, fx.Rouse) for each in _effects(traits)):
        found.add("cooldowns")
        if not (traits.on_ability or traits.echoes):
            found.discard("abilities")
    found -= {synergy.CONDITIONS.get(when.target, "") for when in _penalties(traits)}
    if _taxes_abilities(traits):
        found.discard("abilities")
    if traits.fuel_use < 0:
        found.add("fuel")
    return frozenset(found)


def _penalties(traits: Traits) -> list[fx.When]:
    """The conditions under which it hurts its owner."""

    def hurts(effects: fx.Effects, inward: bool) -> bool:
        return any(
            hurts(each.children, True) if isinstance(each, fx.Inward) else inward and each.harmful
            for each in effects
        )

    passive = list(fx.unfolded(traits.on_turn + traits.on_step))
    inner = [e for each in _effects(traits) if isinstance(each, fx.Inward) for e in each.effects]
    return [when for when in _conditions(traits) if hurts(when.effects, when in passive + inner)]


@lru_cache(maxsize=4096)
def _leanings(traits: Traits) -> frozenset[str]:
    needs, effects = _needs(traits), _effects(traits)
    noisy = any(isinstance(each, fx.Noise) for each in effects)
    loud = traits.stealth < 0 or traits.step_noise > 0 or traits.blow_noise > 0
    holds = {
        "needs light": "light" in needs or _burns_fuel(traits),
        "wants the dark": "the dark" in needs and "light" not in needs,
        "gives you away": noisy or loud,
        "wants stealth": bool(needs & {"stealth", "ambushes"}),
        "weakens missiles": traits.marksmanship < 0,
        "is for missiles": "missiles" in needs | _gives(traits),
        "taxes abilities": _taxes_abilities(traits),
        "has abilities": bool(traits.abilities),
        "wastes fuel": traits.fuel_use > 0 or any(isinstance(e, fx.Sap) for e in effects),
        "burns fuel": _burns_fuel(traits),
        "makes water": "water" in _gives(traits),
        "makes water hurt": any(when.target == "wet" for when in _penalties(traits)),
        "wants fire": any(
            isinstance(when.status, StatusKind) and when.status.aflame
            for when in _conditions(traits)
        ),
    }
    return frozenset(word for word, true in holds.items() if true)
