"""Rehearses each way that the dice could go, but for those that could not make things worse.

The worst roll is not always the highest: a miss leaves the hero in a wind-up that a hit would have
pushed them out of, and a weak blow leaves its victim alive. But most rolls decide nothing, so that
most turns need one rehearsal.
"""

from collections import deque
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from roguelike.content import effects as fx
from roguelike.control.known_world import KnownWorld
from roguelike.control.rehearsal import Moment, Rehearsal, Roll, Script
from roguelike.model import events as e
from roguelike.model.actor import ASLEEP, HERO_ID, Actor
from roguelike.model.commands import Command, Invoke, Unleash
from roguelike.model.world import World

# The work allowed, in moments. It is a count and not a time, so that every machine shows the same.
MOST_WORK = 400
WORK_TO_COPY = 6
WORK_ON_TERRAIN = 14
OBSTRUCTED = (fx.Bolt, fx.Chain, fx.Push, fx.Pull, fx.Leap)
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
        if rehearsal.world.level.terrain.gases or any(m.changed_terrain for m in rehearsal.moments):
            work += WORK_ON_TERRAIN
        if not rehearsal.rolls:
            continue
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
            later = self._moments[roll.moment + 1 :]
            matters = any(each.ends_turn or (each.actor and not each.idle) for each in later)
        elif roll.deciding or (roll.kind == "choice" and self._only_places(moment)):
            matters = self._could_free_a_foe(roll)
        elif roll.moment <= self._reprieved_early:
            matters = True
        elif roll.kind == "amount":
            return self._telling_amounts(roll, moment)
        else:
            matters = roll.kind == "choice" or not self._only_harms(roll, moment)
        return range(1, roll.ways) if matters else ()

    def _only_harms(self, roll: Roll, moment: Moment) -> bool:
        """Whether a lucky roll did nothing but harm, and not enough to change a mind."""
        after = moment.events[roll.event :]
        wounds = [event for event in after if isinstance(event, e.Damaged)]
        staggers = moment.actor is not None and moment.actor.traits.staggers
        if not wounds or moment.changed_terrain or staggers:
            return False
        if any(isinstance(each, fx.Quicken) for each in self._world.hero.traits.on_dodge):
            return False  # A miss would change who acts when.
        return all(map(_is_only_harm, after)) and not any(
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
        if any(_asks_if_wounded(each) for each in fx.unfolded(monster.traits.on_struck)):
            percents.add(50)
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
            blows = sum(_is_full_use(self._moments[index], gap) for index in indexes)
            if blows < acts - (gap - 1) or self._needs_a_line(foe, twin):
                found.append((indexes[-1], gap + acts + 1))
        return found

    def _needs_a_line(self, foe: Actor, twin: Actor) -> bool:
        """Whether it has more than a plain blow to use now, which those in the way could change.

        A wind-up that it begins cannot land before the hero's turn.
        """
        if foe.traits.styles or foe.kind.shoves:
            return True
        tick = self._rehearsal.world.tick
        usable = [a for a in twin.abilities if not a.windup and foe.ready_at.get(a, 0) <= tick]
        if any(ability.range > 1 for ability in usable):  # A step may bring it within range.
            return True
        if foe.windup:
            usable.append(foe.windup.ability)
        effects = (effect for a in usable for effect in fx.unfolded(a.effects + a.after))
        return any(isinstance(effect, OBSTRUCTED) for effect in effects)

    @cached_property
    def _reprieved_early(self) -> int:
        """The moment of a reprieve that softened later harm, or -1. A lesser wound would not."""
        for index, moment in enumerate(self._moments):
            if any(isinstance(event, e.Reprieved) for event in moment.events):
                return index if any(each.harm for each in self._moments[index + 1 :]) else -1
        return -1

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


def _asks_if_wounded(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.When) and effect.target == "wounded"


def _is_full_use(moment: Moment, gap: int) -> bool:
    """Whether a foe did harm with an action, or something that nobody's moving would change."""
    command = moment.command
    unhindered = isinstance(command, Unleash) or (gap == 1 and isinstance(command, Invoke))
    return moment.harm > 0 or unhindered


def _is_only_harm(event: e.Event) -> bool:
    """Whether it could not spare the hero anything, nor change what anyone does."""
    if isinstance(event, e.StatusBegan) and event.actor.id == HERO_ID:
        status = event.status
        telling = status.helpless or status.aflame or status.light or status.rabid or status.cancels
        plain = status.speed == 100 and status.frailty >= 0 and status.armour <= 0
        return status.harmful and plain and not (telling or status.holds)
    return isinstance(event, ONLY_HARM)
