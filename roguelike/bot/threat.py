"""How a fight would go, and what harm to either side is worth in it."""

from functools import lru_cache
from math import exp

from roguelike.api.definitions import Ability, Effects
from roguelike.api.definitions import effects as fx
from roguelike.api.model import Actor, AiState
from roguelike.api.queries import BAR, odds, usual_speed
from roguelike.bot.evaluation import Estimate, estimate, mean, of_type, statuses_in, worth

MORTAL_SHARE = 0.75  # Of the hero's health. An average of this much might be all of it.
CRIPPLED = 0.7  # The share of its strength below which a foe is not worth hindering further.
DEATH = 50  # What the risk of it costs, in turns.
DODGED_WINDUPS = 0.3  # The share of wind-ups that land all the same.


def _melee_rate(attacker: Actor, defender: Actor) -> float:
    """Damage in one turn of the clock."""
    blow = odds.wound(round(mean(odds.blow(attacker))), attacker, defender, surprise=False)
    extra = estimate(attacker.traits.on_hit, defender.kind).damage / 2
    chance = odds.hit_chance(attacker, defender) / 100
    return (blow + extra) * chance * usual_speed(attacker) / odds.blow_time(attacker)


@lru_cache(maxsize=4096)
def _ability_rate(ability: Ability) -> float:
    dealt = estimate(ability.effects + ability.after)
    damage = dealt.damage + 8 * dealt.blows + 3 * dealt.lost_turns + 15 * dealt.helpers
    damage += dealt.heals / 3 + 4 * dealt.gained_turns if ability.aim == "friend" else 0
    dodged = ability.windup and dealt.hostile and not ability.follows
    return damage / ability.cooldown * (DODGED_WINDUPS if dodged else 1)


@lru_cache(maxsize=4096)
def _death_factor(on_death: Effects) -> float:
    """How much sooner to kill a foe, for what its death would do to its friends."""
    whens = of_type(on_death, fx.When)
    left = [s for each in whens if each.target == "friend" for s in statuses_in(each.effects)]
    return 1 if not left else 4 if left[0].harmful else 0.2


class Threat:
    """How a fight would go if the hero just traded blows. `danger` is the share of health lost.

    It prices everything else in turns of those blows. Unless the hero is `skilled`, the foes are
    taken as they come, and nothing is made of the ground.
    """

    def __init__(self, hero: Actor, foes: list[Actor], skilled: bool = True) -> None:
        self._hero, self.skilled = hero, skilled
        self.melee = {foe: _melee_rate(foe, hero) for foe in foes}
        self.rate = {foe: self.melee[foe] + sum(map(_ability_rate, foe.abilities)) for foe in foes}
        self.dealt = {foe: max(_melee_rate(hero, foe), 0.1) for foe in foes}
        # Whatever does most harm for the time it takes to kill is best killed first.
        self.order = sorted(foes, key=self.urgency, reverse=True) if skilled else foes
        turns = self.loss = 0.0
        for foe in self.order:
            turns += foe.hp / self.dealt[foe]
            self.loss += turns * self.rate[foe]
        self.danger = self.loss / hero.hp
        self._most_urgent = max(*map(self.urgency, foes), 0.01)
        self.pace = max(sum(self.rate.values()), 1)  # The health that a wasted turn costs.

    def urgency(self, foe: Actor) -> float:
        """The harm that is ended by each turn spent on a foe, its help to others included."""
        idle = 0.3 if foe.traits.helpless else 1
        on_death = (
            _death_factor(foe.traits.on_death) if foe.traits.on_death and len(self.rate) > 1 else 1
        )
        return idle * on_death * self.rate[foe] / max(foe.hp / self.dealt[foe], 1)

    def worth_of(self, dealt: Estimate, foe: Actor, gap: int) -> float:
        """What some harm to a foe is worth."""
        lasts = foe.hp / self.dealt[foe]
        if dealt.removes:
            return max(lasts, 1)
        able = exp(sum(worth(status) for status in foe.statuses if status.harmful))
        fresh = 0 if able < CRIPPLED or foe.robbed_of_turn else able
        lost = fresh * min(dealt.lost_turns, lasts) / (1 + max(gap - 2, 0))
        turns = min(dealt.damage / self.dealt[foe] + dealt.blows, max(lasts, 1) + 0.3)
        return (turns + lost) * max(min(self.urgency(foe) / self._most_urgent, 1), 0.5)

    def cost_of(self, harm: Estimate) -> float:
        """What some harm to the hero costs. The nearer it comes to killing, the dearer it is."""
        share = 1 if harm.removes else harm.damage / self._hero.hp
        mortal = DEATH if share > MORTAL_SHARE else 0
        return harm.damage * (1 + 3 * share) / self.pace + harm.lost_turns + mortal

    def ability_share(self, foe: Actor) -> float:
        """How much of a foe's harm comes from its abilities."""
        return 1 - self.melee[foe] / max(self.rate[foe], 0.1) if foe in self.rate else 0


def worst_next_turn(hero: Actor, foes: list[Actor], gaps: list[int]) -> float:
    """The most that could be lost before the hero acts again."""
    total = float(sum(status.damage for status in hero.statuses) * 2)
    total += estimate(hero.traits.on_beat).damage
    for foe, gap in zip(foes, gaps, strict=True):
        pace = foe.speed + (usual_speed(foe) - foe.speed) * BAR  # As on the turn of the beat.
        actions = -(-pace * max(odds.blow_time(hero), 100) // (hero.speed * 100))
        blow = odds.wound(odds.blow(foe).high, foe, hero) + estimate(foe.traits.on_hit).damage / 2
        sudden = (estimate(ability.effects) for ability in foe.abilities if not ability.windup)
        shots = [each.damage * 1.3 + each.blows * blow for each in sudden]
        total += max(blow * max(actions - gap + 1, 0), max(shots, default=0))
    return total


def closes_in(foe: Actor) -> bool:
    """Whether a foe will come to the hero, and need not be chased."""
    kind = foe.kind
    holds_back = kind.keeps_away or kind.confined or kind.to_flame == "shuns" or foe.traits.holds
    unable = foe.fleeing or foe.traits.helpless or "reach" in foe.traits.styles
    return foe.mind is AiState.HUNTING and not (holds_back or unable)
