"""Effects on an actor's health, time, place and side."""

from roguelike.base.grammar import counted, listed, so_many
from roguelike.base.rng import Dice
from roguelike.content.effects.base import BaseEffect, Harmful, Harmless, Reach, Time
from roguelike.content.kind import (
    MonsterName,
    Positive,
    StatusName,
)
from roguelike.content.visuals import Visual
from roguelike.content.wording import Target

# On an actor's health and time.


class Harm(Harmful, frozen=True):
    amount: Dice
    cause: str = ""  # Of death, where the source would mislead.
    look: Visual | None = None
    wording = "deals {amount} damage to {who}"


class Smite(Harmful, frozen=True):
    """The source's own blow, which cannot miss but which armour softens."""

    percent: Positive = 100

    def text(self, who: Target) -> str:
        share = "a full blow" if self.percent == 100 else f"{self.percent}% of a blow"
        if known := who.source.strength:
            return f"hits {who} for {known.blow(self.percent)} damage ({share})"
        return f"hits {who} for {share}"


class Drain(Harmful, frozen=True):
    amount: Dice
    wording = "drains {amount} health from {who} to heal {who.source}"


class Kill(Harmful, frozen=True):
    wording = "kills {who}"


class Heal(Harmless, frozen=True):
    percent: Positive
    cures: tuple[StatusName, ...] = ()

    def text(self, who: Target) -> str:
        heals = f"heals {who} by {self.percent}% of {who.its} full health"
        return f"{heals} and {Cure(self.cures).text(who.after(heals))}" if self.cures else heals


class Toughen(Harmless, frozen=True):
    amount: Positive
    wording = "gives {who} {amount} more health for good"


class Feed(Harmless, frozen=True):
    turns: Positive
    wording = "feeds {who} for {turns}"


class Inflict(BaseEffect, frozen=True):
    status: StatusName
    turns: Positive

    @property
    def harmful(self) -> bool:  # type: ignore[override]
        return self.status.harmful

    def text(self, who: Target) -> str:
        phrase = self.status.inflicts or f"makes {{}} {self.status.name}"
        return f"{phrase.replace('{}', str(who))} for {so_many(self.turns, 'turn')}"


class Cure(Harmless, frozen=True):
    """With no `statuses`, of all that are harmful."""

    statuses: tuple[StatusName, ...] = ()

    def text(self, who: Target) -> str:
        ills = listed(status.as_noun for status in self.statuses)
        return f"rids {who} of {ills or 'every harmful status'}"


class Delay(Harmful, frozen=True):
    time: Time = 100
    wording = "delays {who} by {time}"


class Quicken(Harmless, frozen=True):
    time: Time = 100
    wording = "gives {who} back {time}"


class Rouse(Harmless, frozen=True):
    turns: Positive
    wording = "takes {turns} off {who.whose} cooldowns"


class Prolong(Harmful, frozen=True):
    turns: Positive
    wording = "adds {turns} to {who.whose} harmful statuses"


class Lull(Harmless, frozen=True):
    wording = "makes {who} lose the trail"


# On where an actor is.


class Teleport(Harmful, frozen=True):
    within: Reach | None = None

    def text(self, who: Target) -> str:
        if self.within:
            return f"teleports {who} up to {so_many(self.within, 'cell')}"
        return f"teleports {who} to a far part of the level"


class Fall(Harmful, frozen=True):
    damage: Dice
    wording = "drops {who} to the next depth, for {damage} damage"


class Push(Harmful, frozen=True):
    distance: Reach
    braces: bool = False  # As a shove does, so that it cannot be pushed again at once.

    def text(self, who: Target) -> str:
        limit = " (then it is braced for a while)" if self.braces else ""
        return f"pushes {who} back {so_many(self.distance, 'cell')}{limit}"


class Pull(Harmful, frozen=True):
    distance: Reach
    wording = "pulls {who} up to {distance} closer"


class Swap(Harmless, frozen=True):
    wording = "trades places with {who}"


class Leap(Harmless, frozen=True):
    """The source goes to the target, or to the nearest safe cell short of it."""

    def text(self, who: Target) -> str:
        return f"carries you to {who}" if who.source.is_you else f"leaps to {who}"


# On who is there, and whose side they are on.


class Split(Harmful, frozen=True):
    wording = "splits {who} in two"


class Transform(Harmful, frozen=True):
    monster: MonsterName

    def text(self, who: Target) -> str:
        return f"turns {who} into {counted(1, self.monster.name)}"


class Befriend(Harmless, frozen=True):
    wording = "makes an ally of {who}"
