"""Shoving: anyone may put a shoulder to a foe, a barrel or a keg."""

from typing import NamedTuple

from roguelike.base.geometry import Cell, Direction
from roguelike.content import effects as effect_types
from roguelike.model import events
from roguelike.model.actor import Actor
from roguelike.model.commands import Shove
from roguelike.model.events import Refused
from roguelike.model.world import World
from roguelike.rules import effects
from roguelike.rules.actions import DONE, PausingOutcome, handles
from roguelike.rules.awareness import provoke
from roguelike.rules.effects.footprint import Aim, Footprint
from roguelike.rules.effects.on_places import is_movable
from roguelike.rules.effects.pushing import brace, roll_path
from roguelike.rules.perception import ref
from roguelike.rules.trajectory import Surroundings

SHOVE = (effect_types.Push(1),)


class ShovePreview(NamedTuple):
    """What a shove would do."""

    victim: Actor | None  # With none, it rolls a barrel or the like.
    path: list[Cell]  # Where that goes, from the cell that it is on.
    obstacle: Cell | None  # What it would then slam into, or drop into if it is a barrel.


def why_not_shove(around: Surroundings, actor: Actor, direction: Direction) -> Refused | None:
    """Why there can be no shove that way, if there cannot."""
    cell = actor.cell + around.grid.offsets[direction]
    victim = around.actor_at(cell)
    if actor.traits.afraid:
        return Refused("afraid")
    if victim is None:
        return None if around.terrain.at(cell).rolls else Refused("nothing_to_shove")
    if not actor.opposes(victim):
        return Refused("nothing_to_shove")
    return None if is_movable(victim) else Refused("immovable", victim.kind)


def preview_shove(around: Surroundings, actor: Actor, direction: Direction) -> ShovePreview | None:
    """What a shove would do, or None if it would be refused."""
    if why_not_shove(around, actor, direction):
        return None
    step = around.grid.offsets[direction]
    cell = actor.cell + step
    victim = around.actor_at(cell)
    if victim is None:
        return ShovePreview(None, *roll_path(around, cell, step))
    if around.is_open(cell + step) and not around.actor_at(cell + step):
        return ShovePreview(victim, [cell, cell + step], None)
    return ShovePreview(victim, [cell], cell + step)


def shove_footprint(around: Surroundings, actor: Actor, direction: Direction) -> Footprint:
    """All that a shove would reach, the blast of a keg that it sets off included."""
    shove = preview_shove(around, actor, direction)
    if shove is None:
        return Footprint()
    found = Footprint(shove.path, {shove.path[-1]}, {shove.path[-1]})
    bursts = [] if shove.victim else [(shove.path[0], shove.path[-1])]
    if shove.obstacle is not None:
        found.harm([shove.obstacle])
        if around.terrain.at(shove.obstacle).rolls:
            bursts.append((shove.obstacle, shove.obstacle))
    for start, end in bursts:
        if pieces := around.terrain.at(start).breaks_to:
            found.add(pieces.on_fade, Aim(around, None, end))
            found.made[end] = pieces
    return found


@handles(Shove)
def shove(world: World, actor: Actor, command: Shove) -> PausingOutcome:
    """Push a foe back one cell, which spoils its wind-up, or set a barrel rolling."""
    level = world.level
    if refusal := why_not_shove(Surroundings(world), actor, command.direction):
        return refusal
    cell = actor.cell + level.grid.offsets[command.direction]
    if victim := level.occupants.get(cell):
        world.emit(events.Shoved(ref(world, actor), ref(world, victim)))
    yield from effects.apply(world, SHOVE, actor, cell)
    if victim and victim.alive and level.has_actor(victim):
        provoke(world, victim, actor)
        brace(world, victim)
        yield from effects.apply(world, actor.traits.on_shove, actor, victim.cell)
    return DONE
