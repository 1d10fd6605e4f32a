"""What the hero sees and remembers."""

import numpy as np

from roguelike.base.fov import field_of_view
from roguelike.base.geometry import Box, Cell, Mask, grown, inside
from roguelike.content.kind import Light
from roguelike.content.terrain import TerrainKind
from roguelike.model import events
from roguelike.model.actor import PEACEFUL, Actor
from roguelike.model.commands import Reveal
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_FELT
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import World
from roguelike.rules.actions import FREE, Outcome, handles
from roguelike.rules.beams import cast_beams
from roguelike.rules.light import moving_lights, relight_terrain, shine, shine_beams, shine_from_eye
from roguelike.rules.perception import can_see
from roguelike.rules.signposts import announce_stairs_in_view

SECRETS_SHOW_WITHIN = 3
WHOLE_ROWS_UP_TO = 100


def update_sight(world: World) -> None:
    """Bring light, sight and memory up to date. It costs little when nothing has changed."""
    level, here = world.level, world.hero.cell
    view, terrain = level.view, level.terrain
    if terrain.has_beams:
        cast_beams(world)
        if view.beams.fresh:
            view.beams.fresh = False
            view.forget()
    sources, traits = moving_lights(world), world.hero.traits
    eyes = (traits.blind, traits.night_sight)
    if terrain.stale_sight or view.origin != here or view.sources != sources or view.eyes != eyes:
        view.eyes = eyes
        if terrain.stale_sight:
            relight_terrain(level)
            if terrain.update_clear():
                view.forget()
            terrain.stale_sight = False
        _see_from(level, here, sources)
        if level.secrets:
            _notice_secrets(world)
        if level.unheralded:
            announce_stairs_in_view(world)
    if level.items or level.remembered_items:
        _remember_items(level)
    visible, met = view.visible_at, world.met
    for monster in level.monsters:
        if not visible[monster.cell] or monster.kind.base in met:
            continue
        if monster.mind is not PEACEFUL and can_see(world, monster):
            met[monster.kind.base] = level.depth
    if (
        here in level.items
        and here not in level.inspected
        and not level.has_supplies_for(world.hero)
    ):
        level.inspected.append(here)


def reveal(level: Level) -> None:
    """Make known all open ground, its secrets, and the walls that face it."""
    terrain = level.terrain
    ground = grown(terrain.transparent | terrain.where("walkable") | terrain.where("opens_to"))
    level.make_known(ground)
    level.examined |= ground
    level.secrets.clear()


def survey(level: Level) -> None:
    """As `reveal`, noting which of the ground is known only from the map."""
    unexplored = level.unexplored
    reveal(level)
    level.mapped = unexplored & level.known & level.terrain.routes


@handles(Reveal)
def _reveal_on_command(world: World, actor: Actor, command: Reveal) -> Outcome:
    reveal(world.level)
    return FREE


def _see_from(level: Level, origin: Cell, sources: list[tuple[Cell, Light]]) -> None:
    view, grid = level.view, level.grid
    if view.origin != origin:
        view.forget()
        box, in_line = field_of_view(grid, level.terrain.clear, origin, SIGHT_RADIUS)
        view.in_line[box] = in_line
        # numpy is several times quicker over whole rows, which outweighs a few more cells.
        whole = grid.width <= WHOLE_ROWS_UP_TO
        view.box = (box[0], grid.whole[1]) if whole else grid.around(origin, SIGHT_RADIUS + 1)
    box, view.origin, view.sources = view.box, origin, sources

    light = np.add(view.lamp_light[box], view.glow[box], out=view.light[box])
    for cell, source in sources:
        if cell == origin:
            shine_from_eye(level, view.light, cell, source)
        elif view.in_line_at[cell] or _reaches_view(level, cell, source.radius):
            shine(level, view.light, cell, source)
    if view.beams.cells:
        shine_beams(level)
    lit = light.astype(np.bool_)
    view.hero_is_lit = bool(view.light.item(origin))

    blind, night_sight = view.eyes
    if blind:
        lit[:] = False
    elif night_sight > 0:
        lit[inside(grid.around(origin, min(night_sight, SIGHT_RADIUS)), box)] = True

    # A wall shows only beside lit ground that is in view, or a lamp behind it would give it away.
    lit &= view.in_line[box]
    ground = lit & level.terrain.transparent[box]
    visible = np.logical_and(lit, grown(ground, clear_sides=True), out=view.visible[box])
    view.visible[grid.around(origin, 1)] = True  # What is at arm's length can be felt.
    _remember_terrain(level, box, visible, grid.around(origin, SECRETS_SHOW_WITHIN))


def _reaches_view(level: Level, cell: Cell, radius: int) -> bool:
    return bool(np.count_nonzero(level.view.in_line[level.grid.around(cell, radius)]))


def _remember_terrain(level: Level, box: Box, visible: Mask, close: Box) -> None:
    known, examined = level.known[box], level.examined[close]
    known |= visible
    examined |= level.view.visible[close]
    if level.mapped is not None:
        level.mapped[box] &= ~visible
    np.copyto(level.memory.indexes[box], level.terrain.indexes[box], where=visible)
    fumes = level.fumes[box]
    np.greater(fumes, visible, out=fumes)  # What is in view is forgotten, and noted afresh.
    for gas, density in level.terrain.gases.items():
        if gas.explodes and not gas.thins:
            fumes |= visible & (density[box] >= GAS_FELT)


def _notice_secrets(world: World) -> None:
    """Nobody has to search: light shows a secret from close by, and a hand finds a door."""
    level, terrain = world.level, world.level.terrain
    for cell in [cell for cell in level.secrets if level.view.visible_at[cell]]:
        kind, distance = terrain.at(cell), level.grid.distance(cell, world.hero.cell)
        lit = level.view.light.item(cell)
        if not kind.disguise:
            level.secrets.remove(cell)
        elif distance <= (SECRETS_SHOW_WITHIN if lit else int(kind.disguise == "wall")):
            level.secrets.remove(cell)
            world.emit(events.SecretFound(cell, True, kind))
        else:
            level.memory.indexes.put(cell, terrain.content.terrain_index[_disguise(level, cell)])


def _disguise(level: Level, cell: Cell) -> TerrainKind:
    """The commonest neighbour of the right sort, so that it is never the odd one out."""
    terrain = level.terrain
    near = [terrain.at(neighbour) for neighbour in level.grid.neighbours(cell)]
    if terrain.at(cell).disguise == "floor":
        alike = [kind for kind in near if kind.bare and kind.transparent] or [terrain.floor]
    else:
        alike = [kind for kind in near if kind.glyph == terrain.wall.glyph] or [terrain.wall]
    return max(alike, key=alike.count)


def _remember_items(level: Level) -> None:
    visible, remembered, items = level.view.visible_at, level.remembered_items, level.items
    for cell in [cell for cell in remembered if visible[cell]]:
        if cell not in items or items[cell][-1].kind is not remembered[cell]:
            del remembered[cell]
            if cell in level.inspected and cell != level.view.origin:  # It changed out of sight.
                level.inspected.remove(cell)
    for cell, pile in items.items():
        if visible[cell]:
            remembered[cell] = pile[-1].kind
