"""Which of the scheduler's pauses are waited on, and for how long."""

from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.model.events import (
    CameOut,
    Event,
    Flew,
    HearthLit,
    PathOffered,
    RelicOffered,
    Said,
    Spread,
    TownWoke,
)
from roguelike.model.world import World
from roguelike.rules.perception import is_seen
from roguelike.storage.settings import Animation

PACE: dict[Animation, float] = {"off": 0, "fast": 0.5, "normal": 1, "slow": 4}
FLIGHT_STEP, BLAST_STEP = 0.025, 0.06  # Seconds.
FALL, LAST_WORDS = 0.9, 2.0
HOMECOMING: dict[type, float] = {HearthLit: 2.2, CameOut: 0.55, TownWoke: 3}


def duration(event: Event | None, world: World, setting: Animation) -> float:
    """Return the seconds to wait at an event: none if unseen, or the wait would give it away.

    Only a growing blast, a barrel, the hero's own shot and the homecoming are waited on. The rest
    of a turn is played afterwards, overlapped, so that a crowd is no slower than one foe.
    """
    match event:
        case Flew() if is_shown(event, world) and is_waited_for(event):
            return FLIGHT_STEP * PACE[setting]
        case Spread(rings) if len(rings) > 1 and is_shown(event, world):
            return BLAST_STEP * PACE[setting]
    return HOMECOMING.get(type(event), 0) * min(PACE[setting], 1)


def pause_before_choice(events: list[Event], setting: Animation) -> float:
    """Return the seconds for which a boss's end is left on screen, before its reward covers it."""
    if not any(isinstance(event, PathOffered | RelicOffered) for event in events):
        return 0
    spoke = any(isinstance(event, Said) and event.perceived for event in events)
    return FALL * min(PACE[setting], 2) + LAST_WORDS * spoke


def is_shown(event: Flew | Spread, world: World) -> bool:
    """Return whether the hero can see the newest part of a flight or a blast."""
    if isinstance(event, Flew):
        return shows_at(world, event.path[-1], event.glows)
    return any(shows_at(world, cell, glows=True) for cell in event.rings[-1])


def is_waited_for(flight: Flew) -> bool:
    """Return whether it is the hero's shot or a rolling barrel, whose end must not show early."""
    return flight.by_hero or isinstance(flight.thing, TerrainKind)


def shows_at(world: World, cell: Cell, glows: bool) -> bool:
    """Return whether the hero would see something on a cell. What `glows` needs no light."""
    return bool(world.level.view.in_line_at[cell]) if glows else is_seen(world, cell)
