"""What the hero sees and remembers."""

import numpy as np

from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Cell, grown
from roguelike.content.kind import Light
from roguelike.model.actor import Actor
from roguelike.model.level import Level
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import World
from roguelike.rules.light import moving_lights, relight_terrain, shine


def look(world: World) -> None:
    """Bring light, sight and memory up to date. It costs little when nothing has changed."""
    level = world.level
    view, changed = level.view, level.terrain.changed
    sources = moving_lights(world)
    if changed or view.origin != world.hero.cell or view.sources != sources:
        if changed or view.origin is None:
            relight_terrain(level, None if view.origin is None else changed)
            changed.clear()
        _see_from(level, world.hero.cell, sources)
    _remember_items(level)
    if world.hero.cell in level.items and world.hero.cell not in level.inspected:
        level.inspected.append(world.hero.cell)


def visible_monsters(world: World) -> list[Actor]:
    """Nearest first."""
    level, here = world.level, world.hero.cell
    visible = level.view.visible_at
    seen = [monster for monster in level.monsters if visible[monster.cell]]
    return sorted(seen, key=lambda monster: level.grid.distance(here, monster.cell))


def reveal(level: Level) -> None:
    """Make known all open ground, and the walls that face it."""
    ground = grown(level.terrain.transparent | level.terrain.routes)
    level.known |= ground
    np.copyto(level.memory.indexes, level.terrain.indexes, where=ground)


def _see_from(level: Level, origin: Cell, sources: list[tuple[Cell, Light]]) -> None:
    view, grid = level.view, level.grid
    view.in_line[view.box] = view.visible[view.box] = False
    box, in_line = field_of_view(level.grid, level.terrain.transparent, origin, SIGHT_RADIUS)
    view.box, view.origin, view.sources = box, origin, sources
    view.in_line[box] = in_line

    view.light[box] = view.terrain_light[box]
    for cell, light in sources:
        if grid.distance(origin, cell) <= SIGHT_RADIUS + light.radius:
            shine(level, view.light, cell, light)
    lit = view.light[box] != 0
    view.hero_is_lit = bool(lit[grid.within(box, origin)])

    # A wall shows only beside lit ground that is in view, or a lamp behind it would give it away.
    lit &= in_line
    view.visible[box] = lit & grown(lit & level.terrain.transparent[box])
    view.visible[grid.around(origin, 1)] = True  # What is at arm's length can be felt.
    visible = view.visible[box]
    level.known[box] |= visible
    np.copyto(level.memory.indexes[box], level.terrain.indexes[box], where=visible)


def _remember_items(level: Level) -> None:
    visible, remembered = level.view.visible_at, level.remembered_items
    for cell in [cell for cell in remembered if visible[cell] and cell not in level.items]:
        del remembered[cell]
    for cell, pile in level.items.items():
        if visible[cell]:
            remembered[cell] = pile[-1].kind
