"""What effects and traits are worth, roughly."""

from functools import lru_cache
from math import exp, log
from typing import TypeAlias, TypeVar

from msgspec import Struct, structs

from roguelike.api.definitions import (
    Ability,
    ActorKind,
    Dice,
    Effects,
    StatusKind,
    TerrainKind,
    Traits,
    unfolded,
)
from roguelike.api.definitions import effects as fx
from roguelike.api.queries import BAR, odds

# What a `when` may ask about someone: its targets that are true, their statuses and their ground.
Facts: TypeAlias = frozenset[object]
E = TypeVar("E", bound=fx.Effect)

FIGHT_TURNS = 8  # No status is worth more turns than a fight lasts.
USUAL_BLOW = 9

# What one point of each trait adds to the logarithm of an actor's fighting strength.
WORTH = {
    "might": 0.009, "accuracy": 0.008, "dodge": 0.014, "armour": 0.055, "frailty": -0.01,
    "blow_time": -0.01, "step_time": -0.002, "leech": 0.012, "regen": 0.2, "potency": 0.003,
    "marksmanship": 0.002, "mending": 0.0006, "recharging": 0.0006, "appetite": -0.001,
    "fuel_use": -0.0004, "stealth": 0.015, "ambush": 0.04, "night_sight": 0.01, "senses": 0.005,
    "radiance": 0.01, "reflects": 0.08, "steadfast": 0.03, "unseen": 0.2, "flies": 0.03,
    "staggers": -0.7, "blind": -0.2, "afraid": -1.2, "silenced": -0.2, "holds": -0.2,
    "helpless": -3, "unhealing": -0.3, "rabid": -0.4,
}  # fmt: skip
# Likewise, for each turn that a trigger wins whenever it is set off.
OFTEN = {
    "on_hit": 0.6, "on_struck": 0.42, "on_dodge": 0.3, "on_ambush": 0.1, "on_shot": 0.2,
    "on_shove": 0.1, "on_shatter": 0.08, "on_use": 0.1, "on_ability": 0.2, "on_slay": 0.2,
}  # fmt: skip
MET = {"winding": 0.12, "unhurt": 0.25, "lit": 0.7}  # How often, if not about one time in three.
ABILITY = 0.1
TURNS_PER_ROUSED = 0.08  # What it is worth to have a turn off every cooldown.


class Estimate(Struct):
    """What some effects would do to whoever they land on."""

    damage: float = 0
    blows: float = 0  # Of the source's own.
    lost_turns: float = 0
    removes: bool = False
    foes_only: bool = False
    heals: int = 0
    cures: bool = False
    gained_turns: float = 0
    helpers: int = 0
    escapes: bool = False
    interrupts: bool = False  # Whether they would spoil a wind-up.

    def add(self, other: "Estimate", share: float = 1) -> None:
        """Add the harm in another estimate, or a share of it."""
        self.damage += share * other.damage
        self.blows += other.blows
        self.lost_turns += min(share, 1) * other.lost_turns
        self.removes |= other.removes

    @property
    def hostile(self) -> bool:
        """Whether they would do a foe any harm."""
        return bool(self.damage or self.blows or self.lost_turns or self.removes)


def mean(dice: Dice) -> float:
    """The average roll."""
    return (dice.low + dice.high) / 2


@lru_cache(maxsize=2**12)
def has(effects: Effects, *types: type) -> bool:
    """Whether any of the effects, or of their children, is of one of these types."""
    return any(isinstance(effect, types) for effect in _unfolded(effects))


def of_type(effects: Effects, wanted: type[E]) -> list[E]:
    """Those of the effects, and of their children, that are of this type."""
    return [effect for effect in _unfolded(effects) if isinstance(effect, wanted)]


@lru_cache(maxsize=2**12)
def _unfolded(effects: Effects) -> Effects:
    return tuple(unfolded(effects))


@lru_cache(maxsize=2**12)
def statuses_in(effects: Effects) -> tuple[StatusKind, ...]:
    """The statuses that effects would give."""
    given = (effect.status for effect in of_type(effects, fx.Inflict))
    return tuple(status for status in given if isinstance(status, StatusKind))


@lru_cache(maxsize=2**14)
def estimate(
    effects: Effects, victim: ActorKind | None = None, facts: Facts | None = None
) -> Estimate:
    """What effects would do to a victim of this kind, or to anyone. Never change the result.

    Without the `facts` about the victim, a condition is taken to be met now and then.
    """
    total = Estimate()
    _add(total, effects if facts is None else _settled(effects, facts), 1, victim)
    if victim and victim.boss:
        total.lost_turns, total.removes = total.lost_turns / 3, False
    return total


def _settled(effects: Effects, facts: Facts) -> Effects:
    """The same effects, with each condition replaced by what would come of it."""
    settled: list[fx.Effect] = []
    for effect in effects:
        if isinstance(effect, fx.When) and not effect.me:
            terms = {effect.target, effect.status, effect.terrain} - {"anyone", None}
            settled += _settled(effect.effects, facts) if terms <= facts else ()
        elif isinstance(effect, fx.Bolt | fx.Blast | fx.Around | fx.Chain | fx.Chance):
            settled.append(structs.replace(effect, effects=_settled(effect.effects, facts)))
        else:
            settled.append(effect)
    return tuple(settled)


