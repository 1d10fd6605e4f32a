"""What effects and traits are worth, roughly, and how a fight would go."""

from dataclasses import dataclass
from functools import cache
from math import exp, log

from roguelike.base.rng import Dice
from roguelike.content import effects as fx
from roguelike.content.abilities import Ability
from roguelike.content.effects import Effects, unfolded
from roguelike.content.kinds import ActorKind
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind, Traits
from roguelike.model.actor import Actor
from roguelike.rules import odds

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
DODGED_WINDUPS = 0.3  # The share of wind-ups that land all the same.


@dataclass
class Estimate:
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

    @property
    def hostile(self) -> bool:
        """Whether they would do a foe any harm."""
        return bool(self.damage or self.blows or self.lost_turns or self.removes)


def mean(dice: Dice) -> float:
    """The average roll."""
    return (dice.low + dice.high) / 2


def has(effects: Effects, *types: type) -> bool:
    """Whether any of the effects, or of their children, is of one of these types."""
    return any(isinstance(effect, types) for effect in unfolded(effects))


@cache
def estimate(effects: Effects, victim: ActorKind | None = None) -> Estimate:
    """What effects would do to a victim of this kind, or to anyone."""
    total = Estimate()
    _add(total, effects, 1, victim)
    if victim and victim.boss:
        total.lost_turns, total.removes = total.lost_turns / 3, False
    return total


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
            case fx.Quicken():
                total.gained_turns += share * effect.time / 100
            case fx.Teleport():
                total.removes = total.escapes = not effect.within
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
                _add(total, effect.effects, share * (1 if sure else 0.35), victim)
            case fx.Inward():
                pass  # Its children land on the source.
            case _:
                _add(total, effect.children, share, victim)


def _add_status(total: Estimate, status: StatusKind, turns: float) -> None:
    at_end = estimate(status.on_end).damage if status.harmful else 0
    total.damage += status.damage * turns + at_end / 2
    strength = worth(status)
    turns = min(turns, 2) if status.until else turns
    if status.harmful:
        total.lost_turns += turns * (1 - exp(min(strength, 0)))
    else:
        total.gained_turns += turns * min(max(strength, 0), 1)
        total.heals += int(status.regen * turns)


@cache
def worth(traits: Traits) -> float:
    """What traits add to the logarithm of fighting strength: 0.1 is about a tenth more."""
    total = 1.3 * log(traits.speed / 100) + 0.08 * len(traits.styles) + 0.05 * len(traits.immune)
    total += sum(each * float(getattr(traits, key)) for key, each in WORTH.items())
    total += 0.22 * len(traits.abilities)
    if not isinstance(traits, StatusKind):  # A status's own effects may name it again.
        for effects, often in ((traits.on_hit, 1), (traits.on_struck, 0.7)):
            dealt = estimate(effects)
            total += often * (dealt.damage / USUAL_BLOW + dealt.blows + dealt.lost_turns) * 0.6
        for effects, often in ((traits.on_kill, 0.2), (traits.on_turn, 1), (traits.on_step, 0.5)):
            own = estimate(effects)
            total += often * (own.heals / 10 + own.gained_turns - own.damage / USUAL_BLOW)
    return total


def _melee_rate(attacker: Actor, defender: Actor) -> float:
    """Damage in one turn of the clock."""
    blow = odds.wound(round(mean(odds.blow(attacker))), attacker, defender, surprise=False)
    extra = estimate(attacker.traits.on_hit, defender.kind).damage / 2
    chance = odds.hit_chance(attacker, defender) / 100
    return (blow + extra) * chance * attacker.speed / odds.blow_time(attacker)


@cache
def _ability_rate(ability: Ability) -> float:
    dealt = estimate(ability.effects + ability.after)
    damage = dealt.damage + 8 * dealt.blows + 3 * dealt.lost_turns + 15 * dealt.helpers
    return damage / ability.cooldown * (DODGED_WINDUPS if ability.windup else 1)


class Threat:
    """How a fight would go if the hero just traded blows. `danger` is the share of health lost."""

    def __init__(self, hero: Actor, foes: list[Actor]) -> None:
        self.rate = {
            foe: _melee_rate(foe, hero) + sum(map(_ability_rate, foe.abilities)) for foe in foes
        }
        self.dealt = {foe: max(_melee_rate(hero, foe), 0.1) for foe in foes}
        # Whatever does most harm for the time it takes to kill is best killed first.
        self.order = sorted(foes, key=lambda foe: -self.rate[foe] * self.dealt[foe] / foe.hp)
        turns = self.loss = 0.0
        for foe in self.order:
            turns += foe.hp / self.dealt[foe]
            self.loss += turns * self.rate[foe]
        self.danger = self.loss / hero.hp


def worst_next_turn(hero: Actor, foes: list[Actor], gaps: list[int]) -> float:
    """The most that could be lost before the hero acts again."""
    total = float(sum(status.damage for status in hero.statuses) * 2)
    for foe, gap in zip(foes, gaps, strict=True):
        actions = -(-foe.speed * max(odds.blow_time(hero), 100) // (hero.speed * 100))
        blow = odds.wound(odds.blow(foe).high, foe, hero) + estimate(foe.traits.on_hit).damage / 2
        shots = [estimate(a.effects).damage * 1.3 for a in foe.abilities if not a.windup]
        total += max(blow * max(actions - gap + 1, 0), max(shots, default=0))
    return total
