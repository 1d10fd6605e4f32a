"""Monsters, wind-ups and hazards: all of them, or only what has changed."""

from typing import NamedTuple

from roguelike.ai.perils import enters
from roguelike.ai.wayfinding import is_safe, marked_cells
from roguelike.base.geometry import Cell
from roguelike.content.terrain import GAS, TerrainKind
from roguelike.loop.forecast import Act, forecast, usual_plan
from roguelike.model.actor import Actor, Mind
from roguelike.model.log import Message
from roguelike.model.world import World
from roguelike.rules.awareness import FLAME_WAKES_WITHIN
from roguelike.rules.perception import visible_foes
from roguelike.text import sights
from roguelike.text.bearings import beside, ways_text, where
from roguelike.text.naming import Named
from roguelike.text.roster import Roster, title
from roguelike.text.wording import clauses, stopped
from roguelike.ui.descriptions.phrases import listed
from roguelike.ui.descriptions.timing import HOW_OFTEN, monster_note, windup_notes

MOST_TOLD = 5  # Of the monsters that are neither beside the hero nor winding up.
NEAR_HAZARD = 3
STANCES = (*(mind.value for mind in Mind), "fleeing", "ally")  # One always replaces another.


class Sighting(NamedTuple):
    monster: Named[Actor]
    cell: Cell
    place: str
    pace: str  # How often it acts before the hero's next turn.
    notes: tuple[str, ...]  # Its state of mind and its statuses.
    health: str
    windup: str

    @classmethod
    def of(cls, world: World, named: Named[Actor], acts: list[Act]) -> "Sighting":
        monster = named.thing
        health = f"health {monster.hp} of {monster.max_hp}" * (monster.hp < monster.max_hp)
        notes = monster_note(world, monster, acts).split(" · ")
        pace = next((note for note in notes if note == HOW_OFTEN[0] or note[:5] == "acts "), "")
        return cls(
            named,
            monster.cell,
            where(world, monster.cell),
            "acts after you" if pace == HOW_OFTEN[0] else pace,
            tuple(note for note in notes if note != pace),
            health,
            " that ".join(windup_notes(monster, acts)),
        )

    def text(self, before: "Sighting | None" = None) -> str:
        """Given how it was `before`, only the differences, or nothing if there are none."""
        if before is None:
            return clauses(
                title(self.monster, True),
                self.place,
                *self.notes,
                self.pace,
                self.health,
                self.windup,
            )
        changes = [
            self.place * (self.place != before.place or self.monster.label != before.monster.label),
            *(note for note in self.notes if note not in before.notes),
            *(f"no longer {n}" for n in before.notes if n not in (*self.notes, *STANCES)),
            (self.pace or "acts once") * (self.pace != before.pace),
            (self.health or "unhurt") * (self.health != before.health),
            self.windup,
        ]
        return clauses(title(self.monster), *changes) if any(changes) else ""


def sightings(world: World, roster: Roster) -> list[Sighting]:
    """Those that are winding up come first."""
    acts = forecast(world, usual_plan(world))
    seen = [Sighting.of(world, each, acts) for each in roster.call(world)]
    return sorted(seen, key=lambda each: not each.windup)


def marks(world: World) -> str:
    """Whether a wind-up will land on the hero, and which steps avoid it."""
    marked, steps = marked_cells(world), beside(world)
    if world.hero.cell not in marked:
        ways = [way for way, cell in steps.items() if cell in marked]
        return f"Your cell is clear. Marked steps: {ways_text(ways)}." if ways else ""
    return f"You stand on a marked cell! {_escape(world)}"


def _escape(world: World) -> str:
    ways = [w for w, cell in beside(world).items() if enters(world, cell) and is_safe(world, cell)]
    return f"Clear steps: {ways_text(ways)}." if ways else "No step is clear."


def terrain_text(world: World, kind: TerrainKind, cells: list[Cell]) -> str:
    name = sights.terrain_name(kind)
    ways = [way for way, cell in beside(world).items() if cell in cells[:9]]
    if cells[0] == world.hero.cell:
        return f"You are {'on' if kind.disguise else 'in'} {name}! {_escape(world)}"
    if ways:
        return stopped(f"{name}, beside you to the {ways_text(ways)}")
    return clauses(name, ("nearest " if cells[1:] else "") + where(world, cells[0]))


class Watch:
    """Remembers what the player was last told about one level's dangers."""

    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._told: dict[int, Sighting] = {}
        self._bystanders: set[int] = set()
        self._hazards: dict[TerrainKind, int] = {}  # How far off each was.
        self._at_hand: list[str] = []

    def news(self, world: World, messages: list[Message]) -> list[str]:
        return [marks(world), *self._monsters(world, messages), " ".join(self._terrain(world))]

    def _monsters(self, world: World, messages: list[Message]) -> list[str]:
        before, foes, lines, untold = self._told, visible_foes(world), list[str](), 0
        self._told = {}
        for now in sightings(world, self._roster):
            monster = now.monster.thing
            if monster not in foes and not now.windup:  # A friend, or sensed through a wall.
                lines += [now.text()] * (monster.id not in self._bystanders)
                self._bystanders.add(monster.id)
                before.pop(monster.id, None)
                continue
            then, gap = before.pop(monster.id, None), _gap(world, now.cell)
            self._told[monster.id] = now
            if then and monster.mind is Mind.ASLEEP and gap > FLAME_WAKES_WITHIN + 1:
                then = then._replace(place=now.place) if then.cell == now.cell else then
            if text := now.text(then):
                told = len(lines) < MOST_TOLD or gap == 1 or bool(now.windup)
                lines, untold = lines + [text] * told, untold + (not told)
        if untold:
            lines.append(f"And {untold} more further off, which the monsters command lists.")
        deaths = " ".join(message.text for message in messages if message.cue == "slain")
        lost = [
            title(each.monster)
            for each in before.values()
            if each.monster.thing.alive or each.monster.name not in deaths
        ]
        return lines + [f"You no longer see {listed(lost, 'or')}."] * bool(lost)

    def _terrain(self, world: World) -> list[str]:
        """A hazard is told when first seen, when it is at hand, and as fire or gas closes in."""
        lines, at_hand = [], []
        seen = sights.in_view(world, sights.is_danger)
        for kind, cells in seen.items():
            gap, then = _gap(world, cells[0]), self._hazards.get(kind)
            text = terrain_text(world, kind, cells)
            at_hand += [text] * (gap <= 1)
            closing = _spreads(kind) and then is not None and gap < then and gap <= NEAR_HAZARD
            if then is None or closing or gap == 0 or (gap == 1 and text not in self._at_hand):
                lines.append(text)
            self._hazards[kind] = gap
        self._hazards = {k: gap for k, gap in self._hazards.items() if k in seen or not _spreads(k)}
        self._at_hand = at_hand
        return lines


def _spreads(kind: TerrainKind) -> bool:
    return bool(kind.height == GAS or kind.fades_to)


def _gap(world: World, cell: Cell) -> int:
    return world.level.grid.distance(world.hero.cell, cell)