def _add(total: Estimate, effects: Effects, share: float, victim: ActorKind | None) -> None:
    for effect in effects:
        match effect:
            case fx.Harm() | fx.Drain() | fx.Shock():
                total.damage += share * mean(effect.amount)
            case fx.Smite():
                total.blows += share * effect.percent / 100
            case fx.Ignite():
                if not victim or all(status.id != "burning" for status in victim.immune):
                    total.damage += share * 6
            case fx.Inflict(status=StatusKind() as status):
                if not victim or status not in victim.immune:
                    _add_status(total, status, share * min(effect.turns, FIGHT_TURNS))
            case fx.Delay():
                total.lost_turns += share * effect.time / 100
            case fx.Push():
                total.lost_turns += share * effect.distance / 3
            case fx.Spill(terrain=TerrainKind(hazard=True) as ground):
                burns = (fx.Ignite(),) if ground.aflame and not has(effects, fx.Ignite) else ()
                _add(total, burns + ground.on_stand, share, victim)
            case fx.Quicken():
                total.gained_turns += share * effect.time / 100
            case fx.Rouse():
                total.gained_turns += share * effect.turns * TURNS_PER_ROUSED
            case fx.Prolong():
                total.lost_turns += share * effect.turns / 10
            case fx.Lull():
                total.blows += 0 if victim and victim.boss else share * odds.SNEAK_MULTIPLIER
                total.interrupts |= not (victim and victim.boss)
            case fx.Teleport():
                total.removes = total.escapes = not effect.within
                total.interrupts |= not (victim and victim.boss)
            case fx.Kill() | fx.Befriend() | fx.Transform() | fx.Fall():
                total.removes = share == 1
            case fx.Heal():
                total.heals += effect.percent
            case fx.Cure():
                total.cures = True
            case fx.Summon():
                total.helpers += effect.count
            case fx.Release(gas=TerrainKind() as gas):
                _add(total, gas.on_stand, share * 2, victim)
            case fx.Bolt():
                _add(total, effect.effects, share, victim)
            case fx.Chance():
                _add(total, effect.effects, share * effect.percent / 100, victim)
            case fx.When():
                sure = effect.target in ("foe", "other") and not effect.status
                total.foes_only |= effect.target in ("foe", "other")
                _add(
                    total,
                    effect.effects,
                    share * (1 if sure else MET.get(effect.target, 0.35)),
                    victim,
                )
            case fx.Inward():
                pass  # Its children land on the source.
            case _:
                _add(total, effect.children, share, victim)


@lru_cache(maxsize=2**12)
def own_share(effects: Effects) -> Estimate:
    """What effects would do to their own source."""
    return estimate(tuple(child for each in of_type(effects, fx.Inward) for child in each.effects))


def _add_status(total: Estimate, status: StatusKind, turns: float) -> None:
    at_end = estimate(status.on_end).damage if status.harmful else 0
    total.damage += (status.damage + estimate(status.on_beat).damage / BAR) * turns + at_end / 2
    total.interrupts |= status.helpless or status.silenced
    if status.harmful and not status.until:
        total.damage += own_share(status.on_step).damage * min(turns, 3)
    strength = worth(status)
    turns = min(turns, 2) if status.until else turns
    if status.harmful:
        total.lost_turns += turns * (1 - exp(min(strength, 0)))
    else:
        total.gained_turns += turns * min(max(strength, 0), 1)
        total.heals += int(status.regen * turns)


@lru_cache(maxsize=4096)
def worth(traits: Traits) -> float:
    """What traits add to the logarithm of fighting strength: 0.1 is about a tenth more."""
    total = 1.3 * log(traits.speed / 100) + 0.08 * len(traits.styles) + 0.05 * len(traits.immune)
    total += sum(each * float(getattr(traits, key)) for key, each in WORTH.items())
    if isinstance(traits, StatusKind):  # Its own effects may name it again.
        total += ABILITY * len(traits.abilities)
    else:
        total += sum(map(_ability_worth, traits.abilities))
        total += sum(
            often * _turns_won(_renewed(getattr(traits, key), often))
            for key, often in OFTEN.items()
        )
        for effects, often in (
            (traits.on_kill, 0.2),
            (traits.on_turn, 1),
            (traits.on_step, 0.5),
            (traits.on_wait, 0.15),
        ):
            own = estimate(_renewed(effects, often))
            total += often * (own.heals / 10 + min(own.gained_turns, 1) - own.damage / USUAL_BLOW)
    return total


def _renewed(effects: Effects, often: float) -> Effects:
    """Effects as they count when they land so often: a status is only renewed, never doubled."""
    most = round(1 / often)

    def counted(effect: fx.Effect) -> fx.Effect:
        if isinstance(effect, fx.Inflict):
            return structs.replace(effect, turns=min(effect.turns, most))
        inner = getattr(effect, "effects", ())
        return structs.replace(effect, effects=tuple(map(counted, inner))) if inner else effect

    return tuple(map(counted, effects))


def _turns_won(effects: Effects) -> float:
    """What effects that fall on foes, or on their own source, are worth in turns of plain blows."""
    dealt, own = estimate(effects), own_share(effects)
    harm = dealt.damage / USUAL_BLOW + dealt.blows + min(dealt.lost_turns, 1.5)
    gains = dealt.gained_turns + own.gained_turns + own.heals / 10 + 2 * dealt.helpers
    gains += has(effects, fx.Conjure)
    return harm + min(gains, 1.5)


def _ability_worth(ability: Ability) -> float:
    """More for what it does, for its area, and for being ready in every fight."""
    does = _turns_won(ability.effects + ability.after) * (1 if ability.shape == "cell" else 1.5)
    if ability.aim == "self":
        does += estimate(ability.effects).heals / 10
    return ABILITY + 0.08 * does * min(FIGHT_TURNS * 3 / ability.cooldown, 1.5)
