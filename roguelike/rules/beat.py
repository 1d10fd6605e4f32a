"""When the beat falls, and what the hero can tell that machinery will do on it.

The beat is read off the world's clock, so it has no state to save, and nothing can put it out of
step with its marks. `rules/effects/machinery.py` does the moving.
"""

from roguelike.base.geometry import Cell
from roguelike.content.effects import Quicken
from roguelike.content.traits import Traits
from roguelike.model.actor import Actor
from roguelike.model.terrain import KindMap
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import odds

BAR = 4  # Turns from one beat to the next.
BAR_TICKS = BAR * TICKS_PER_TURN
CARRIED_CELLS = 3


def is_beat(world: World) -> bool:
    """Whether the turn that is now ending ends on the beat."""
    return world.tick % BAR_TICKS == 0


def turns_to_beat(world: World) -> int:
    """From `BAR` down to 1, which is when it falls at the end of this turn."""
    return BAR - world.tick % BAR_TICKS // TICKS_PER_TURN


def ready_again(actor: Actor, tick: int, energy: int, time: int) -> tuple[int, int]:
    """The tick of an actor's next action, and its energy then, if it now spends so much time."""
    energy -= time * TICKS_PER_TURN
    ticks = max(-(energy // actor.speed), 0)
    return tick + ticks, energy + ticks * actor.speed


def falls_between(start: int, end: int) -> bool:
    """Whether the beat falls after one tick, and before anyone acts at another."""
    return end // BAR_TICKS > start // BAR_TICKS


def falls_within(world: World, actor: Actor, time: int = 0) -> bool:
    """Whether it falls before the actor acts again. With no `time`, a step or a blow is meant."""
    time = time or max(100, odds.blow_time(actor), odds.step_time(actor, world.level.terrain.floor))
    return falls_between(world.tick, ready_again(actor, world.tick, actor.energy, time)[0])


def usual_speed(actor: Actor) -> int:
    """Its speed over a whole bar, with the time that each beat gives it."""
    gained = sum(each.time for each in actor.traits.on_beat if isinstance(each, Quicken))
    return actor.speed + gained // BAR


def ride(ground: KindMap, cell: Cell, rider: Traits) -> list[Cell]:
    """The cells over which tracks would carry someone from there, if nobody were in the way."""
    path: list[Cell] = []
    while len(path) < CARRIED_CELLS and not rider.steadfast:
        track = ground.at(cell)
        if not (track.conveys and track.affects(rider)):
            break
        cell += ground.grid.offsets[track.conveys]
        path.append(cell)
    return path


def would_harm(world: World, cell: Cell, victim: Actor) -> bool:
    """Whether the beat would harm someone there, by what the hero knows.

    A track that runs into the unknown is taken to end badly, and a status that would spare them is
    not counted on if it is about to end.
    """
    level, memory = world.level, world.level.memory
    fading = (status for status, turns in victim.statuses.items() if turns <= BAR)
    unsure = any(status.at_home or status.flies or status.steadfast for status in fading)
    traits = victim.kind if unsure else victim.traits
    for each in ride(memory, cell, traits):
        ground = memory.at(each)
        if not level.known.item(each) or (ground.hazard and ground.affects(traits)):
            return True
        if not ground.walkable:
            break
        cell = each
    return memory.at(cell).crushes and memory.at(cell).affects(traits)


def cells_due(world: World) -> list[Cell]:
    """The machinery in view, if it could move before the hero's next turn."""
    level, box = world.level, world.level.view.box
    if not (level.terrain.has_machinery and falls_within(world, world.hero)):
        return []
    seen = level.memory.where("is_machine", box) & level.view.visible[box]
    return level.grid.cells_where(seen, box)


def pressed_cells(world: World) -> list[Cell]:
    """Where in view the beat could harm the hero before their next turn. These are marked."""
    return [cell for cell in cells_due(world) if would_harm(world, cell, world.hero)]


def is_pressed(world: World, cell: Cell, time: int = 0) -> bool:
    """Whether a hero who spent so much time, and ended there, would be harmed on the beat."""
    if not world.level.memory.at(cell).is_machine:
        return False
    return falls_within(world, world.hero, time) and would_harm(world, cell, world.hero)
