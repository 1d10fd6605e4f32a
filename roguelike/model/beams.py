"""Beams of light, as data: how one is followed, and where a level's own now fall."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from roguelike.base.geometry import Cell, Grid, Mask
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind

# Light that enters a cell by a step, which is the difference between two cells.
Ray: TypeAlias = tuple[Cell, int]
Rays: TypeAlias = dict[Ray, StatusKind]  # Each with the status that its beam gives.


class Limits(NamedTuple):
    """What beams keep to, in a copy of what the hero knows."""

    inlets: Rays  # Those that come into view, from a lantern that may be unknown.
    seen: Mask  # A lantern elsewhere may have been shuttered since.
    known: Mask


class Beams:
    """Where the beams fall. `rules/beams.py` fills it in, and none of it is saved."""

    def __init__(self) -> None:
        self.rays: Rays = {}
        self.cells: dict[Cell, StatusKind] = {}
        self.lamps: list[Cell] = []  # The cold ones that they fall on.
        self.limits: Limits | None = None
        self.fresh = False  # Whether they have moved since light and sight were worked out.
        # What they were traced for, so that it is done again only if one of these changes.
        self.digest: int | None = None
        self.lanterns: Rays = {}
        self.bodies: list[tuple[Cell, int]] = []
        self.smoke: list[Cell] = []


def cast_from(grid: Grid, cell: Cell, status: StatusKind) -> Rays:
    """The first rays of a lantern's four beams."""
    return {(cell + step, step): status for step in (-grid.width, 1, grid.width, -1)}


def onward(grid: Grid, kind: TerrainKind, step: int) -> tuple[int, ...]:
    """The steps by which light leaves some terrain, having entered it by this one."""
    if kind.optic in (None, "clear"):
        return (step,) if kind.optic or (kind.walkable and kind.transparent) else ()
    aside = step * grid.width if abs(step) == 1 else step // grid.width
    if kind.optic == "prism":
        return step, aside, -aside
    return (aside,) if kind.optic == "falling" else (-aside,)


def follow(
    grid: Grid, starts: Rays, kind_at: Callable[[Cell], TerrainKind], stops: Callable[[Cell], bool]
) -> Rays:
    """All the rays that come of some. A beam includes the cell that stops it, and never loops."""
    rays: Rays = {}
    waiting = list(starts.items())
    for start, status in waiting:
        cell, step = start
        while (cell, step) not in rays:
            rays[cell, step] = status
            if stops(cell):
                break
            kind = kind_at(cell)
            if kind.optic or not (kind.walkable and kind.transparent):
                waiting += [((cell + way, way), status) for way in onward(grid, kind, step)]
                break
            cell += step
    return rays


def cells_of(rays: Iterable[Ray]) -> list[Cell]:
    """The cells that some rays enter, each once."""
    return list(dict.fromkeys(cell for cell, _ in rays))
