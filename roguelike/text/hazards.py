"""Marks, gas and dangerous ground in sentences, with the steps that avoid them."""

from collections.abc import Callable

from roguelike.base.geometry import DELTAS, Cell
from roguelike.base.grammar import so_many
from roguelike.content.terrain import TerrainKind
from roguelike.control.draughts import blown_harm
from roguelike.control.forecast import forecast
from roguelike.control.immunity import is_harmless
from roguelike.control.pathfinding import is_choking, is_safe
from roguelike.control.plans import plan_at
from roguelike.control.warnings import enters
from roguelike.control.way_out import WayOut, way_out
from roguelike.model.world import World
from roguelike.rules.abilities import followed
from roguelike.rules.perception import is_seen, marked_cells, visible_foes
from roguelike.rules.trajectory import Surroundings
from roguelike.text import known
from roguelike.text.wording import as_sentence, beside, clauses, paragraph, ways_text, where


def marks(world: World) -> str:
    """Whether a wind-up will land on the hero, and which steps avoid it."""
    marked, steps = marked_cells(world), beside(world)
    if world.hero.cell not in marked:
        if blown := blown_harm(world).get(world.hero.cell):
            return f"The draught is bringing {blown} to your cell! {_escape(world)}"
        ways = [way for way, cell in steps.items() if cell in marked]
        return f"Your cell is clear. Marked steps: {ways_text(ways)}." if ways else ""
    return f"You stand on a marked cell! {_escape(world, _off_marks_text)}"


def _way_out_text(world: World) -> str:
    way = way_out(world)
    return way.text() if way and way.steps > 1 else ""


def _off_marks_text(world: World) -> str:
    """Why no step leaves the marks, or how two would, if there is time for both."""
    if any(foe.windup and foe.windup.follows for foe in visible_foes(world)):
        return "The marks follow you."
    level = world.level
    for way, cell in sorted(beside(world).items(), key=lambda step: all(DELTAS[step[0]])):
        if not enters(world, cell) or not level.memory.at(cell).passable or is_choking(world, cell):
            continue
        ends = [e for e in level.grid.neighbours(cell) if is_seen(world, e) and is_safe(world, e)]
        if ends and not any(act.lands for act in forecast(world, plan_at(world, cell)).acts):
            return WayOut(way, 2, sure=True).text()
    return _way_out_text(world)


def _escape(world: World, advice: Callable[[World], str] = _way_out_text) -> str:
    """The clear steps or, with none, some `advice`."""
    ways = [w for w, cell in beside(world).items() if _is_clear(world, cell)]
    if ways:
        return f"Clear steps: {ways_text(ways)}."
    return paragraph(
        "No step is clear", "You are held" if world.hero.traits.holds else advice(world)
    )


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
        sets = f", which sets in {so_many(kind.sets, 'turn')}" if kind.sets else ""
        return f"You are {way} {name}{sets}! {_escape(world)}"
    if ways:
        return as_sentence(f"{name}, beside you to the {ways_text(ways)}")
    return clauses(name, ("nearest " if len(cells) > 1 else "") + where(world, cells[0]))
