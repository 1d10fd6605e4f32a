"""Noticing what has changed for the worse, which stops an activity or a held key."""

from math import ceil

from msgspec import Struct

from roguelike.base.geometry import Direction
from roguelike.base.grammar import capitalised
from roguelike.control.intents import DisturbanceCheck, Stop
from roguelike.control.threats import threats
from roguelike.control.warnings import PRESSED, about_hovering, enters, peril_at, peril_of_step
from roguelike.describe.events import the
from roguelike.model.actor import Actor
from roguelike.model.events import (
    BadlyHurt,
    Cursed,
    EmberFailing,
    GloomRose,
    Hungry,
    LevelRestarted,
    PieceRead,
    RanDry,
    Refused,
    Said,
    SideDoorClosing,
    SideDoorFound,
    Stole,
    TimeShort,
    TrapSprung,
)
from roguelike.model.world import World
from roguelike.rules.footing import hurts_to_stand_on
from roguelike.rules.perception import visible_foes

# These events disturb too.
ALARMS = frozenset(
    (
        EmberFailing,
        GloomRose,
        RanDry,
        BadlyHurt,
        Cursed,
        Hungry,
        LevelRestarted,
        Refused,
        PieceRead,
        Said,
        SideDoorClosing,
        SideDoorFound,
        Stole,
        TimeShort,
        TrapSprung,
    )
)
NEAR_WITH_PRIZE = 3  # Cells.


def note_surroundings(world: World, earlier: DisturbanceCheck | None = None) -> DisturbanceCheck:
    """Note how things stand now. The foes that were seen `earlier` are remembered."""
    hero, level, peril = world.hero, world.level, peril_at(world, world.hero.cell)
    peril = None if peril is PRESSED else peril  # Its next step is timed, and stopping is worse.
    now = DisturbanceCheck(hero.cell, level.id, hero.hp, peril.name if peril else "")
    if hero.statuses:
        now.bad_statuses = [s.name for s in hero.statuses if s.harmful or s.unhealing]
        now.status_damage = sum(s.damage for s in hero.statuses) * ceil(100 / hero.speed)
    if earlier:
        now.seen = earlier.seen
    if foes := visible_foes(world):
        coming = threats(world, foes)
        now.seen = list(dict.fromkeys([*now.seen, *(foe.id for foe in foes)]))
        now.coming = [foe.id for foe in coming]
        now.beside = [f.id for f in coming if level.grid.distance(hero.cell, f.cell) == 1]
    return now


def disturbance(
    world: World, then: DisturbanceCheck, now: DisturbanceCheck, patient: bool = False
) -> Stop | None:
    """The reason to stop, if there is one. A `patient` hero bears the toll of known ills."""
    for foe in visible_foes(world):
        is_news = foe.id not in then.seen or (foe.id in now.coming and foe.id not in then.coming)
        if is_news and not _is_one_of_many(world, foe):
            return Stop(f"You see {foe.one}.", foe)
        if foe.id in now.beside and foe.id not in then.beside:
            return Stop(capitalised(f"{the(world, foe)} is upon you."))
    if now.hp < then.hp - (then.status_damage if patient else 0):
        return Stop("You are hurt, and stop.")
    if ill := next((ill for ill in now.bad_statuses if ill not in then.bad_statuses), None):
        return Stop(f"You are {ill}, and stop.")
    if now.peril and now.peril != then.peril:
        return Stop(f"You stop, caught in {now.peril}.")
    if now.level == then.level and world.level.grid.distance(then.cell, now.cell) > 1:
        return Stop("You have been moved, and stop.")
    return None


def _is_one_of_many(world: World, foe: Actor) -> bool:
    """With the prize in hand everything is coming, so a foe is no news until it is near."""
    far = world.level.grid.distance(world.hero.cell, foe.cell) > NEAR_WITH_PRIZE
    return far and not foe.kind.boss and world.hero.ember is not None


class HeldKey(Struct):
    """Once a repeat has been dropped, so is every other until a key is pressed afresh."""

    check: DisturbanceCheck | None = None

    def press(self, world: World) -> None:
        """Begin to allow repeats."""
        self.check = note_surroundings(world)

    def block_repeats(self) -> None:
        """Allow no more."""
        self.check = None

    def may_repeat(self, world: World, direction: Direction | None, alarm: str) -> bool:
        """Whether all is still well. `direction` is that of the key's step, if it is a step."""
        if then := self.check:
            now = note_surroundings(world, then)
            upset = alarm or now.level != then.level or disturbance(world, then, now)
            rash = _is_rash(world, direction) if direction else about_hovering(world)
            self.check = None if upset or rash else now
        return self.check is not None


def _is_rash(world: World, direction: Direction) -> bool:
    hero = world.hero
    cell = hero.cell + world.level.grid.offsets[direction]
    ground = world.level.memory.at(cell)
    hazardous = ground.hazard and ground.affects(hero.traits)
    harmful = hazardous or hurts_to_stand_on(hero.traits, ground)
    return (harmful and enters(world, cell)) or peril_of_step(world, direction) is not None
