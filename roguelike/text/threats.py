"""Monsters, wind-ups and hazards in sentences, and which of them are worth telling again."""

from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.base.grammar import counted, lines, listed
from roguelike.content.terrain import GAS, TerrainKind
from roguelike.control import forecast_words as foretold
from roguelike.control.draughts import blown_harm
from roguelike.control.forecast import NOTHING, Forecast, forecast, is_wanted, usual_plan
from roguelike.control.immunity import is_harmless
from roguelike.control.pathfinding import is_safe
from roguelike.control.warnings import enters
from roguelike.control.way_out import way_out
from roguelike.describe.monsters import habit_warnings
from roguelike.model.actor import STANCES, Actor, AiState
from roguelike.model.events import Died, Event, actors_in
from roguelike.model.world import World
from roguelike.rules.abilities import followed
from roguelike.rules.perception import marked_cells, visible_foes, visible_monsters
from roguelike.rules.trajectory import Surroundings
from roguelike.text import known
from roguelike.text.parsing import Named
from roguelike.text.wording import as_sentence, beside, clauses, ways_text, where

NO_MOVE = "acts after you"
MOST_TOLD = 5  # After so many, only monsters that are beside the hero or winding up are told.
NEAR_FOE = 5
NEAR_HAZARD = 3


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
        changes += [f"no longer {n}" for n in before.notes if n not in (*self.notes, *STANCES)]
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
    notes += tuple(habit_warnings(world, monster))
    pace, windup = _intent(monster, coming), ""
    if warnings := foretold.windup_notes(monster, coming):
        pace, windup = "", f"{warnings[0]} that {' and '.join(warnings[1:])}"
        if later := foretold.after_windup_text(monster, coming):
            windup = f"{windup.removesuffix('!')}, and {later}!"
    return Sighting(named, monster.cell, where(world, monster.cell), pace, notes, health, windup)


def _intent(monster: Actor, coming: Forecast) -> str:
    """One step or wait is not worth saying. 'Next' keeps the rest from sounding like the past."""
    acts, text = coming.intents.get(monster, []), foretold.intent_text(monster, coming)
    if not acts:
        return NO_MOVE if text == foretold.NO_MOVE else ""
    if monster.ally or (len(acts) == 1 and acts[0].intent in ("step", "wait", "flee", "wake")):
        return ""
    return text if acts[0].may else f"next it {text}"


def marks(world: World) -> str:
    """Whether a wind-up will land on the hero, and which steps avoid it."""
    marked, steps = marked_cells(world), beside(world)
    if world.hero.cell not in marked:
        if blown := blown_harm(world).get(world.hero.cell):
            return f"The draught is bringing {blown} to your cell! {_escape(world)}"
        ways = [way for way, cell in steps.items() if cell in marked]
        return f"Your cell is clear. Marked steps: {ways_text(ways)}." if ways else ""
    return f"You stand on a marked cell! {_escape(world)}"


def _escape(world: World) -> str:
    ways = [w for w, cell in beside(world).items() if _is_clear(world, cell)]
    if ways:
        return f"Clear steps: {ways_text(ways)}."
    if world.hero.traits.holds:
        return "No step is clear. You are held."
    way = way_out(world)
    return f"No step is clear. {way.text()}" if way and way.steps > 1 else "No step is clear."


def _is_clear(world: World, cell: Cell) -> bool:
    """Whether a step there is safe, even from the marks that would follow it."""
    around = Surroundings(world, known=True)
    windups = [followed(around, foe, foe.windup, cell) for foe in visible_foes(world) if foe.windup]
    caught = any(cell in windup.cells for windup in windups)
    return enters(world, cell) and is_safe(world, cell) and not caught


def terrain_text(world: World, kind: TerrainKind, cells: list[Cell]) -> str:
    """Where the nearest of some terrain or gas is, and the way out if the hero is in it."""
    name = known.terrain_name(kind)
    ways = [way for way, cell in beside(world).items() if cell in cells[:9]]
    if cells[0] == world.hero.cell:
        traits = world.hero.traits
        way = "over" if traits.flies and not kind.affects(traits) else "in"
        way = "on" if (kind.disguise or kind.is_machine) and way == "in" else way
        if way == "in" and is_harmless(kind, world.hero):
            return f"You are in {name}, which cannot hurt you."
        return f"You are {way} {name}! {_escape(world)}"
    if ways:
        return as_sentence(f"{name}, beside you to the {ways_text(ways)}")
    return clauses(name, ("nearest " if len(cells) > 1 else "") + where(world, cells[0]))


