"""What machinery does on the beat, or when the `work` effect sets it off between beats."""

from roguelike.base.geometry import Box, Cell
from roguelike.content import effects
from roguelike.model import events
from roguelike.model.actor import BYSTANDERS, Actor
from roguelike.model.world import Trigger, World
from roguelike.rules import beat
from roguelike.rules.effects.dispatch import EffectContext, handler
from roguelike.rules.effects.footprint import Aim, Area, area
from roguelike.rules.effects.on_places import is_movable, slide
from roguelike.rules.perception import ref


def strike_beat(world: World) -> None:
    """Move all of the level's machinery, and then its clockwork creatures."""
    level = world.level
    if level.terrain.has_machinery:
        _move(world, level.grid.whole)
    for actor in (world.hero, *level.monsters):
        if actor.traits.on_beat:
            _tick(world, actor)


def _move(world: World, box: Box) -> None:
    """Move the machinery in a box: tracks, then shutters, then presses.

    So a track can deliver to a press, and only into a shutter that was already open.
    """
    level, terrain = world.level, world.level.terrain
    machines = dict.fromkeys(level.grid.cells_where(terrain.where("is_machine", box), box))
    if seen := [cell for cell in machines if level.view.visible_at[cell]]:
        presses = tuple(cell for cell in seen if terrain.at(cell).crushes)
        world.emit(events.MachineryMoved(seen[0], True, presses))
    actors = [each for each in (world.hero, *level.monsters) if each.mind not in BYSTANDERS]
    _carry(world, [actor for actor in actors if actor.cell in machines and is_movable(actor)])
    terrain.transform([cell for cell in machines if _may_swap(world, cell)], "beats_to")
    for actor in actors:
        ground = terrain.at(actor.cell)
        if ground.on_beat and ground.affects(actor.traits) and actor.cell in machines:
            world.triggers.append(Trigger(ground.on_beat, ground, actor.cell))


def _tick(world: World, actor: Actor) -> None:
    """Set off what an actor does on the beat. Clockwork ticks even in its sleep."""
    if actor.alive and actor.mind not in BYSTANDERS:
        world.triggers.append(Trigger(actor.traits.on_beat, actor, actor.cell))


def _may_swap(world: World, cell: Cell) -> bool:
    """Anybody or anything in a shutter wedges it open."""
    level = world.level
    after = level.terrain.at(cell).beats_to
    return bool(after and (after.walkable or not (cell in level.occupants or cell in level.items)))


def _carry(world: World, riders: list[Actor]) -> None:
    """Each goes when the way ahead clears, so that a queue moves as one."""
    level, starts = world.level, {rider: rider.cell for rider in riders}
    paths = {rider: beat.ride(level.terrain, rider.cell, rider.traits) for rider in riders}
    while free := [r for r, path in paths.items() if path and level.is_free(path[0])]:
        rider, path = free[0], paths[free[0]]
        paths[rider] = path[len(path) - short :] if (short := slide(world, rider, path)) else []
        if short == len(path):  # The hero has stopped at a brink.
            del paths[rider]
    for rider in riders:
        if rider.cell != starts[rider]:
            world.emit(events.Carried(ref(world, rider)))


@area
def _work_area(effect: effects.Work, aim: Aim) -> Area:
    grid, box = aim.around.grid, aim.around.grid.around(aim.cell, effect.radius)
    return Area(grid.cells_where(aim.around.terrain.where("moves_actors", box), box))


@handler
def _work(effect: effects.Work, ctx: EffectContext) -> None:
    world, grid = ctx.world, ctx.world.level.grid
    _move(world, grid.around(ctx.cell, effect.radius))
    for actor in (world.hero, *world.level.monsters):
        if actor is not ctx.source and grid.distance(actor.cell, ctx.cell) <= effect.radius:
            _tick(world, actor)
