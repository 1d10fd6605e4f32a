"""Beams: lanterns cast them, mirrors turn them, and whoever stops one has its status.

Where they fall follows from the terrain and from who stands where, so nothing is saved. Only a
level with `terrain.has_beams` comes here at all.
"""

import numpy as np

from roguelike.base.geometry import Cell, Mask, sign
from roguelike.content.terrain import TerrainKind
from roguelike.content.traits import StatusKind
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.beams import Limits, Rays, cast_from, cells_of, follow, onward
from roguelike.model.level import Level
from roguelike.model.terrain import GAS_THICK
from roguelike.model.world import Trigger, World
from roguelike.rules import lamps
from roguelike.rules.perception import is_seen
from roguelike.rules.statuses import inflict
from roguelike.rules.trajectory import Surroundings

LINGERS = 2  # Turns. It is renewed all the while, and so runs out only on a level with no beams.


def cast_beams(world: World) -> None:
    """Bring the beams up to date, and the statuses of those who are in them, or no longer are."""
    level = world.level
    if _is_stale(level):
        trace_beams(level)
    cells = level.view.beams.cells
    for cell, actor in level.occupants.items():
        if actor.statuses or cell in cells:
            _apply_beam(world, actor, cells.get(cell))


def _bodies(level: Level) -> list[tuple[Cell, int]]:
    """Those who stop a beam, or cast one."""
    cells = level.view.beams.cells
    return [(c, actor.id) for c, actor in level.occupants.items() if c in cells or actor.kind.casts]


def _smoke(level: Level) -> Mask | None:
    """Where gas is too thick for a beam, if there is any such gas."""
    thick = [d >= GAS_THICK for gas, d in level.terrain.gases.items() if not gas.transparent]
    return np.logical_or.reduce(thick) if thick else None


def _smoked(level: Level, smoke: Mask | None) -> list[Cell]:
    """Where it stops one."""
    return [] if smoke is None else [cell for cell in level.view.beams.cells if smoke.item(cell)]


def _is_stale(level: Level) -> bool:
    beams = level.view.beams
    if beams.digest != level.terrain.digest or beams.bodies != _bodies(level):
        return True
    return beams.smoke != (_smoked(level, _smoke(level)) if level.terrain.gases else [])


def trace_beams(level: Level) -> None:
    """Work out where the beams fall, with no effect on anybody."""
    beams, terrain, grid = level.view.beams, level.terrain, level.grid
    limits = beams.limits
    if beams.digest != terrain.digest:
        beams.digest, beams.lanterns = terrain.digest, dict(limits.inlets) if limits else {}
        burning = terrain.where("casts") & terrain.inner
        for cell in grid.cells_where(burning & limits.seen if limits else burning):
            if status := terrain.at(cell).casts:
                beams.lanterns |= cast_from(grid, cell, status)
    starts = dict(beams.lanterns)
    for monster in level.monsters:
        if monster.kind.casts:
            starts |= cast_from(grid, monster.cell, monster.kind.casts)
    barred, smoke = ~terrain.inner, _smoke(level)
    barred.put(list(level.occupants), True)
    if smoke is not None:
        barred |= smoke
    if limits:
        barred |= ~limits.known
    rays = follow(grid, starts, terrain.at, barred.item)
    if rays != beams.rays:
        beams.rays, beams.fresh = rays, True
        beams.cells = {cell: status for (cell, _), status in rays.items()}
    beams.lamps = [cell for cell in beams.cells if terrain.at(cell).lights_to]
    beams.bodies, beams.smoke = _bodies(level), _smoked(level, smoke)


def _apply_beam(world: World, actor: Actor, given: StatusKind | None) -> None:
    """Give or end a beam's status. There is no event, or crossing a beam would log two lines."""
    for status in [s for s in actor.statuses if s.until == "shade" and s is not given]:
        del actor.statuses[status]
        actor.refresh()
        world.level.note_sides()
    if given:
        inflict(world, actor, given, LINGERS, told=False)


