"""Weighing the answers to a wind-up: step off, spoil it, outrun it, break its line, or take it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from roguelike.api.definitions import effects as fx
from roguelike.api.model import TICKS_PER_TURN, WAIT, Actor, Cell, Command
from roguelike.api.queries import (
    ends_by_waiting,
    followed,
    is_mark_to_stay_on,
    odds,
    struck_by_step,
)
from roguelike.bot.combat_options import Option
from roguelike.bot.evaluation import Estimate, estimate, has, mean
from roguelike.bot.ground import ground_harm, standing_harm
from roguelike.bot.light import tend_flame
from roguelike.bot.movement import is_standable
from roguelike.bot.observation import Observation
from roguelike.bot.outcome import Outcome
from roguelike.bot.shooting import missile
from roguelike.bot.threat import Threat

LEAST_HARM = 3  # Of a wind-up that does something which has no price, such as a theft.
UNKNOWN_HARM = 0.25  # The share of full health that marks from something unseen are taken to cost.
LATER_STEP = 0.8  # In turns. Less than one, as the wind-up may be ended some other way meanwhile.
FURTHEST = 4  # Steps to get clear.
BOLD_ABOVE = 0.25  # The share of health below which a turn is better spent on staying alive.
IN_REACH = 0.5  # What it is worth to have a blow to strike next turn.


def should_keep_still(obs: Observation) -> bool:
    """Whether to wait, though there is a foe to fight. Never on a mark that would wound."""
    hero = obs.hero
    if hero.hp < hero.max_hp * BOLD_ABOVE:
        return False
    if obs.here not in obs.marked:
        return any(ends_by_waiting(status) for status in hero.statuses)
    return is_mark_to_stay_on(obs.here, obs.winding)


class Answer(NamedTuple):
    """What to do about the marks underfoot."""

    command: Command
    taken: float  # The damage that is expected from them all the same.
    escapes: bool  # Whether it is what keeps them off the hero.


class Marks:
    """What the wind-ups in view would cost a hero who ended an action on one cell or another."""

    def __init__(self, obs: Observation, threat: Threat, may_light: bool, last_seen: float) -> None:
        self._obs, self._threat, self._may_light = obs, threat, may_light
        self._harm = {foe: self._harm_from(foe) for foe in obs.winding}
        explained = {cell for foe in obs.winding if foe.windup for cell in foe.windup.cells}
        self._unexplained = set(obs.marked) - explained
        self.worst = max((harm.damage for harm in self._harm.values()), default=last_seen)
        self._unknown = max(UNKNOWN_HARM * obs.hero.max_hp, last_seen)
        self._standing = threat.cost_of(standing_harm(obs))
        self._covered: dict[tuple[Actor, Cell], bool] = {}
        self._ways_out: dict[tuple[Cell, int], int | None] = {}

    def _harm_from(self, foe: Actor) -> Estimate:
        assert foe.windup
        hero, effects = self._obs.hero, foe.windup.ability.effects
        outcome, harm = Outcome(self._obs, self._threat), Estimate()
        harm.add(estimate(effects, hero.kind, self._obs.facts(hero, foe)))
        harm.damage = odds.boosted(round(harm.damage), hero.traits.frailty)
        harm.damage += harm.blows * odds.wound(round(mean(odds.blow(foe))), foe, hero)
        for effect in fx.unfolded(effects):
            if isinstance(effect, fx.Push) and not hero.traits.steadfast:
                outcome.push(hero, effect.distance, foe.cell)
            if effect.harmful and not has(effects, fx.When):
                harm.damage = max(harm.damage, LEAST_HARM)
        harm.add(outcome.harm.get(hero, Estimate()))
        return harm

    def _covers(self, foe: Actor, cell: Cell) -> bool:
        obs, windup = self._obs, foe.windup
        if (foe, cell) not in self._covered and windup:
            moved = followed(obs.around, foe, windup, cell)
            seen = moved is not windup or cell in obs.marked
            self._covered[foe, cell] = seen and cell in moved.cells
        return self._covered[foe, cell]

    def _steps_left(self, foe: Actor, time: int) -> int:
        """How many steps the hero would have, after an action of this time, before it lands."""
        assert foe.windup
        hero = self._obs.hero
        ticks = max(-(foe.energy // foe.speed), 0)
        energy = hero.energy + ticks * hero.speed - time * TICKS_PER_TURN
        step = odds.step_time(hero, self._obs.level.terrain.floor) * TICKS_PER_TURN
        return max(energy // step + 1, foe.windup.not_before - hero.actions - 1, 0)

    def _steps_to_clear(self, start: Cell, most: int) -> int | None:
        if (start, most) not in self._ways_out:
            self._ways_out[start, most] = self._find_way_out(start, most)
        return self._ways_out[start, most]

    def _find_way_out(self, start: Cell, most: int) -> int | None:
        obs, seen, edge = self._obs, {start}, [start]
        for steps in range(1, 1 if obs.hero.traits.holds else min(most, FURTHEST) + 1):
            near = {each for cell in edge for each in obs.grid.neighbours(cell)} - seen
            seen |= near
            edge = [cell for cell in near if is_standable(obs, cell)]
            for cell in edge:
                clear = not any(self._covers(other, cell) for other in obs.winding)
                if clear and not obs.level.memory.at(cell).hazard:
                    return steps
        return None

    def harm_after(self, option: Option) -> tuple[Estimate, float]:
        """The harm that would land after an action, and the turns it would take to avoid more."""
        obs, harm, later = self._obs, Estimate(), 0.0
        cell = option.to or obs.here
        for foe in obs.winding:
            left = 1 - option.spoils.get(foe, 0)
            if left and self._covers(foe, cell):
                steps = self._steps_to_clear(cell, self._steps_left(foe, option.time))
                if steps is None:
                    harm.add(self._harm[foe], left)
                else:
                    cheaper = min(LATER_STEP * steps, self._threat.cost_of(self._harm[foe]))
                    later = max(later, left * cheaper)
        if cell in self._unexplained:
            harm.damage += self._unknown
        return harm, later

    def value(self, option: Option) -> float:
        """An option's worth, less what the marks and the foes beside it would then cost."""
        obs, threat, cell = self._obs, self._threat, option.to or self._obs.here
        harm, later = self.harm_after(option)
        gaps = {foe: obs.grid.distance(cell, foe.cell) for foe in threat.order}
        blows = sum(threat.melee[foe] for foe, gap in gaps.items() if gap == 1 and not foe.windup)
        place = IN_REACH if 1 in gaps.values() else -gaps[threat.order[0]] / 10
        # A chance of spoiling it is no safety, if all of it would kill.
        sure = {foe: chance for foe, chance in option.spoils.items() if chance == 1}
        whole = harm if sure == option.spoils else self.harm_after(replace(option, spoils=sure))[0]
        share = harm.damage / whole.damage if whole.damage else 1
        cost = share * threat.cost_of(whole) + later + blows * option.time / 200 / threat.pace
        if cell == obs.here:
            cost += self._standing
        return option.worth + place - cost

    def answer(self, others: list[Option]) -> Answer:
        """The best of every step, blow and shot, and of these other options."""
        stay = Option(0, WAIT, True)
        best = max(
            [*self._blows(), *self._steps(), *self._relighting(), *others, stay], key=self.value
        )
        taken = self.harm_after(best)[0].damage
        return Answer(best.command, taken, taken < self.harm_after(stay)[0].damage)

    def _blows(self) -> Iterator[Option]:
        obs, hero, threat = self._obs, self._obs.hero, self._threat
        for rank, foe in enumerate(threat.order):
            fragile = bool(foe.windup and foe.windup.ability.fragile)
            if obs.gap(foe) == 1 and not hero.traits.afraid:
                spoils = (1 if fragile else _kill_chance(hero, foe)) * odds.hit_chance(hero, foe)
                blow = Option(1 - rank / 50, obs.step_to(foe.cell), True, {foe: spoils / 100})
                yield replace(blow, time=odds.blow_time(hero))
            elif shot := missile(obs, foe):
                hits = odds.dodged(odds.THROWN_ACCURACY, foe) / 100
                ends = {foe: hits if fragile or shot[0] > foe.hp else 0}
                yield Option(min(hits * shot[0] / threat.dealt[foe], 1), shot[1], True, ends)

    def _relighting(self) -> Iterator[Option]:
        obs, hero = self._obs, self._obs.hero
        foiled = {}
        for foe in obs.winding if not obs.flame else ():
            lit = obs.facts(hero, foe) - {"dark"} | {"lit"}
            if foe.windup and not estimate(foe.windup.ability.effects, hero.kind, lit).hostile:
                foiled[foe] = 1.0
        if foiled and self._may_light and (light := tend_flame(obs, wanted=True)):
            yield Option(0, light, True, foiled)

    def _steps(self) -> Iterator[Option]:
        obs, hero = self._obs, self._obs.hero
        for cell in () if hero.traits.holds else obs.grid.neighbours(obs.here):
            if is_standable(obs, cell):
                struck = struck_by_step(obs.world, hero, cell)
                if struck and "reach" in hero.traits.styles:
                    yield Option(1, obs.step_to(cell), True, time=odds.blow_time(hero))
                    continue
                ground = obs.level.memory.at(cell)
                harm = ground_harm(obs, hero, cell)
                harm.damage += obs.fuses.get(cell, 0) + LEAST_HARM * ground.hazard
                worth = bool(struck) - self._threat.cost_of(harm)
                time = odds.step_time(hero, ground)
                yield Option(worth, obs.step_to(cell), True, {}, cell, time)


def _kill_chance(hero: Actor, foe: Actor) -> float:
    """The chance that a blow which hits would kill."""
    blow = odds.blow(hero)
    low, high = odds.wound(blow.low, hero, foe), odds.wound(blow.high, hero, foe)
    return min(max((high - foe.hp + 1) / (high - low + 1), 0), 1)
