"""A hero's figures before and after a talent, a path or a relic, which is tried on a copy.

Passing statuses are left out of both, since the choice is for good.
"""

from collections.abc import Iterator
from typing import TypeAlias

from roguelike.base.grammar import capitalised
from roguelike.base.rng import Dice
from roguelike.content import effects as fx
from roguelike.content.kinds import ItemKind
from roguelike.content.traits import StatusKind, Talent, Traits
from roguelike.describe.gear import Figures, at_rest, changes_between, hero_figures
from roguelike.describe.strength import Strength
from roguelike.describe.traits import NUMBERS, TRIGGERS, VICTIMS
from roguelike.model.actor import FULL_GLOOM, Actor
from roguelike.model.world import World
from roguelike.rules import odds
from roguelike.rules.awareness import noticed_within
from roguelike.rules.fire import fuel_carried, fuel_rate
from roguelike.rules.inventory import POTENCY_PER_BONUS
from roguelike.rules.light import widened
from roguelike.rules.recovery import food_to_heal

Gain: TypeAlias = Talent | ItemKind
KEPT = ("accuracy", "dodge", "armour", "blow time", "step time")
RAW = {key.replace("_", " ") for key in NUMBERS} - {*KEPT}
MOST_DEVICES = 3
RENAMED = {"damage": "blow", "blows do": "blows on you do"}


def having(hero: Actor, gain: Gain) -> Actor:
    """A copy of the hero at rest, who has taken it."""
    if gain in hero.build:
        return at_rest(hero)
    health = hero.max_hp + sum(e.amount for e in gain.effects if isinstance(e, fx.Toughen))
    if isinstance(gain, ItemKind):
        return at_rest(hero, max_hp=health, relics=[*hero.relics, gain])
    return at_rest(hero, max_hp=health, talents=[*hero.talents, gain])


def stat_changes(world: World, gain: Gain) -> str:
    """The figures that would change, if any: 'For you: dodge 5 → 10.'"""
    before, after = at_rest(world.hero), having(world.hero, gain)
    old, new = (figures(each) | _devices(world, each) for each in (before, after))
    if gain.gloom_might:
        for told, hero in ((old, before), (new, after)):
            told["blow at full Gloom"] = str(odds.blow(at_rest(hero, gloom=FULL_GLOOM)))
    return _told("For you", old, new)


def stat_changes_under(hero: Actor, status: StatusKind) -> str:
    """The same for a status: 'While merry: blow 2-5 → 3-8.'"""
    during = at_rest(hero, statuses={status: 1})
    return _told(f"While {status.name}", figures(hero, brief=True), figures(during, brief=True))


def _told(label: str, old: Figures, new: Figures) -> str:
    changes = changes_between(old, {key: new[key] for key in old})
    return f"{label}: {changes}." if changes else ""


def figures(hero: Actor, brief: bool = False) -> Figures:
    """Every figure that a trait could change. If `brief`, none that only follows from another."""
    traits = hero.traits
    found = {RENAMED.get(k, k): v for k, v in hero_figures(hero).items() if k not in RAW}
    more: dict[str, object] = {
        "health": hero.max_hp,
        "damage taken": f"{max(100 + traits.frailty, 0)}%",
        "ambush multiple": max(odds.SNEAK_MULTIPLIER + traits.ambush, 1),
        "noticed in light from": noticed_within(traits, lit=True, shining=hero.flame is not None),
        "noticed in the dark from": noticed_within(traits, lit=False, shining=False),
        "sight in the dark": 1 if traits.blind else max(traits.night_sight, 1),
        "senses": max(traits.senses, 0),
    }
    if brief:
        del found["damage a turn"], found["blows on you do"]
    else:
        more |= _upkeep(hero) | _damage(hero)
    return found | {key: str(value) for key, value in more.items()}


def _upkeep(hero: Actor) -> dict[str, object]:
    traits = hero.traits
    found: dict[str, object] = {"Gloom in the dark": f"{max(100 + traits.gloom_rate, 0)}%"}
    if (flame := hero.flame) and (light := flame.light):
        found["light radius"] = widened(light, traits.radiance).radius
    if not hero.ember:
        found["turns of light"] = fuel_carried(hero) * 100 // fuel_rate(hero)
    if hero.food is not None:
        found["food for a full heal"] = food_to_heal(hero, hero.max_hp)
    return found | {"healing rate": f"{max(100 + traits.mending, 0)}%"}


def _damage(hero: Actor) -> dict[str, object]:
    strength, blow = Strength.of(hero), odds.blow(hero)
    found: dict[str, object] = {"a blow heals up to": (blow.high * hero.traits.leech + 50) // 100}
    for item in hero.pack:
        kind = item.kind
        if kind.stacks and kind.thrown.low and not (kind.family or kind.shatters or kind.fuel):
            found[kind.name] = odds.missile_damage(hero, item)
    for ability in hero.abilities:
        if amount := _first_harm(ability.effects):
            found[capitalised(ability.name)] = strength.harm(amount, to_self=False)
    return found


def _devices(world: World, hero: Actor) -> Figures:
    """The damage of the first few wands and flasks that are known."""
    found = {}
    for item in map(world.apparent, hero.pack):
        kind, strength = item.kind, Strength.of(hero)
        if amount := _first_harm(kind.effects if kind.aimed else kind.shatters):
            strength = strength._replace(potency=strength.potency + POTENCY_PER_BONUS * item.bonus)
            found[kind.name] = str(strength.harm(amount, to_self=False))
    return dict(list(found.items())[:MOST_DEVICES])


def _first_harm(effects: fx.Effects) -> Dice | None:
    harms = (e for e in fx.unfolded(effects) if isinstance(e, fx.Harm | fx.Shock | fx.Drain))
    return next((each.amount for each in harms), None)


def own_statuses(gain: Traits) -> list[StatusKind]:
    """The good statuses that it puts on its owner."""
    found = [e for key in TRIGGERS for e in _on_owner(getattr(gain, key), key not in VICTIMS)]
    for ability in gain.abilities:
        inward = ability.aim == "self"
        found += _on_owner(ability.effects, inward and ability.shape == "cell")
        found += _on_owner(ability.after, inward)
    statuses = dict.fromkeys(e.status for e in found if isinstance(e, fx.Inflict))
    return [each for each in statuses if isinstance(each, StatusKind) and not each.harmful]


def _on_owner(effects: fx.Effects, inward: bool) -> Iterator[fx.Effect]:
    for effect in effects:
        if inward:
            yield effect
        stays = inward and isinstance(effect, fx.When | fx.Chance)
        yield from _on_owner(effect.children, stays or isinstance(effect, fx.Inward))
