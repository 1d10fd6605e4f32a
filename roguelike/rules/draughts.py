"""What draughts do each turn, besides moving gas: they carry fire, sparks and fliers."""

import numpy as np

from roguelike.base.geometry import Cell, grown
from roguelike.content.terrain import GROUND
from roguelike.model.actor import IDLE, Actor
from roguelike.model.terrain import GAS_FELT, Terrain
from roguelike.model.world import Trigger, World
from roguelike.rules import airflow, fire
from roguelike.rules.effects.on_places import is_movable, slide
from roguelike.rules.perception import is_seen
from roguelike.rules.reactions import release_gas
from roguelike.rules.trajectory import Surroundings

GUST_EVERY = 2  # Turns. Any oftener, and a flying hero could never make way upwind.


def draw_flames(terrain: Terrain) -> None:
    """Sweep the lanes clear of what was spilt there, and have them draw any flames beside them."""
    ground, flames = terrain.layers[GROUND], terrain.where("boiling")
    lanes = terrain.content.terrain_flags("blows").take(ground)
    for cell in terrain.grid.cells_where(lanes & (terrain.indexes != ground)):
        terrain.set(cell, terrain.content.terrain_kinds[ground.item(cell)])
    if flames.any():
        release_gas(terrain, np.flatnonzero(lanes & grown(flames)), "fans_to")


def blow(world: World) -> None:
    """Give the draughts their turn, once the gases have moved."""
    level, terrain = world.level, world.level.terrain
    for gas, density in list(terrain.gases.items()):
        for cell in level.grid.cells_where(density >= GAS_FELT) if gas.aflame else ():
            fire.kindle(world, cell)
            if any(other.explodes for other in terrain.gases_at(cell)):
                world.sparks.append(cell)
    for actor in (world.hero, *level.monsters):
        if terrain.at(actor.cell).blows:
            _blow_on(world, actor)
    for cell in sparks(Surroundings(world)):
        world.triggers.append(Trigger(terrain.at(cell).on_sparks, terrain.at(cell), cell))


def _blow_on(world: World, actor: Actor) -> None:
    for item in [item for item in actor.pack if item.lit and not item.kind.homeward]:
        fire.burn_carried(world, actor, item)
    drifts = actor.traits.flies and actor.mind not in IDLE and is_movable(actor)
    if drifts and world.accrued(100, GUST_EVERY):
        slide(world, actor, airflow.downwind(world.level.terrain, actor.cell, 1))


def throws_sparks(actor: Actor) -> bool:
    """Whether it would, in a draught."""
    return actor.has_flame or (actor.kind.sparks and actor.mind not in IDLE)


def sparks(around: Surroundings) -> dict[Cell, Actor | None]:
    """The cells that sparks are reaching, each with the first who throws them there, if anyone."""
    world, terrain = around.world, around.terrain
    sources: list[tuple[Cell, Actor | None]] = [
        (actor.cell, actor)
        for actor in around.actors()
        if terrain.at(actor.cell).blows and throws_sparks(actor)
    ]
    for cell in world.level.lit_piles():
        if not around.known or is_seen(world, cell):
            sources.append((cell, None))
    reached: dict[Cell, Actor | None] = {}
    for start, thrower in sources:
        for cell in plume(around, start, thrower):
            if reached.get(cell, world.hero) is world.hero:  # What could hurt the hero comes first.
                reached[cell] = thrower
    return reached


def plume(around: Surroundings, start: Cell, thrower: Actor | None) -> list[Cell]:
    """Where a flame's sparks go: as far as the first actor. One in the hand spares friends."""
    cells = airflow.downwind(around.terrain, start)
    for index, cell in enumerate(cells):
        if other := around.actor_at(cell):
            careless = thrower is None or any(status.aflame for status in thrower.statuses)
            return cells[: index + bool(careless or (thrower and thrower.opposes(other)))]
    return cells
