"""Which of the foes in view could come at the hero, going by what the hero knows."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell, Mask, grown
from roguelike.content.caching import content_cache
from roguelike.content.catalogue import Content
from roguelike.content.kinds import ActorKind
from roguelike.model.actor import Actor, AiState
from roguelike.model.view import SIGHT_RADIUS
from roguelike.model.world import TICKS_PER_TURN, World
from roguelike.rules import odds
from roguelike.rules.energy import ticks_to_wait
from roguelike.rules.perception import visible_foes
from roguelike.rules.trajectory import Surroundings

URGENCY = {"hunting": 0, "fleeing": 2, "asleep": 3}  # Any other stance comes second.


def threats(world: World, foes: list[Actor] | None = None) -> list[Actor]:
    """The foes that could come at the hero, nearest first.

    Sleepers, the rooted, lurkers and those across water are left out.
    """
    foes = visible_foes(world) if foes is None else foes
    ranges: dict[ActorKind, Mask] = {}
    return [foe for foe in foes if foe.mind is not AiState.ASLEEP and _can_come(world, foe, ranges)]


def snipers(world: World) -> list[Actor]:
    """The foes that are awake, and have the range and the line to strike from where they are."""
    around, here = Surroundings(world, known=True), world.hero.cell
    return [
        foe
        for foe in visible_foes(world)
        if foe.mind is not AiState.ASLEEP
        and any(
            a.aim == "foe" and here in around.line_to(foe.cell, here, a.range)
            for a in foe.abilities
        )
    ]


def by_urgency(world: World) -> list[Actor]:
    """The foes in view, hunters first and sleepers last, and then the nearest first."""
    grid, here = world.level.grid, world.hero.cell

    def rank(foe: Actor) -> int:
        at_bay = foe.mind is not AiState.ASLEEP and grid.distance(here, foe.cell) == 1
        return 0 if at_bay else URGENCY.get(foe.stance, 1)

    return sorted(visible_foes(world), key=rank)


def could_strike(world: World, foe: Actor, cell: Cell, time: int) -> bool:
    """Whether it has the moves to hit that cell, while the hero spends so much time."""
    spare = foe.energy + foe.speed * ticks_to_wait(world.hero, time)
    if foe.windup:
        spare -= foe.windup.ability.time * TICKS_PER_TURN
    if spare < 0 or foe.traits.helpless:
        return False
    gap = world.level.grid.distance(foe.cell, cell)
    if foe.fleeing:
        return gap <= 1
    steps = spare // (odds.step_time(foe, world.level.terrain.floor) * TICKS_PER_TURN)
    return gap - steps <= _reach(foe)


def _reach(foe: Actor) -> int:
    """From how far a foe can do harm. A wind-up is left out, since it gives its own warning."""
    arm = 2 if "reach" in foe.traits.styles or "lunge" in foe.traits.styles else 1
    return max([arm, *(a.range for a in foe.abilities if a.aim == "foe" and not a.windup)])


def _can_come(world: World, foe: Actor, ranges: dict[ActorKind, Mask]) -> bool:
    level, grid, here = world.level, world.level.grid, world.hero.cell
    gap = grid.distance(here, foe.cell)
    if gap <= max(foe.kind.lurks, 1):
        return True
    if foe.kind.holds or (foe.kind.lurks and foe.hp == foe.max_hp):
        return False
    if foe.kind in ranges and ranges[foe.kind].item(foe.cell):
        return True
    # Darkness straight between the two is taken for floor. Elsewhere it is taken for rock, or
    # whatever stood across a lake would forbid the exploring that could show it harmless.
    between = grid.line(here, foe.cell)
    if all(not level.known.item(c) or level.memory.at(c).is_route_for(foe.kind) for c in between):
        return True
    if foe.kind not in ranges:
        ranges[foe.kind] = _range(world, foe.kind)
    return ranges[foe.kind].item(foe.cell)


def _range(world: World, kind: ActorKind) -> Mask:
    """The cells from which known ground would take such a monster to the hero's side."""
    level, grid, here = world.level, world.level.grid, world.hero.cell
    box, reached = grid.around(here, SIGHT_RADIUS), grid.mask_of(grid.neighbours(here))
    ground = level.known[box] & _routes(world.content, kind).take(level.memory.indexes[box])
    reached[box] = grown(steps_from(reached[box] & ground, ground) != UNREACHED)
    return reached


@content_cache(maxsize=256)
def _routes(content: Content, kind: ActorKind) -> Mask:
    return np.array([ground.is_route_for(kind) for ground in content.terrain_kinds])
