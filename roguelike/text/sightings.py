"""The monsters in view, in sentences."""

from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted, listed
from roguelike.control import forecast_words as foretold
from roguelike.control.forecast import NOTHING, Forecast, forecast, is_wanted
from roguelike.control.plans import usual_plan
from roguelike.describe.monsters import habit_warnings
from roguelike.model.actor import STANCES, Actor
from roguelike.model.world import World
from roguelike.rules.perception import visible_monsters
from roguelike.text.parsing import Named
from roguelike.text.wording import clauses, where

NO_MOVE = "acts after you"
COUNTING = "counting"  # Begins the note of a habit that is about to be punished.


class MonsterLabels:
    """Names the monsters in view. Twins keep their numbers until none of their kind is seen."""

    def __init__(self) -> None:
        self._ids: dict[str, list[int]] = {}

    def in_view(self, world: World) -> list[Named[Actor]]:
        """The monsters in view, by name: foes first, and of those the nearest."""
        seen = sorted(visible_monsters(world), key=lambda each: not world.hero.opposes(each))
        self._ids = {monster.label: self._ids.get(monster.label, []) for monster in seen}
        for monster in seen:
            if monster.id not in self._ids[monster.label]:
                self._ids[monster.label].append(monster.id)
        return [self._named(monster) for monster in seen]

    def _named(self, monster: Actor) -> Named[Actor]:
        twins = self._ids[monster.label]
        number = twins.index(monster.id) + 1 if len(twins) > 1 else 0
        return Named(monster.label, monster, number, also=monster.kind.name if monster.name else "")


def title(monster: Named[Actor], new: bool = False) -> str:
    """A monster's name: 'a jackal' when `new`, and then 'the jackal'. A twin is 'jackal 2'."""
    if monster.thing.name:
        return monster.label
    if monster.thing.ally:
        return f"your {monster.label}"
    if monster.number:
        return monster.label
    if new and not monster.thing.kind.boss:
        return counted(1, monster.name)
    return f"the {monster.name}"


class Sighting(NamedTuple):
    """A monster as it is at one moment, in words."""

    monster: Named[Actor]
    cell: Cell
    place: str
    pace: str  # What it means to do before the hero's next turn.
    notes: tuple[str, ...]  # Its state of mind and its statuses.
    health: str
    windup: str

    def text(self) -> str:
        """All of it, in one sentence."""
        name = title(self.monster, new=True)
        return clauses(name, self.place, *self.notes, self.pace, self.health, self.windup)

    def changes_since(self, before: "Sighting") -> str:
        """Only the differences, or nothing if there are none."""
        changes = []
        if self.place != before.place or self.monster.label != before.monster.label:
            changes.append(self.place)
        changes += [note for note in self.notes if note not in before.notes]
        ended = [note for note in before.notes if note not in (*self.notes, *STANCES)]
        changes += [f"no longer {note}" for note in ended if not note.startswith(COUNTING)]
        if self.pace not in (before.pace, NO_MOVE):  # Only when it is a warning.
            changes.append(self.pace)
        if self.health != before.health:
            changes.append(self.health or "unhurt")
        changes.append(self.windup)
        return clauses(title(self.monster), *changes) if any(changes) else ""


def usual_forecast(world: World) -> Forecast:
    """The forecast for a blow at a foe alongside, or else for a wait."""
    return forecast(world, usual_plan(world)) if is_wanted(world) else NOTHING


def sightings(
    world: World, labels: MonsterLabels, coming: Forecast | None = None
) -> list[Sighting]:
    """Each monster in view. Those that are winding up come first."""
    coming = coming or usual_forecast(world)
    seen = [_sighting(world, each, coming) for each in labels.in_view(world)]
    return sorted(seen, key=lambda each: not each.windup)


def _sighting(world: World, named: Named[Actor], coming: Forecast) -> Sighting:
    monster = named.thing
    health = f"health {monster.hp} of {monster.max_hp}" if monster.hp < monster.max_hp else ""
    notes = (*foretold.state_of_mind(world, monster), *foretold.status_names(monster))
    notes += tuple(f"{COUNTING} {each}" for each in habit_warnings(world, monster))
    windup = _windup(monster, coming)
    pace = "" if windup else _intent(monster, coming)
    return Sighting(named, monster.cell, where(world, monster.cell), pace, notes, health, windup)


def _windup(monster: Actor, coming: Forecast) -> str:
    """When it lands comes first. It is already the hero's turn, so the one meant is the next."""
    if not (notes := foretold.windup_notes(monster, coming)):
        return ""
    what, *traits, when = notes
    text = f"{what} that {when.replace('your turn', 'your next turn')}"
    later = foretold.after_windup_text(monster, coming)
    if later and later not in ("then waits", "then may wait"):
        text = f"{text.removesuffix('!')}, and {later}!"
    if traits:
        text += f"{'' if text.endswith('!') else '.'} It {listed(traits)}"
    return text


def _intent(monster: Actor, coming: Forecast) -> str:
    """One step or wait is not worth saying. 'Next' keeps the rest from sounding like the past."""
    acts, text = coming.intents.get(monster, []), foretold.intent_text(monster, coming)
    if not acts:
        return NO_MOVE if text == foretold.NO_MOVE else ""
    if monster.ally or (len(acts) == 1 and acts[0].intent in ("step", "wait", "flee", "wake")):
        return ""
    return text if acts[0].may else f"next it {text}"
