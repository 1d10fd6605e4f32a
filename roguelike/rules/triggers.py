"""Chain reactions: effects that set off effects, and flames in a gas that burns."""

import numpy as np

from roguelike.base.distance import UNREACHED, steps_from
from roguelike.base.geometry import Cell
from roguelike.content.terrain import TerrainKind
from roguelike.model import events
from roguelike.model.terrain import GAS_FELT
from roguelike.model.world import World
from roguelike.rules import effects, terrain_effects
from roguelike.rules.actions import Events
from roguelike.rules.noise import make_noise

LOUDNESS = 16
FLASH = (255, 190, 70)
RINGS_SHOWN = 3
# A mod can make a chain that feeds itself, so it fizzles out, long after any other would have.
LONGEST_CHAIN, CHAIN_EACH = 500, 20


def resolve_triggers(world: World, turn_is_over: bool = False) -> Events:
    """Carry out queued effects, and any that those set off in turn.

    Flames that are laid once the `turn_is_over`, as a brazier's are, leave a step to get clear.
    """
    level = world.level
    for _ in range(LONGEST_CHAIN + CHAIN_EACH * (len(world.triggers) + len(world.level.monsters))):
        if world.triggers:
            yield from effects.apply(world, *world.triggers.pop(0))
        elif world.sparks:
            yield from ignite_gases(world)
        elif level.terrain.unsettled:
            terrain_effects.settle(world, scorch=not turn_is_over)
        elif any(cell not in level.occupants for cell in level.signalled):
            terrain_effects.answer_blocked_signals(world)
        else:
            return
    level.terrain.unsettled.clear()
    world.triggers.clear()
    world.sparks.clear()


def ignite_gases(world: World) -> Events:
    """Explode each gas that a flame or a spark is touching."""
    terrain, flashes = world.level.terrain, world.sparks.copy()
    world.sparks.clear()
    for gas, density in list(terrain.gases.items()):
        if not gas.explodes:
            continue
        sparks = [cell for cell in _open_flames(world) + flashes if density.item(cell) >= GAS_FELT]
        if terrain.restless_gas:
            sparks += terrain.grid.cells_where(terrain.where("lights_gas") & (density >= GAS_FELT))
        if sparks:
            yield from _explode(world, gas, sparks)


def _open_flames(world: World) -> list[Cell]:
    level = world.level
    flames = level.lit_piles()
    for actor in (world.hero, *level.monsters):
        if (actor.pack or actor.statuses) and actor.has_flame:
            flames.append(actor.cell)
    return flames


def _explode(world: World, gas: TerrainKind, sparks: list[Cell]) -> Events:
    level, terrain = world.level, world.level.terrain
    density = terrain.gases[gas]
    steps = steps_from(level.grid.mask_of(sparks), density >= GAS_FELT).reshape(-1)
    cloud = np.flatnonzero(steps != UNREACHED)
    cloud = cloud[np.argsort(steps[cloud], kind="stable")]
    density.put(cloud, 0)
    terrain.note_gas()
    seen = bool(level.view.in_line.take(cloud).any())
    world.emit(events.GasExploded(sparks[0], True, gas, seen))
    look = next(filter(None, (getattr(effect, "look", None) for effect in gas.explodes)), None)
    rings: list[tuple[Cell, ...]] = []
    for ring in np.split(cloud, np.flatnonzero(np.diff(steps[cloud])) + 1):
        rings.append(tuple(ring.tolist()))
        yield events.Spread(tuple(rings[-RINGS_SHOWN:]), look.colour if look else FLASH, look)
        yield from effects.sweep(world, gas.explodes, gas, rings[-1])
    make_noise(world, sparks[0], LOUDNESS)
