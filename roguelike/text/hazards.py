"""Marks, gas and dangerous ground in sentences, with the steps that avoid them."""

from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.control.draughts import blown_harm
from roguelike.control.immunity import is_harmless
from roguelike.control.pathfinding import is_safe
from roguelike.control.warnings import enters
from roguelike.control.way_out import way_out
from roguelike.model.world import World
from roguelike.rules.abilities import followed
from roguelike.rules.perception import marked_cells, visible_foes
from roguelike.rules.trajectory import Surroundings
from roguelike.text import known
from roguelike.text.wording import as_sentence, beside, clauses, ways_text, where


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
