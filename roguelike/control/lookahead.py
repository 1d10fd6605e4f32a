"""Rehearses each way that the dice could go, but for those that could not make things worse.

The worst roll is not always the highest: a miss leaves the hero in a wind-up that a hit would have
pushed them out of, and a weak blow leaves its victim alive. But most rolls decide nothing, so that
most turns need one rehearsal.
"""

from collections import deque
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from roguelike.control.known_world import KnownWorld
from roguelike.control.rehearsal import Moment, Rehearsal, Roll, Script
from roguelike.model import events as e
from roguelike.model.actor import ASLEEP, HERO_ID, Actor
from roguelike.model.commands import Command
from roguelike.model.world import World

# The work allowed, in moments. It is a count and not a time, so that every machine shows the same.
MOST_WORK = 260
WORK_TO_COPY = 6
ONLY_HARM = (e.Hit, e.MissileHit, e.Damaged, e.Healed, e.BadlyHurt, e.AbilityUsed, e.Threw, e.Used)


class Lookahead(NamedTuple):
    """Every rehearsal that was worth playing."""

    rehearsals: list[Rehearsal]
    complete: bool  # Or else there were too many.


def look_ahead(world: World, command: Command | None, time: int) -> Lookahead:
    """Rehearse a command, first with the likely worst rolls, and then with the fewest changed."""
    known, done = KnownWorld(world), list[Rehearsal]()
    scripts, work = deque[Script]([()]), 0
    while scripts and work < MOST_WORK:
        script = scripts.popleft()
        rehearsal = Rehearsal(known, command, time, script)
        done.append(rehearsal)
        work += WORK_TO_COPY + len(rehearsal.moments)
        judge = _RollJudge(world, rehearsal)
        for index in range(len(script), len(rehearsal.rolls)):
            before = script + (0,) * (index - len(script))
            scripts += [(*before, way) for way in judge.other_ways(rehearsal.rolls[index])]
    return Lookahead(done, not scripts)


class _RollJudge:
    """Says which rolls of a rehearsal are worth trying another way."""

    def __init__(self, world: World, rehearsal: Rehearsal) -> None:
        self._world, self._rehearsal, self._moments = world, rehearsal, rehearsal.moments

    def other_ways(self, roll: Roll) -> Iterable[int]:
        moment = self._moments[roll.moment]
        if roll.kind == "terrain":  # Too far from the hero to matter at once.
            matters = roll.moment < len(self._moments) - 1
        elif roll.deciding or (roll.kind == "choice" and self._only_places(moment)):
            matters = self._could_free_a_foe(roll)
        elif roll.kind == "amount":
            return self._telling_amounts(roll, moment)
        else:
            matters = roll.kind == "choice" or not self._only_harms(roll, moment)
        return range(1, roll.ways) if matters else ()

    def _only_harms(self, roll: Roll, moment: Moment) -> bool:
        """Whether a lucky roll did nothing but take health, and not enough to change a mind."""
        after = moment.events[roll.event :]
        wounds = [event for event in after if isinstance(event, e.Damaged)]
        staggers = moment.actor is not None and moment.actor.traits.staggers
        if not wounds or moment.changed_terrain or staggers:
            return False
        return all(isinstance(event, ONLY_HARM) for event in after) and not any(
            self._margins(wound.actor.id) for wound in wounds
        )

    def _only_places(self, moment: Moment) -> bool:
        """Whether a choice was of where a newcomer appears, or of what is stolen or made."""
        kinds = {type(event) for event in moment.events}
        placed = kinds & {e.Summoned, e.Split, e.Stole, e.Conjured}
        return bool(moment.actor and placed and e.Moved not in kinds)

    def _telling_amounts(self, roll: Roll, moment: Moment) -> list[int]:
        """The lowest roll, and the lowest to cross each line that the highest crossed."""
        wound = next((x for x in moment.events[roll.event :] if isinstance(x, e.Damaged)), None)
        if not wound or not wound.amount or not (margins := self._margins(wound.actor.id)):
            return []
        victim = self._by_id[wound.actor.id]
        if victim.traits.on_death or (victim.statuses and victim.kind.phases):
            return list(range(1, roll.ways))  # Poison may finish it later, and at a worse time.
        lowest = roll.ways - 1
        ways = {min(margin * roll.high // wound.amount, lowest) for margin in margins[1:]}
        return sorted({lowest, *ways} - {0})

    def _margins(self, victim: int) -> list[int]:
        """By how much a monster's wounds passed each level of health that matters, lowest first.

        The hero has none, since more harm is always worse.
        """
        monster = self._by_id.get(victim)
        if monster is None or monster.invulnerable:
            return []
        kind, left = monster.kind, monster.hp - self._wounds[victim]
        percents = {0, kind.flees_below, *(phase.below for phase in kind.phases), *self._needs}
        percents |= {ability.below for ability in monster.abilities}
        levels = {monster.max_hp * percent // 100 for percent in percents}
        if kind.lurks:
            levels.add(monster.max_hp - 1)
        return sorted(level - left for level in levels if left <= level < monster.hp)

    def _could_free_a_foe(self, roll: Roll) -> bool:
        """Whether a monster that went elsewhere could let a foe, or itself, do more than it did."""
        grid, hero = self._world.level.grid, self._world.hero
        roller = self._moments[roll.moment].actor
        gap = grid.distance(roller.cell, hero.cell) if roller else 0
        return any(last >= roll.moment and gap <= reach for last, reach in self._hindered)

    @cached_property
    def _hindered(self) -> list[tuple[int, int]]:
        """Of each foe that might have done more: its last moment, and how far off it could be."""
        world, rehearsal = self._world, self._rehearsal
        places: dict[Actor, list[int]] = {}
        for index, moment in enumerate(self._moments):
            if moment.actor in rehearsal.originals and not moment.actor.traits.helpless:
                places.setdefault(moment.actor, []).append(index)
        found = []
        for twin, indexes in places.items():
            foe = rehearsal.originals[twin]
            acts = len(indexes) - (1 if foe.mind is ASLEEP else 0)
            if not acts or not world.hero.opposes(foe):
                continue
            cells = world.hero.cell, rehearsal.world.hero.cell
            gap = min(world.level.grid.distance(foe.cell, cell) for cell in cells)
            blows = sum(self._moments[index].harm > 0 for index in indexes)
            at_once = any(acts > 1 or not ability.windup for ability in foe.abilities)
            ranged = at_once or foe.windup or foe.traits.styles or foe.kind.shoves
            if ranged or blows < acts - (gap - 1):
                found.append((indexes[-1], gap + acts + 1))
        return found

    @cached_property
    def _by_id(self) -> dict[int, Actor]:
        return {monster.id: monster for monster in self._rehearsal.originals.values()}

    @cached_property
    def _needs(self) -> set[int]:
        """The percentages of health at which somebody helps a friend."""
        abilities = (each for monster in self._by_id.values() for each in monster.abilities)
        return {ability.below for ability in abilities if ability.aim == "friend"}

    @cached_property
    def _wounds(self) -> dict[int, int]:
        totals: dict[int, int] = {}
        for event in (event for moment in self._moments for event in moment.events):
            if isinstance(event, e.Damaged) and event.actor.id != HERO_ID:
                totals[event.actor.id] = totals.get(event.actor.id, 0) + event.amount
        return totals
