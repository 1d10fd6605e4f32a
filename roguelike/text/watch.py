"""Which of the dangers in view are worth a word, given what has already been said."""

from roguelike.base.geometry import Cell
from roguelike.base.grammar import lines, listed
from roguelike.content.terrain import GAS, TerrainKind
from roguelike.model.actor import AiState
from roguelike.model.events import Died, Event, actors_in
from roguelike.model.world import World
from roguelike.rules.perception import visible_foes
from roguelike.text import sights
from roguelike.text.roster import Roster, title
from roguelike.text.threats import Sighting, marks, sightings, terrain_text

MOST_TOLD = 5  # After so many, only monsters that are beside the hero or winding up are told.
NEAR_FOE = 5
NEAR_HAZARD = 3


class Watch:
    """It lasts for one stay on a level."""

    def __init__(self, world: World, roster: Roster) -> None:
        self._world, self._roster = world, roster
        self._told: dict[int, Sighting] = {}
        self._bystanders: set[int] = set()  # Friends, and whatever is sensed through a wall.
        self._at_hand = 0
        self.mentioned: set[int] = set()  # The monsters that the last news placed.
        self._hazards: dict[TerrainKind, tuple[int, str]] = {}  # How far each was, and in words.

    def news(self, events: list[Event], eventful: bool) -> tuple[str, str]:
        """What to say before the `events` are told, and what follows from them."""
        before, self._told, self.mentioned = self._told, {}, set()
        threats, results = self._monsters(before, {a.id for e in events for a in actors_in(e)})
        (results if eventful else threats).extend([self._lost(before, events), self._terrain()])
        return lines(marks(self._world), self._crowd(), *threats), lines(*results)

    def _crowd(self) -> str:
        """Being surrounded is plain at a glance, but not from one arrival at a time."""
        before = self._at_hand
        self._at_hand = sum(self._gap(foe.cell) == 1 for foe in visible_foes(self._world))
        return f"{self._at_hand} foes are beside you." * (self._at_hand > max(before, 1))

    def _monsters(
        self, before: dict[int, Sighting], involved: set[int]
    ) -> tuple[list[str], list[str]]:
        """Threats, and what became of the foes `involved`. Those in view leave `before`."""
        foes, told, results, untold = visible_foes(self._world), list[str](), list[str](), 0
        for now in sightings(self._world, self._roster):
            monster = now.monster.thing
            then = before.pop(monster.id, None)
            if monster in foes or now.windup:
                text = self._foe(now, then, nearest=monster in foes[:1])
            else:
                text = now.text() * (monster.id not in self._bystanders or then is not None)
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
        told += [f"And {untold} more, which the monsters command lists."] * bool(untold)
        return told, results

    def _foe(self, now: Sighting, then: Sighting | None, nearest: bool) -> str:
        """One that is far off and not hunting is followed only if it is the nearest."""
        monster = now.monster.thing
        pressing = nearest or monster.mind is AiState.HUNTING or self._gap(now.cell) <= NEAR_FOE
        if then and not pressing and not now.text(then._replace(place=now.place, pace=now.pace)):
            self._told[monster.id] = then
            return ""
        self._told[monster.id] = now
        return now.text(then)

    def _lost(self, gone: dict[int, Sighting], events: list[Event]) -> str:
        """A death that the hero did not see is told as if the monster had walked off."""
        died = {event.actor.id for event in events if isinstance(event, Died)}
        lost = [
            title(each.monster)
            for each in gone.values()
            if AiState.ASLEEP.value not in each.notes and each.monster.thing.id not in died
        ]
        return f"You no longer see {listed(lost, 'or')}." if lost else ""

    def _terrain(self) -> str:
        """A hazard is told when first seen or come beside, and as fire or gas closes in."""
        told, before = [], self._hazards
        self._hazards = {kind: (NEAR_HAZARD, "") for kind in before if not _spreads(kind)}
        for kind, cells in sights.in_view(self._world, sights.is_danger).items():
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
