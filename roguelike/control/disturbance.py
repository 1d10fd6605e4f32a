"""Noticing what has changed for the worse, which stops an errand or a held key."""

from itertools import takewhile
from math import ceil

from msgspec import Struct

from roguelike.base.geometry import Cell, Direction
from roguelike.base.grammar import capitalised
from roguelike.control.threats import threats
from roguelike.control.warnings import enters, peril_at, peril_of_step
from roguelike.model.world import World
from roguelike.rules.narration import the
from roguelike.rules.perception import visible_foes

ALARMS = ("trap", "danger", "refused", "sealed")


class DisturbanceCheck(Struct):
    """How things stood at the hero's last prompt."""

    commands: int
    cell: Cell
    depth: int
    hp: int
    peril: str
    ills: list[str] = []
    seen: list[int] = []  # Every foe since it began, so that a sleeper is news only once.
    coming: list[int] = []
    beside: list[int] = []
    toll: int = 0  # The most that poison and the like could cost in one wait.

    @classmethod
    def begin(cls, world: World, earlier: "DisturbanceCheck | None" = None) -> "DisturbanceCheck":
        hero, level, peril = world.hero, world.level, peril_at(world, world.hero.cell)
        now = cls(world.commands, hero.cell, level.depth, hero.hp, peril.name if peril else "")
        if hero.statuses:
            now.ills = [s.name for s in hero.statuses if s.harmful or s.unhealing]
            now.toll = sum(s.damage for s in hero.statuses) * ceil(100 / hero.speed)
        if earlier:
            now.seen = earlier.seen
        if foes := visible_foes(world):
            coming = threats(world, foes)
            now.seen = list(dict.fromkeys([*now.seen, *(foe.id for foe in foes)]))
            now.coming = [foe.id for foe in coming]
            now.beside = [f.id for f in coming if level.grid.distance(hero.cell, f.cell) == 1]
        return now

    def news(self, world: World, now: "DisturbanceCheck", patient: bool = False) -> str:
        """The reason to stop, if there is one. A `patient` hero bears the toll of known ills."""
        for foe in visible_foes(world):
            if foe.id not in self.seen or (foe.id in now.coming and foe.id not in self.coming):
                return f"You see {foe.kind.one}."
            if foe.id in now.beside and foe.id not in self.beside:
                return capitalised(f"{the(world, foe)} is upon you.")
        if now.hp < self.hp - self.toll * patient:
            return "You are hurt, and stop."
        if ill := next((ill for ill in now.ills if ill not in self.ills), None):
            return f"You are {ill}, and stop."
        if now.peril and now.peril != self.peril:
            return f"You stop, caught in {now.peril}."
        if now.depth == self.depth and world.level.grid.distance(self.cell, now.cell) > 1:
            return "You have been moved, and stop."
        told = takewhile(lambda message: message.command > self.commands, reversed(world.log))
        return next((message.text for message in told if message.cue in ALARMS), "")


class HeldKey(Struct):
    """Once a repeat has been dropped, so is every other until a key is pressed afresh."""

    check: DisturbanceCheck | None = None

    def press(self, world: World) -> None:
        self.check = DisturbanceCheck.begin(world)

    def let_go(self) -> None:
        self.check = None

    def may_repeat(self, world: World, direction: Direction | None = None) -> bool:
        """`direction` is that of the step that the key would take, if it is a step."""
        if before := self.check:
            now = DisturbanceCheck.begin(world, before)
            danger = before.news(world, now) or (direction and _is_rash(world, direction))
            self.check = None if danger or now.depth != before.depth else now
        return self.check is not None


def _is_rash(world: World, direction: Direction) -> bool:
    hero = world.hero
    cell = hero.cell + world.level.grid.offsets[direction]
    ground = world.level.memory.at(cell)
    harmful = ground.hazard and ground.affects(hero.traits) and enters(world, cell)
    return harmful or peril_of_step(world, direction) is not None
