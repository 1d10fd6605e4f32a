"""Which monsters and hazards are worth telling of again."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines, listed
from roguelike.content.terrain import GAS, TerrainKind
from roguelike.control import forecast_words as foretold
from roguelike.control.forecast import Forecast
from roguelike.control.plans import usual_plan
from roguelike.model.actor import AiState
from roguelike.model.events import Died, Event, actors_in
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes
from roguelike.text import known
from roguelike.text.hazards import marks, terrain_text
from roguelike.text.sightings import MonsterLabels, Sighting, sightings, title, usual_forecast
from roguelike.text.wording import as_sentence

MOST_TOLD = 5  # After so many, only monsters that are beside the hero or winding up are told.
NEAR_FOE = 5
NEAR_HAZARD = 3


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