class ThreatTracker:
    """Remembers which dangers the player has been told of, during one stay on a level."""

    def __init__(self, world: World, labels: MonsterLabels) -> None:
        self._world, self._labels = world, labels
        self._told: dict[int, Sighting] = {}
        self._bystanders: set[int] = set()  # Friends, and whatever is sensed through a wall.
        self._adjacent = 0
        self._risk = ""
        self.mentioned: set[int] = set()  # The monsters that were last placed.
        self._hazards: dict[TerrainKind, tuple[int, str]] = {}  # How far each was, and in words.

    def changes(self, events: list[Event], eventful: bool) -> tuple[str, str]:
        """What to say before the `events` are told, and what follows from them."""
        before, self._told, self.mentioned = self._told, {}, set()
        coming, involved = usual_forecast(self._world), {a.id for e in events for a in actors_in(e)}
        threats, results = self._monsters(before, involved, coming)
        results.append(self._new_risk(coming))
        rest = [self._lost(before, events), self._terrain()]
        if eventful:
            results += rest
        else:
            threats += rest
        return lines(marks(self._world), self._crowd(), *threats), lines(*results)

    def _new_risk(self, coming: Forecast) -> str:
        """The most that the hero could lose, when that changes. Death is told every time."""
        before, self._risk = self._risk, ""
        if coming.loss:
            plan = usual_plan(self._world)
            foes = [
                each for each in self._labels.in_view(self._world) if each.thing.cell == plan.at
            ]
            deed = f"{plan.verb} {title(foes[0])}" if foes else plan.verb
            self._risk = as_sentence(f"if you {deed}, {foretold.loss_text(plan, coming)}")
        return self._risk if coming.fatal or self._risk != before else ""

    def _crowd(self) -> str:
        """How many foes are adjacent, which is not plain from one arrival at a time."""
        before = self._adjacent
        self._adjacent = sum(self._gap(foe.cell) == 1 for foe in visible_foes(self._world))
        return f"{self._adjacent} foes are beside you." if self._adjacent > max(before, 1) else ""

    def _monsters(
        self, before: dict[int, Sighting], involved: set[int], coming: Forecast
    ) -> tuple[list[str], list[str]]:
        """Threats, and what became of the foes `involved`. Those in view leave `before`."""
        foes, told, results, untold = visible_foes(self._world), list[str](), list[str](), 0
        for now in sightings(self._world, self._labels, coming):
            monster = now.monster.thing
            then = before.pop(monster.id, None)
            if monster in foes or now.windup:
                text = self._foe(now, then, nearest=monster in foes[:1])
            else:
                text = now.text() if then or monster.id not in self._bystanders else ""
                self._bystanders.add(monster.id)
            changed = then and (then.health, then.notes) != (now.health, now.notes)
            if changed and not now.windup and monster.id in involved:
                results.append(text)
            elif text and (len(told) < MOST_TOLD or self._gap(now.cell) == 1 or now.windup):
                told.append(text)
            elif text:
                untold += 1
                continue
            if text:
                self.mentioned.add(monster.id)
        if untold:
            told.append(f"And {untold} more, which the monsters command lists.")
        return told, results

    def _foe(self, now: Sighting, then: Sighting | None, nearest: bool) -> str:
        """The news of a foe. A far one that is not hunting is followed only if it is nearest."""
        monster = now.monster.thing
        self._told[monster.id] = now
        if then is None:
            return now.text()
        pressing = nearest or monster.mind is AiState.HUNTING or self._gap(now.cell) <= NEAR_FOE
        if pressing or now.changes_since(then._replace(place=now.place, pace=now.pace)):
            return now.changes_since(then)
        self._told[monster.id] = then
        return ""

    def _lost(self, gone: dict[int, Sighting], events: list[Event]) -> str:
        """The monsters that have left view. An unseen death is told the same way."""
        died = {event.actor.id for event in events if isinstance(event, Died)}
        lost = [
            title(each.monster)
            for each in gone.values()
            if AiState.ASLEEP.value not in each.notes and each.monster.thing.id not in died
        ]
        return f"You no longer see {listed(lost, 'or')}." if lost else ""

    def _terrain(self) -> str:
        """The hazards that are newly seen or adjacent, and fire or gas that closes in."""
        told, before = [], self._hazards
        self._hazards = {kind: (NEAR_HAZARD, "") for kind in before if not _spreads(kind)}
        for kind, cells in known.in_view(self._world, known.is_danger).items():
            gap, text = self._gap(cells[0]), terrain_text(self._world, kind, cells)
            self._hazards[kind] = gap, text
            gap_then, text_then = before.get(kind, (gap, ""))
            closing = gap < gap_then and gap <= (NEAR_HAZARD if _spreads(kind) else 1)
            shifting = gap == 1 and _spreads(kind) and text != text_then
            if kind not in before or gap == 0 or closing or shifting:
                told.append(text)
        return " ".join(told)

    def _gap(self, cell: Cell) -> int:
        return self._world.level.grid.distance(self._world.hero.cell, cell)


def _spreads(kind: TerrainKind) -> bool:
    return bool(kind.height == GAS or kind.fades_to)
