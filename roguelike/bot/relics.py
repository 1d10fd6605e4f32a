"""What a relic is worth to one hero: its gain less its price, each by how often it would come up.

A relic turns on conditions, fuel and Gloom, which `evaluation.worth` only guesses at or ignores.
"""

from collections.abc import Iterable

from roguelike.api.definitions import (
    Family,
    ItemKind,
    StatusKind,
    TerrainKind,
    Traits,
    all_effects,
    gives,
)
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor
from roguelike.api.queries import odds
from roguelike.bot.evaluation import USUAL_BLOW, WORTH, estimate, mean, of_type, worth

SEES_WITHOUT_FLAME = 4
FLAMELESS = 0.08  # For the fuel and the ambushes of one who can first do without a flame.
FOE_ACCURACY = 75
LONGEST_HELP = 3  # The turns of a status that the rest of a fight has room for.
# What one unit of each costs or gains, in turns of the hero's plain blows.
FUEL, GLOOM, NOISE, HEALING, HEALTH, UTILITY = 0.008, 0.04, 0.008, 0.05, 2, 2
# How often a condition holds in a fight: by chance, and when the hero's own build brings it about.
USUALLY = {"wounded": 0.3, "unhurt": 0.3, "open": 0.6, "walled": 0.4, "wet": 0.06}
SELDOM, ARRANGED = 0.1, 0.45
# Triggers whose effects land on their owner. The rest land on a foe.
INWARD = ("on_kill", "on_turn", "on_wait", "on_use", "on_ability", "on_lamp", "on_arrive")


def relic_worth(hero: Actor, relic: ItemKind, owned: Iterable[Traits]) -> float:
    """What it would add to the logarithm of the fighting strength of a hero who has these."""
    return _RelicValue(hero, relic, frozenset().union(*map(gives, (relic, *owned)))).total()


class _RelicValue:
    def __init__(self, hero: Actor, relic: ItemKind, brought: frozenset[str]) -> None:
        self._hero, self._relic, self._brought = hero, relic, brought
        self._sight = hero.traits.night_sight + relic.night_sight
        self._dark = 0.65 if self._sight >= SEES_WITHOUT_FLAME else 0.1
        self._blow_turns = odds.blow_time(hero) / 100
        self._rate = max(mean(odds.blow(hero)) / self._blow_turns, USUAL_BLOW / 2)
        self._casts = min(0.07 * len(hero.abilities), 0.25)  # In a turn.

    def total(self) -> float:
        relic, total = self._relic, self._rules()
        for key, often in self._frequencies().items():
            turns = 1 if key == "on_turn" else LONGEST_HELP
            total += often * self._turns(getattr(relic, key), key in INWARD, turns)
        for ability in relic.abilities:
            inward = ability.aim == "self" and ability.shape == "cell"
            gained = self._turns(ability.effects, inward) * (1 if inward else 1.5)
            gained += self._turns(ability.after, True) - FUEL * ability.fuel - ability.time / 100
            total += gained * 3 / ability.cooldown * (1 - self._dark if ability.fuel else 1)
        return total

    def _rules(self) -> float:
        """Its traits other than triggers and abilities."""
        relic, dark = self._relic, self._dark
        scales = {"unseen": dark, "fuel_use": 2 * (1 - dark), "radiance": 1 - dark, "ambush": 2}
        total = sum(w * getattr(relic, key) * scales.get(key, 1) for key, w in WORTH.items())
        if self._hero.traits.night_sight < SEES_WITHOUT_FLAME <= self._sight:
            total += FLAMELESS
        total += 0.03 * (len(relic.immune) + min(len(relic.at_home), 2))
        total += 0.12 * relic.notice + 0.004 * relic.defers + self._casts * 1.5 * relic.echoes
        total += WORTH["might"] * relic.gloom_might * (0.2 + dark / 3)
        return total - 0.002 * (dark * relic.gloom_rate + relic.gloom_in_light + 10 * relic.shaded)

    def _frequencies(self) -> dict[str, float]:
        """How many times each trigger goes off in a turn of fighting."""
        hero = self._hero
        hit = (FOE_ACCURACY - hero.traits.dodge - self._relic.dodge) / 100
        devices = sum(_is_device(item.kind) for item in hero.pack)
        return {
            "on_hit": 0.5 / self._blow_turns, "on_struck": 0.7 * hit, "on_dodge": 0.7 * (1 - hit),
            "on_kill": 0.15, "on_slay": 0.1, "on_turn": 1, "on_wait": 0.15, "on_step": 0.2,
            "on_shot": 0.2 * ("missiles" in self._brought), "on_shove": 0.05, "on_shatter": 0.03,
            "on_ambush": 0.03 + self._dark / 10, "on_ability": self._casts,
            "on_use": 0.1 + 0.05 * min(devices, 4), "on_lamp": 0.025, "on_arrive": 0.025,
        }  # fmt: skip

    def _turns(self, effects: fx.Effects, inward: bool, most: int = LONGEST_HELP) -> float:
        """The turns that effects win. A status counts for at `most` so many."""
        return sum(self._one(effect, inward, most) for effect in effects)

    def _one(self, effect: fx.Effect, inward: bool, most: int) -> float:
        match effect:
            case fx.When():
                return self._chance(effect) * self._turns(effect.effects, inward, most)
            case fx.Inward() | fx.Around() | fx.Blast():
                return self._turns(effect.effects, isinstance(effect, fx.Inward), most)
            case fx.Inflict(status=StatusKind() as status) if inward and not status.harmful:
                blows = self._turns(status.on_hit, False) + self._turns(status.on_struck, False) / 2
                after = self._turns(status.on_end, True) / 3
                used = 1 if most == 1 else min(effect.turns, most) / 2  # The fight may end first.
                return worth(status) * used + blows + after
            case fx.Smite():
                return effect.percent / 100 * self._blow_turns
            case fx.Sap():
                return -FUEL * effect.turns
            case fx.Gloom():
                return -GLOOM * effect.points * (0.5 if self._hero.traits.gloom_might else 1)
            case fx.Noise():
                return -NOISE * effect.loudness
            case fx.Toughen():
                return HEALTH * effect.amount
            case fx.Recharge() | fx.Survey():
                return UTILITY
            case fx.Spill(terrain=TerrainKind() as ground):
                return 0 if ground.wet else max(ground.time - 100, 0) / 100
            case fx.Release() | fx.Lull():  # One cloud, or one lost trail, serves a whole fight.
                return 0.3
        does = estimate((effect,))
        harm = does.damage / self._rate + min(does.lost_turns, LONGEST_HELP)
        return does.gained_turns + HEALING * does.heals - harm if inward else harm

    def _chance(self, when: fx.When) -> float:
        dark = self._dark
        chance = (USUALLY | {"dark": dark, "lit": 1 - dark, "flame": 1 - dark}).get(when.target, 1)
        spills = [spill.terrain for spill in of_type(all_effects(self._relic), fx.Spill)]
        if when.target == "wet" and "water" in self._brought:
            chance = ARRANGED
        if when.status:
            left = (e for each in spills if isinstance(each, TerrainKind) for e in each.on_enter)
            caught = any(isinstance(e, fx.Inflict) and e.status is when.status for e in left)
            chance *= ARRANGED if caught or when.status.name in self._brought else SELDOM
        if when.terrain:
            chance *= 0.7 * ARRANGED if when.terrain in spills else SELDOM
        return chance


def _is_device(kind: ItemKind) -> bool:
    """Whether it has charges. One that is not yet known is taken to, if it is pointed."""
    return kind.aimed if isinstance(kind, Family) else bool(kind.charges)
