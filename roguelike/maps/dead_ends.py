"""Saying why a level has no sure way through, where no cell that is out of reach shows it."""

from collections.abc import Iterator

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.base.grammar import listed
from roguelike.content.terrain import TerrainKind
from roguelike.maps.findings import MAX_AREAS, Fault, goals_of
from roguelike.maps.route import PlacedLine
from roguelike.maps.walkthrough import Walkthrough
from roguelike.model.level import Level
from roguelike.model.wiring import Clause


def why_stuck(walk: Walkthrough, level: Level) -> Fault | None:
    """Why a walkthrough has come to no end on this level, if anything here shows it."""
    given = [line.event.answers[n] for line, n in walk.choices.answers if line.level == level.id]
    if numbers := sorted(answer.number for answer in given):
        which = "answers at lines" if numbers[1:] else "answer at line"
        cause = "there is no sure way on, and an 'on' line does not ask again"
        return Fault(level.entrance, f"after the {which} {listed(map(str, numbers))} {cause}")
    for each in walk.surveys[level.id].figures:
        if each.actor.kind.boss and not each.beaten:
            return Fault(each.cell, f"{each.actor.kind.id} seals the way on, and cannot be beaten")
    for wiring in level.wirings:
        for number, clause in (each for line in wiring.lines for each in line.clauses):
            if _leads_on(clause):
                cause = f"the way on is at line {number}, which may never fire"
                return Fault(level.entrance, cause)
    if prizes := level.grid.cells_where(goals_of(level) & ~level.terrain.where("stairs")):
        return Fault(prizes[0], "the prize cannot be reached, or not after every fire and trap")
    return None


def _leads_on(clause: Clause) -> bool:
    makes_stairs = clause.terrain is not None and clause.terrain.stairs > 0
    return (
        clause.verb in ("win", "ending")
        or makes_stairs
        or bool(clause.item and clause.item.kind.wins)
    )


def shut_in_faults(walk: Walkthrough, level: Level) -> Iterator[Fault]:
    """Walls that rise for good as the hero arrives or steps somewhere, and bar the way on."""
    survey, grid = walk.surveys[level.id], level.grid
    done = [(line, action) for line, action in walk.done if line.level == level.id]
    if not done or any(_leads_on(action) for _, action in done):
        return
    onward = goals_of(level) & survey.reached
    onward.put([cell for cell, way in survey.stairs.items() if way < 0], False)
    for line, cells in list(_lasting_walls(done).items())[: MAX_AREAS if onward.any() else 0]:
        point = line.event.trigger.point
        here = line.wiring.frame.cell(point) if point else level.entrance
        left = survey.free_ground & ~grid.mask_of(cells)
        if not (onward & (steps_from(grid.mask_of([here]), left) != UNREACHED)).any():
            yield Fault(cells[0], f"line {line.event.number} shuts the hero off from the way on")


def _lasting_walls(done: list[tuple[PlacedLine, Clause]]) -> dict[PlacedLine, list[Cell]]:
    changes: list[tuple[PlacedLine, Cell, TerrainKind]] = [
        (line, line.wiring.frame.cell(action.point), action.terrain)
        for line, action in done
        if action.terrain and action.point
    ]
    reopened = {
        cell for _, cell, kind in changes if kind.walkable or kind.opens_to or kind.signals_to
    }
    walls: dict[PlacedLine, list[Cell]] = {}
    for line, cell, _ in changes:
        if cell not in reopened and line.event.trigger.verb in ("start", "enter"):
            walls.setdefault(line, []).append(cell)
    return walls