def seen_rays(level: Level) -> Rays:
    """The rays that enter a cell which the hero sees."""
    visible = level.view.visible_at
    return {ray: status for ray, status in level.view.beams.rays.items() if visible[ray[0]]}


def known_limits(level: Level) -> Limits:
    """All that the hero could go by, in saying where the beams will fall."""
    visible, rays = level.view.visible_at, seen_rays(level)
    inlets = {(cell, step): rays[cell, step] for cell, step in rays if not visible[cell - step]}
    return Limits(inlets, level.view.visible, level.known)


def beam_cells(around: Surroundings, centre: Cell, radius: int) -> list[Cell]:
    """The open cells that beams fall on, within a radius and nearest first."""
    level, distance = around.world.level, around.grid.distance
    cells = cells_of(seen_rays(level) if around.known else level.view.beams.rays)
    near = [cell for cell in cells if distance(cell, centre) <= radius and around.is_open(cell)]
    return sorted(near, key=lambda cell: distance(cell, centre))


def bolt_line(around: Surroundings, start: Cell, target: Cell, reach: int) -> list[Cell]:
    """A bolt's line through any actors. Mirrors turn one that is sent along a row or a column."""
    grid, path = around.grid, around.line(start, target, reach)
    dx, dy = grid.delta(start, target)
    cell, step = path[-1] if path else start, sign(dx) + sign(dy) * grid.width
    while bool(dx) != bool(dy) and len(path) < reach:
        cell += step
        if not grid.contains(*grid.xy(cell)) or not around.world.level.terrain.inner.item(cell):
            break
        kind = around.terrain.at(cell)
        if not around.is_open(cell):
            if kind.optic not in ("rising", "falling"):
                break
            (step,) = onward(grid, kind, step)
        path.append(cell)
    return path


def swung(around: Surroundings, device: Cell) -> Rays:
    """The rays that would newly leave a mirror or a shuttered lantern, if it were pushed."""
    level, grid = around.world.level, around.grid
    before = around.terrain.at(device)
    if not (after := before.pushes_to):
        return {}
    now = seen_rays(level) if around.known else level.view.beams.rays
    starts = cast_from(grid, device, after.casts) if after.casts else {}
    for (cell, step), status in now.items():
        if cell == device:
            starts |= {(cell + way, way): status for way in onward(grid, after, step)}

    smoke = _smoke(level)

    def kind_at(cell: Cell) -> TerrainKind:
        return after if cell == device else around.terrain.at(cell)

    def stops(cell: Cell) -> bool:
        if around.actor_at(cell) or not level.terrain.inner.item(cell):
            return True
        if around.known and not level.view.visible_at[cell]:
            return not level.known.item(cell)
        return smoke is not None and smoke.item(cell)

    rays = follow(grid, starts, kind_at, stops)
    return {ray: status for ray, status in rays.items() if ray not in now}


def flashed(around: Surroundings, device: Cell, pusher: Actor) -> list[Actor]:
    """Those on whom pushing it would swing a beam. The pusher knows to look away."""
    caught = (around.actor_at(cell) for cell in cells_of(swung(around, device)))
    return [actor for actor in caught if actor and actor is not pusher]


def flash(world: World, pusher: Actor, device: Cell) -> None:
    """Queue the `on_flash` of a mirror or a lantern that is about to be pushed."""
    effects = world.level.terrain.at(device).on_flash
    for actor in flashed(Surroundings(world), device, pusher):
        world.triggers.append(Trigger(effects, pusher, actor.cell))


def end_turn(world: World) -> None:
    """Light the cold lamps that beams fall on. Each is the hero's, as if they had paid for it."""
    cast_beams(world)
    terrain = world.level.terrain
    for cell in world.level.view.beams.lamps:
        if (lamp := terrain.at(cell)).lights_to and not lamp.hearth:
            terrain.set(cell, lamp.lights_to)
            world.emit(events.LampKindled(cell, is_seen(world, cell), lamp))
            lamps.credit(world, cell, eases=is_seen(world, cell))
