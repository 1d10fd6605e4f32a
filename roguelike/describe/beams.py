"""Beams in words: what lanterns and mirrors do, and where the light in view goes."""

from roguelike.base.geometry import COMPASS, Cell
from roguelike.base.grammar import counted, lines, listed, so_many
from roguelike.describe.glossary import definition
from roguelike.describe.statuses import status_rules
from roguelike.model.beams import Ray, cells_of
from roguelike.model.world import World
from roguelike.rules.beams import flashed, seen_rays, swung
from roguelike.rules.perception import is_seen
from roguelike.rules.trajectory import Surroundings


def way_of(world: World, ray: Ray) -> str:
    """The way that a ray is going: 'north'."""
    cell, step = ray
    return COMPASS[world.level.grid.direction(cell - step, cell)]


def beam_on(world: World, cell: Cell) -> str:
    """The beams that the hero sees on open ground, and what it means to stand there."""
    rays = {ray: status for ray, status in seen_rays(world.level).items() if ray[0] == cell}
    if not rays or not world.level.memory.at(cell).walkable:
        return ""
    status = world.level.view.beams.cells[cell]
    return lines(
        f"A beam shines {listed(way_of(world, ray) for ray in rays)} here. Whoever stops it is"
        f" {status.name}.",
        definition(status.name, status_rules(status)),
    )


def if_pushed(world: World, cell: Cell) -> str:
    """Where pushing a mirror or a shuttered lantern would send the light, as far as is known."""
    if not (is_seen(world, cell) and world.level.memory.at(cell).on_flash):
        return ""
    around = Surroundings(world, known=True)
    rays = swung(around, cell)
    ways = [way_of(world, ray) for ray in rays if ray[0] - ray[1] == cell]
    if not ways:
        return ""
    caught = [actor.one for actor in flashed(around, cell, world.hero)]
    ends = (around.terrain.at(end) for end in cells_of(rays) if world.level.known.item(end))
    caught += [counted(1, kind.name) for kind in ends if kind.is_cold_lamp]
    onto = f", onto {listed(caught)}" if caught else ""
    return f"Walking into it now sends a beam {listed(ways)}{onto}."


def runs_in_view(world: World) -> list[tuple[list[Cell], str]]:
    """Each straight stretch of beam in view: its cells, and 'A beam shines east for 4 cells'."""
    rays, runs = seen_rays(world.level).items(), []
    open_rays = {ray: status for ray, status in rays if world.level.memory.at(ray[0]).walkable}
    for cell, step in open_rays:
        if (cell - step, step) not in open_rays:
            length = 1
            while (cell + length * step, step) in open_rays:
                length += 1
            way = way_of(world, (cell, step))
            cells = [cell + each * step for each in range(length)]
            runs.append((cells, f"A beam shines {way} for {so_many(length, 'cell')}"))
    return runs
