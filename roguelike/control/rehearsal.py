"""One way that the time until the hero's next turn could go, played out by the real rules and AI.

It runs on a copy of what the hero knows, with loaded dice. Each roll is noted, so that
`control/lookahead.py` can ask for it to go another way.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from roguelike.ai.behaviour import decide
from roguelike.base.rng import Stream
from roguelike.control.known_world import KnownWorld
from roguelike.loop.scheduler import time_phase
from roguelike.model import events
from roguelike.model.actor import ASLEEP, HERO_ID, IDLE, Actor
from roguelike.model.commands import WAIT, Command
from roguelike.model.events import Event
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules.perform import perform
from roguelike.rules.sight import update_sight

MOST_MOMENTS = 700  # A crawling hero in a crowd must not stall the frame.

RollKind: TypeAlias = Literal["chance", "amount", "choice", "terrain"]
Script: TypeAlias = tuple[int, ...]  # How each roll goes, in order. Those past its end go as 0.


@dataclass(slots=True)
class Moment:
    """One action, or with no `actor` the passing of some time."""

    actor: Actor | None  # The copy.
    command: Command | None = None  # None until it has decided.
    events: list[Event] = field(default_factory=list)
    changed_terrain: bool = False
    fleeing: bool = False
    idle: bool = False  # It was asleep, captive or helpless.
    ends_turn: bool = False
    harm: int = 0  # To the hero.


class Roll(NamedTuple):
    """A roll of the dice that could have gone more than one way."""

    kind: RollKind
    ways: int
    moment: int  # Its place among the rehearsal's moments.
    event: int  # How many of that moment's events came before it.
    deciding: bool  # Whether the AI rolled it, and not the rules.
    high: int = 0  # Of an amount.


class LoadedDice(Stream):
    """Dice that go as they are told. Way 0 is the one most likely to be the worst."""

    def load(self, rehearsal: "Rehearsal") -> None:
        """Have the rehearsal say how each roll goes."""
        self.rehearsal = rehearsal

    def below(self, limit: int) -> int:
        return self.rehearsal.roll("choice", limit)

    def between(self, low: int, high: int) -> int:
        return high - self.rehearsal.roll("amount", high - low + 1, high)

    def chance(self, percent: int) -> bool:
        if not 0 < percent < 100:
            return percent > 0
        # Blows land and sleepers wake, but nobody dithers.
        moment = self.rehearsal.moments[-1]
        dithering = moment.actor and moment.command is None and moment.actor.mind is not ASLEEP
        return bool(self.rehearsal.roll("chance", 2)) == bool(dithering)

    def lucky(self, cells: NDArray[np.intp], chance: NDArray[np.int32] | int) -> NDArray[np.intp]:
        """Fire spreads and lasts. A keg, or the ground underfoot, has a roll of its own."""
        world, lucky, rest = self.rehearsal.world, [], None
        chances = np.broadcast_to(chance, cells.shape).tolist()
        for cell, percent in zip(cells.tolist(), chances, strict=True):
            ground, actor = world.level.terrain.at(cell), world.level.occupants.get(cell)
            if not 0 < percent < 100:
                happens = percent > 0
            elif ground.on_fade or actor is world.hero or (actor and actor.traits.on_death):
                happens = not self.rehearsal.roll("choice", 2)
            else:
                rest = self.rehearsal.roll("terrain", 2) if rest is None else rest
                happens = bool(rest) == bool(ground.fades_to)
            if happens:
                lucky.append(cell)
        return np.array(lucky, np.intp)


class Rehearsal:
    """Plays the hero's command, and all that follows until the hero is next asked for one."""

    def __init__(
        self, known: KnownWorld, command: Command | None, time: int, script: Script = ()
    ) -> None:
        """With no `command`, or one that is refused, the hero only spends so much `time`."""
        dice = LoadedDice(0, "rehearsal")
        dice.load(self)
        self.world: World = known.copy(dice)
        self.originals = dict(zip(self.world.level.monsters, known.monsters, strict=True))
        self.script = script
        self.moments: list[Moment] = []
        self.rolls: list[Roll] = []
        self.loss = 0  # All the harm to the hero, with no healing taken off.
        self.fatal = False
        self._health = self.world.hero.hp  # With sure healing only.
        self._begin(command, time)
        self.finished = self._carry_on()  # Or else there is more to come, which is not known.

    def roll(self, kind: RollKind, ways: int, high: int = 0) -> int:
        """Note a roll, and return the way that it goes."""
        if ways <= 1:
            return 0
        index, moment = len(self.rolls), self.moments[-1]
        deciding = moment.actor is not None and moment.command is None
        place = len(self.moments) - 1, len(self.world.events)
        self.rolls.append(Roll(kind, ways, *place, deciding, high))
        return self.script[index] if index < len(self.script) else 0

    def _begin(self, command: Command | None, time: int) -> None:
        hero = self.world.hero
        actions = hero.actions
        if command:
            self._act(hero, lambda world, actor: command)
        if hero.actions == actions:
            hero.energy -= time * TICKS_PER_TURN
            hero.actions += 1
            hero.robbed_of_turn = False
        update_sight(self.world)

    def _carry_on(self) -> bool:
        """The order is that of `scheduler.turns`, which could not be stopped short of a fall."""
        world, hero = self.world, self.world.hero
        while not world.halted and len(self.moments) < MOST_MOMENTS:
            ready = [monster for monster in world.level.monsters if monster.energy >= 0]
            for monster in ready:
                if world.level.has_actor(monster) and not world.halted:
                    self._act(monster, decide)
            if not ready and hero.energy < 0:
                self.moments.append(Moment(None))
                self._play(time_phase(world), world.level.terrain.digest)
                self.moments[-1].ends_turn = world.tick % TICKS_PER_TURN == 0
            if hero.energy >= 0 and not world.halted:
                if not hero.traits.helpless:
                    return True
                update_sight(world)
                self._act(hero, lambda world, actor: WAIT)
                update_sight(world)
        return False

    def _act(self, actor: Actor, choose: Callable[[World, Actor], Command]) -> None:
        world, moment = self.world, Moment(actor)
        moment.idle = actor.traits.helpless or actor.mind in IDLE
        self.moments.append(moment)
        moment.command, digest = choose(world, actor), world.level.terrain.digest
        moment.fleeing = actor.fleeing
        self._play(perform(world, actor, moment.command), digest)

    def _play(self, pauses: Iterable[Event], digest: int) -> None:
        world, hero, moment = self.world, self.world.hero, self.moments[-1]
        for _ in pauses:
            pass
        moment.events, world.events = world.events, []
        moment.changed_terrain = world.level.terrain.digest != digest
        for event in moment.events:
            if type(event) is events.Damaged and event.actor.id == HERO_ID:
                moment.harm += 0 if hero.invulnerable else event.amount
            elif type(event) is events.Reprieved:
                self._health = self.loss + moment.harm + event.health
            elif type(event) is events.Healed and event.actor.id == HERO_ID and event.sudden:
                self._health += event.amount
        self.loss += moment.harm
        self.fatal = self.fatal or self.loss >= self._health
        if not hero.alive:  # Carry on, to learn what the rest mean to do.
            self.fatal, hero.hp, world.ending = True, 1, None
