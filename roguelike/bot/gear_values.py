"""What a piece of gear adds to the strength of a hero with a certain build."""

from collections import Counter
from functools import lru_cache
from math import log

from roguelike.api.definitions import (
    ActorKind,
    Effects,
    Family,
    Inflict,
    Perk,
    Traits,
    gives,
    needs,
    summed,
)
from roguelike.api.model import HERO_ID, Actor, Item, added_armour, perks_of, ring_percent
from roguelike.api.queries import POTENCY_PER_BONUS, odds
from roguelike.bot.build import worth_to
from roguelike.bot.evaluation import OFTEN, USUAL_BLOW, WORTH, estimate, mean, worth

UNTRIED_WORTH = 0.08  # For a rune or a ring that has yet to be tried.
MOST_AIM = 25  # More accuracy than this would only add to a certainty.
ARMOUR_SHARE = 0.85  # Of all harm, what armour softens.
BEST_PERK = 0.16
RENEWED = 0.7
STAFF_PERKS = 0.5  # They only guard, where a weapon's and a suit's are at work in every fight.
USUAL_AMMO = 2
FULL_LEANING = 3  # How many parts of a build must want a thing, for it to count in full.
NOISE, NOISE_TO_AMBUSHER = 0.006, 0.05  # What each cell of it costs.


class GearValues:
    """Worths on the scale of `evaluation.worth`, for one build.

    They never depend on what is being worn, or two items could each look better from the other.
    """

    def __init__(self, kind: ActorKind, build: tuple[Traits, ...]) -> None:
        self._hero = Actor.new(HERO_ID, kind, 0)
        self._hero.talents = list(build)  # type: ignore[arg-type]  # Only their traits are read.
        self._hero.refresh()
        wanted = Counter(word for part in build for word in needs(part))
        wanted["ambushes"] += 2 * sum("ambushes" in gives(part) for part in build)
        wanted["devices"] += sum(part.potency > 0 for part in build)
        self.ambusher, self.marksman, self.caster, self.smiter = (
            min(wanted[word] / FULL_LEANING, 1)
            for word in ("ambushes", "missiles", "devices", "heavy blows")
        )
        self._known: dict[object, float] = {}

    def strength(self, item: Item) -> float:
        """What an item adds when worn or, if it is a staff, what its enchantment does."""
        key = item.kind, item.bonus, item.old_bonus, item.veiled or item.rune
        if key not in self._known:
            self._known[key] = self._strength(item)
        return self._known[key]

    def _strength(self, item: Item) -> float:
        kind = item.kind
        if isinstance(kind, Family):
            return UNTRIED_WORTH if kind.slot else 0
        parts: list[Traits] = [kind, *perks_of(item)]
        parts += [item.rune] if item.rune and not item.veiled else []
        total = UNTRIED_WORTH * item.veiled + sum(
            map(self._worth, parts if kind.slot else parts[1:])
        )
        match kind.slot:
            case "weapon":
                return total + self._weapon(item, parts)
            case "armour":
                toughness = max(10 + kind.armour + added_armour(item), 5) / 10
                return total + ARMOUR_SHARE * log(toughness) - WORTH["armour"] * kind.armour
            case "bow":
                rate = (mean(odds.weapon_damage(item)) + USUAL_AMMO) * 100 / kind.time
                return total + (0.25 + 0.6 * self.marksman) * log(max(rate, 1))
            case "ring":
                plain, raised = (summed(((kind, n),)) for n in (0, ring_percent(item)))
                return total + self._numbers(raised) - self._numbers(plain)
        return STAFF_PERKS * total + self._staff(item)

    def _worth(self, traits: Traits) -> float:
        shooting = _harm(traits.on_bowshot) * (0.1 + 0.4 * self.marksman)
        total = worth_to(self._hero, traits) + shooting
        for key in ("on_hit", "on_struck"):
            total -= OFTEN[key] * _only_renewed(getattr(traits, key))
        if isinstance(traits, Perk):
            total = min(total, BEST_PERK)
        return total + self._leaning(traits)

    def _numbers(self, traits: Traits) -> float:
        return worth(traits) + self._leaning(traits)

    def _leaning(self, traits: Traits) -> float:
        """What its numbers mean to this build, beyond what they mean to anyone."""
        noise = traits.step_noise + traits.blow_noise / 2
        sly = 0.06 * traits.ambush + 0.02 * traits.stealth - NOISE_TO_AMBUSHER * noise
        return (
            self.ambusher * sly
            - NOISE * noise
            + self.marksman * 0.004 * traits.marksmanship
            + self.caster * (0.003 * traits.potency + 0.001 * traits.recharging)
        )

    def _weapon(self, item: Item, parts: list[Traits]) -> float:
        """What a hit sets off is worth more on a quick weapon, and a smite on a heavy one."""
        kind, blow = item.kind, max(mean(odds.weapon_damage(item)), 1)
        quickness = 100 / kind.time
        hits = tuple(effect for part in (self._hero.traits, *parts) for effect in part.on_hit)
        on_hit = min(OFTEN["on_hit"] * (_harm(hits) - _only_renewed(hits)), 0.6)
        aim = min(kind.accuracy + odds.ACCURACY_PER_BONUS * item.bonus, MOST_AIM) - kind.accuracy
        slow = max(kind.time - 100, 0) / 1000  # A slow blow is more often caught by a wind-up.
        melee = 1 - 0.3 * max(self.marksman, self.caster)
        pace = (on_hit - 0.2 * self.smiter) * log(quickness)
        return melee * log(blow * quickness) + pace + WORTH["accuracy"] * aim - slow

    def _staff(self, item: Item) -> float:
        does = estimate(item.kind.effects)
        power = min((does.damage + 5 * does.lost_turns) / 12, 1)
        growth = log(1 + POTENCY_PER_BONUS * item.bonus / 100)
        growth += 0.3 * log(item.capacity / item.kind.charges) if item.kind.charges else 0
        return (0.15 + 0.35 * self.caster) * power * growth


def _harm(effects: Effects) -> float:
    """What effects do to a foe, in plain blows."""
    dealt = estimate(effects)
    return dealt.damage / USUAL_BLOW + min(dealt.lost_turns, 1.5)


def _only_renewed(effects: Effects) -> float:
    """How much of that is lost, because a status that every blow gives is mostly there already."""
    return RENEWED * _harm(tuple(effect for effect in effects if isinstance(effect, Inflict)))


def values_for(hero: Actor) -> GearValues:
    """What gear is worth to a hero with this build."""
    return _values(hero.kind, tuple(hero.build))


_values = lru_cache(maxsize=64)(GearValues)
