"""How a fight would go if the hero just traded blows."""

from functools import cache

from roguelike.bot.appraisal import estimate, mean
from roguelike.content.abilities import Ability
from roguelike.model.actor import Actor
from roguelike.rules import odds

DODGED_WINDUPS = 0.3  # The share of wind-ups that land all the same.


def melee_rate(attacker: Actor, defender: Actor) -> float:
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
    def __init__(self, hero: Actor, foes: list[Actor]) -> None:
        self.rate = {
            foe: melee_rate(foe, hero) + sum(map(_ability_rate, foe.abilities)) for foe in foes
        }
        self.dealt = {foe: max(melee_rate(hero, foe), 0.1) for foe in foes}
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
