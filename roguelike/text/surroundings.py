"""The hero's surroundings: walls, ways on, and what is along a line."""

from itertools import groupby

from roguelike.base.geometry import COMPASS, DIRECTION_OF, Cell, Direction, grown, sign
from roguelike.base.grammar import listed
from roguelike.control.pathfinding import goals_by_time
from roguelike.describe.beams import if_pushed, runs_in_view
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import World
from roguelike.rules.perception import seen_at
from roguelike.text import known
from roguelike.text.parsing import Named
from roguelike.text.wording import as_sentence, beside, clauses, ways_text, where

SAME_EDGE = 5  # Unexplored edges as close together as this are one way on.
MOST_EDGES = MOST_BEAMS = 4


def line_from_hero(world: World, way: Direction) -> list[Cell]:
    """The cells in one direction, up to and including the first that is solid or unknown."""
    level, cells = world.level, list[Cell]()
    for cell in level.grid.ray(world.hero.cell, beside(world)[way]):
        cells.append(cell)
        ends = not level.known.flat[cell] or not level.memory.at(cell).walkable
        if ends or len(cells) == SIGHT_RADIUS:
            break
    return cells


def along(world: World, way: Direction) -> str:
    """What lies one way: 'North: floor for 3, a jackal at 4, grass for 2, a wall at 7.'"""
    parts, distance = [], 0
    for (name, stretches), run in groupby(line_from_hero(world, way), lambda c: _seen(world, c)):
        length = len(list(run))
        spots = [f"{name} at {distance + step}" for step in range(1, length + 1)]
        parts += [f"{name} for {length}"] if stretches else spots
        distance += length
    return as_sentence(f"{COMPASS[way]}: {', '.join(parts)}")


def _seen(world: World, cell: Cell) -> tuple[str, bool]:
    """What is topmost there, and whether it is ground that may stretch on."""
    level, kind = world.level, world.level.memory.at(cell)
    if actor := seen_at(world, cell):
        return actor.one, False
    if not level.known.flat[cell]:
        return "unexplored", False
    if known.items_at(world, cell):
        return known.pile_text(world, cell), False
    gases = level.terrain.gases_at(cell) if level.view.visible_at[cell] else []
    name = " in ".join([known.terrain_name(kind), *(gas.name for gas in gases)])
    return name, kind.walkable and not known.is_place(kind)


def open_ways(world: World) -> list[Direction]:
    """The directions in which the hero could step."""
    memory = world.level.memory
    return [way for way, cell in beside(world).items() if memory.at(cell).passable]


def ways_briefly(world: World) -> str:
    """Whichever is shorter: the steps that are open, or those that are not."""
    ways = open_ways(world)
    shut = [way for way in COMPASS if way not in ways]
    if not shut:
        return "Open all round."
    if len(shut) < len(ways):
        return f"Blocked {ways_text(shut)}."
    return f"Open {ways_text(ways)}." if ways else "Blocked all round."


def room_to_move(world: World) -> str:
    """How many safe steps there are in a straight line, each way that there are any."""
    level, runs = world.level, []
    for way in open_ways(world):
        line = line_from_hero(world, way)
        safe = [level.known.flat[cell] and level.memory.at(cell).passable for cell in line]
        runs.append(f"{COMPASS[way]} {[*safe, False].index(False)}")
    return f"You can walk {listed(runs)}." if runs else "You can walk nowhere safely."


def underfoot(world: World, briefly: bool = False) -> str:
    """What the hero stands on, unless it is plain, a hazard or, `briefly`, only able to burn."""
    kind = world.level.memory.at(world.hero.cell)
    if status := world.level.view.beams.cells.get(world.hero.cell):
        return f"You are in a beam, and so {status.name}."
    if not known.is_remarkable(kind) or kind.hazard or kind.moves_actors:
        return ""
    felt = kind.blows or kind.wet or kind.time != 100 or kind.on_stand or not kind.transparent
    if briefly and not (felt or known.is_place(kind)):
        return ""
    if kind.closes_to:
        return "You are in a doorway."
    within = kind.blows or kind.wet or kind.tall or kind.time > 100
    return f"You are {'in' if within else 'on'} the {kind.name}."


def beams_text(world: World) -> str:
    """The nearest stretches of beam in view, and what the mirrors within reach would do."""
    runs = sorted(runs_in_view(world), key=lambda run: _gap(world, run[0]))[:MOST_BEAMS]
    told = [f"{text}, starting {where(world, cells[0])}." for cells, text in runs]
    for cell in beside(world).values():
        if swing := if_pushed(world, cell):
            told += [clauses(world.level.memory.at(cell).name, where(world, cell)), swing]
    return " ".join(told)


def _gap(world: World, cells: list[Cell]) -> int:
    return min(world.level.grid.distance(world.hero.cell, cell) for cell in cells)


def edges(world: World) -> list[Named[Cell]]:
    """The nearest few places where known ground runs out, named for the way that they lie."""
    level, grid, found = world.level, world.level.grid, list[Named[Cell]]()
    for cell in goals_by_time(world, grown(~level.known)):
        if any(grid.distance(cell, each.thing) <= SAME_EDGE for each in found):
            continue
        dx, dy = grid.delta(world.hero.cell, cell)
        east = sign(dx) if 2 * abs(dx) > abs(dy) else 0
        south = sign(dy) if 2 * abs(dy) > abs(dx) else 0
        way = DIRECTION_OF[east, south]
        found.append(Named("exit", cell, len(found) + 1, also=f"unexplored {COMPASS[way]}"))
        if len(found) == MOST_EDGES:
            break
    return found


def edges_text(world: World) -> str:
    """Where the nearest unexplored ground is."""
    lines = [clauses(each.label, where(world, each.thing)) for each in edges(world)]
    return " ".join(["Unexplored:", *lines]) if lines else "You can reach no unexplored ground."
