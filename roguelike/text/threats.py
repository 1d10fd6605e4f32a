"""Monsters, wind-ups and hazards, in sentences."""

from typing import NamedTuple

from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.control.forecast import (
    HOW_OFTEN,
    Act,
    forecast,
    how_often,
    state_of_mind,
    status_names,
    usual_plan,
    windup_notes,
)
from roguelike.control.pathfinding import is_safe
from roguelike.control.warnings import enters
from roguelike.model.actor import Actor, AiState
from roguelike.model.world import World
from roguelike.rules.perception import marked_cells
from roguelike.text import sights
from roguelike.text.bearings import beside, ways_text, where
from roguelike.text.naming import Named
from roguelike.text.roster import Roster, title
from roguelike.text.wording import clauses, stopped

NO_MOVE = "acts after you"
STANCES = (*(mind.value for mind in AiState), "fleeing", "ally")  # One always replaces another.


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
        pace = how_often(monster, acts)
        return cls(
            named,
            monster.cell,
            where(world, monster.cell),
            NO_MOVE if pace == HOW_OFTEN[0] else pace,
            (*state_of_mind(world, monster), *status_names(monster)),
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
            self.pace * (self.pace not in (before.pace, NO_MOVE)),  # Only when it is a warning.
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
